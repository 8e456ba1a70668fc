//! Type deduction for opaque pointers.
