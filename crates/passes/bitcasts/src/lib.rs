//! Pointer cast elimination for pointee.
