//! The signatures of intrinsics, which keep a lowering from ever seeing types that it does not expect.

use std::fmt;

use pointee_ir::{Body, Type, TypeKind, Value};

use crate::types::is_native_int;

/// What a result or an argument must be.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// The type that the intrinsic is overloaded on, which is the same wherever it appears.
    Same(Class),
    /// A type with as many lanes as the overloaded one.
    Shaped(Class),
    /// A lane of the overloaded type.
    Lane,
    /// A type that depends on no other.
    Free(Class),
    /// A constant integer.
    Immediate,
    Pair(&'static Slot, &'static Slot),
    /// Any number of further arguments.
    Rest,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Class {
    Void,
    Any,
    Int,
    Pointer,
    Bool,
    /// A scalar or a vector, as are the three that follow.
    Ints,
    Floats,
    Pointers,
    Bools,
    Vector,
    IntVector,
    FloatVector,
    /// A scalar or a vector of numbers or booleans.
    Values,
    /// Those whose lanes SPIR-V computes with.
    Numbers,
    NativeInts,
    Word,
    /// `<4 x i32>`.
    Ballot,
}

impl Class {
    fn contains(self, ty: Type) -> bool {
        let (lane, is_vector) = (ty.scalar(), ty.lanes().is_some());
        match self {
            Self::Void => ty == Type::VOID,
            Self::Any => true,
            Self::Int => ty.is_int(),
            Self::Pointer => ty.is_pointer(),
            Self::Bool => ty == Type::I1,
            Self::Ints => lane.is_int(),
            Self::Floats => lane.is_float(),
            Self::Pointers => lane.is_pointer(),
            Self::Bools => lane == Type::I1,
            Self::Vector => is_vector,
            Self::IntVector => is_vector && lane.is_int(),
            Self::FloatVector => is_vector && lane.is_float(),
            Self::Values => lane.is_int() || lane.is_float(),
            Self::Numbers => is_native_int(ty) || [Type::HALF, Type::FLOAT, Type::DOUBLE].contains(&lane),
            Self::NativeInts => is_native_int(ty),
            Self::Word => ty == Type::I32,
            Self::Ballot => ty == Type::vector(Type::I32, 4),
        }
    }
}

/// The result and the arguments, without any metadata.
#[derive(Clone, Copy)]
pub(super) struct Signature(pub(super) Slot, pub(super) &'static [Slot]);

impl Signature {
    pub(super) fn accepts(self, body: &Body, result: Type, arguments: &[Value]) -> bool {
        let Self(result_slot, slots) = self;
        let has_count = match slots.last() {
            Some(Slot::Rest) => arguments.len() + 1 >= slots.len(),
            _ => arguments.len() == slots.len(),
        };
        let typed = || slots.iter().zip(arguments).map(|(&slot, &argument)| (slot, body.ty(argument)));
        let overloaded = typed().find(|(slot, _)| matches!(slot, Slot::Same(_))).map_or(result, |(_, ty)| ty);
        let is_constant = |(slot, &argument)| !matches!(slot, &Slot::Immediate) || body.as_int(argument).is_some();
        has_count
            && typed().chain([(result_slot, result)]).all(|(slot, ty)| slot.accepts(ty, overloaded))
            && slots.iter().zip(arguments).all(is_constant)
    }
}

impl Slot {
    fn accepts(self, ty: Type, overloaded: Type) -> bool {
        match self {
            Self::Same(class) => ty == overloaded && class.contains(ty),
            Self::Shaped(class) => ty.lanes() == overloaded.lanes() && class.contains(ty),
            Self::Lane => ty == overloaded.scalar(),
            Self::Free(class) => class.contains(ty),
            Self::Immediate | Self::Rest => true,
            Self::Pair(first, second) => match *ty.kind() {
                TypeKind::Struct { fields: &[a, b], .. } => {
                    first.accepts(a, overloaded) && second.accepts(b, overloaded)
                }
                _ => false,
            },
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Void => "void",
            Self::Any => "any type",
            Self::Int | Self::Ints => "integer",
            Self::Pointer | Self::Pointers => "pointer",
            Self::Bool | Self::Bools => "i1",
            Self::Floats => "float",
            Self::Vector => "vector",
            Self::IntVector => "integer vector",
            Self::FloatVector => "float vector",
            Self::Values | Self::Numbers => "number",
            Self::NativeInts => "integer of 8, 16, 32 or 64 bits",
            Self::Word => "i32",
            Self::Ballot => "<4 x i32>",
        })
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same(class) => write!(f, "{class} T"),
            Self::Shaped(class) => write!(f, "{class} for each lane of T"),
            Self::Lane => f.write_str("lane of T"),
            Self::Free(class) => class.fmt(f),
            Self::Immediate => f.write_str("constant integer"),
            Self::Pair(first, second) => write!(f, "{{ {first}, {second} }}"),
            Self::Rest => f.write_str("..."),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arguments: Vec<String> = self.1.iter().map(Slot::to_string).collect();
        write!(f, "({}) -> {}", arguments.join(", "), self.0)
    }
}
