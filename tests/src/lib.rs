//! End-to-end tests of pointee.
