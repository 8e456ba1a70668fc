//! A type for the opcodes, for each kind of enumerant and for each extended instruction set that code names.

#![allow(non_upper_case_globals, reason = "the constants are spelled as in the specification")]

use std::fmt;

use crate::grammar::{self, Class, Row};

macro_rules! open_enum {
    ($ty:ident, $module:ident, $find:expr, $($name:ident = $number:literal,)*) => {
        /// A number of SPIR-V. `{:?}` gives its name, if the grammar has it.
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $ty(pub u32);

        impl $ty {
            $(pub const $name: Self = Self($number);)*

            /// `None` unless the grammar has the number.
            pub fn from_u32(number: u32) -> Option<Self> {
                Self(number).row().map(|_| Self(number))
            }

            pub fn row(self) -> Option<&'static Row> {
                ($find)(self.0)
            }
        }

        impl fmt::Debug for $ty {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_name(self.row(), self.0, f)
            }
        }

        #[doc = concat!("The constants of [`", stringify!($ty), "`], for a table to import.")]
        pub mod $module {
            $(pub const $name: super::$ty = super::$ty($number);)*
        }
    };
}

macro_rules! mask {
    ($ty:ident, $($name:ident = $bits:literal,)*) => {
        bitflags::bitflags! {
            /// A mask of SPIR-V.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub struct $ty: u32 {
                const NONE = 0;
                $(const $name = $bits;)*
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/constants.rs"));

fn write_name(row: Option<&Row>, number: u32, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match row {
        Some(row) => f.pad(row.name()),
        None => write!(f, "{number}"),
    }
}

impl Op {
    fn is(self, class: Class) -> bool {
        grammar::CLASSES.get(self.0 as usize) == Some(&class)
    }

    /// Whether it is an `OpType…`.
    pub fn is_type(self) -> bool {
        self.is(Class::Type)
    }

    /// Whether it is an `OpConstant…` or an `OpSpecConstant…`.
    pub fn is_constant(self) -> bool {
        self.is(Class::Constant)
    }

    /// Whether it is among the instructions that decorate.
    pub fn is_annotation(self) -> bool {
        self.is(Class::Annotation)
    }

    /// Whether it is an instruction of an imported set.
    pub fn is_extended(self) -> bool {
        matches!(self, Self::ExtInst | Self::ExtInstWithForwardRefsKHR)
    }

    pub fn is_branch(self) -> bool {
        matches!(self, Self::Branch | Self::BranchConditional | Self::Switch)
    }

    /// Whether it ends a block.
    pub fn is_terminator(self) -> bool {
        use op::*;
        const OF_SHADERS: [Op; 5] =
            [Kill, TerminateInvocation, TerminateRayKHR, IgnoreIntersectionKHR, EmitMeshTasksEXT];
        self.is_branch() || [Return, ReturnValue, Unreachable].contains(&self) || OF_SHADERS.contains(&self)
    }
}
