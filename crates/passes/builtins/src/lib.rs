//! The OpenCL and SPIR-V builtins of pointee.
