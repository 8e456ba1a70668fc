//! Rewrites LLVM IR that SPIR-V lacks into LLVM IR that it has.
