//! The capabilities, extensions and version that SPIR-V code needs.
