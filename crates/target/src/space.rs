//! Address spaces.

use std::fmt;

/// An LLVM address space, numbered as SPIR numbers them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Space(pub u32);

impl Space {
    pub const PRIVATE: Self = Self(0);
    pub const GLOBAL: Self = Self(1);
    pub const CONSTANT: Self = Self(2);
    pub const LOCAL: Self = Self(3);
    pub const GENERIC: Self = Self(4);
    pub const INPUT: Self = Self(7);
    pub const CODE: Self = Self(9);
}

/// Prints ` addrspace(N)`, and nothing for the default space.
impl fmt::Display for Space {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0 == 0 { Ok(()) } else { write!(f, " addrspace({})", self.0) }
    }
}
