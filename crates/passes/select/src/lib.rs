//! Selects SPIR-V instructions for typed IR.
