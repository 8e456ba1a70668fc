//! The database and default pipeline of pointee.
