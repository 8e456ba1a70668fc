//! Writes SPIR-V modules for pointee.
