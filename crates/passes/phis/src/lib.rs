//! PHI patching for pointee.
