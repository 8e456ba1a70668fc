//! Sets of scalar and vector types, as the signatures of instructions name them.

use pointee_ir::{FloatKind, Type, TypeKind};

/// A set of scalars, in a set of shapes. It holds only types that SPIR-V has.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    /// A bit for each scalar, as [`scalar_bit`] numbers them.
    scalars: u16,
    /// Bit `n` stands for `n` lanes, bit 1 for a scalar, and bit 0 for a cooperative matrix.
    shapes: u32,
}

pub(crate) const BOOL: Class = Class::of(0b1);
pub(crate) const INT32: Class = Class::of(0b1000);
pub(crate) const INT64: Class = Class::of(0b1_0000);
pub(crate) const NARROW_INT: Class = Class::of(0b1110);
pub(crate) const INT: Class = NARROW_INT.or(INT64);
pub(crate) const FLOAT32: Class = Class::of(0b100_0000);
pub(crate) const WIDE_FLOAT: Class = FLOAT32.or(Class::of(0b1000_0000));
pub(crate) const FLOAT: Class = WIDE_FLOAT.or(Class::of(0b10_0000));
pub(crate) const BFLOAT: Class = Class::of(0b1_0000_0000);
pub(crate) const NUMBER: Class = INT.or(FLOAT);
pub(crate) const VALUE: Class = NUMBER.or(BOOL);
/// For a signature that is generic over nothing.
pub(crate) const NONE: Class = Class::of(0);

impl Class {
    const fn of(scalars: u16) -> Self {
        Self { scalars, shapes: 0 }.lanes(&[1, 2, 3, 4, 8, 16])
    }

    pub(crate) const fn or(self, other: Self) -> Self {
        Self { scalars: self.scalars | other.scalars, ..self }
    }

    pub(crate) const fn lanes(self, mut lengths: &[u32]) -> Self {
        let mut shapes = 0;
        while let [length, rest @ ..] = lengths {
            shapes |= 1 << *length;
            lengths = rest;
        }
        Self { shapes, ..self }
    }

    pub(crate) const fn scalar(self) -> Self {
        self.lanes(&[1])
    }

    pub(crate) const fn vector(self) -> Self {
        self.lanes(&[2, 3, 4, 8, 16])
    }

    pub(crate) const fn matrix(self) -> Self {
        self.lanes(&[0])
    }

    pub(crate) const fn or_matrix(self) -> Self {
        Self { shapes: self.shapes | 1, ..self }
    }

    pub(crate) fn admits(self, ty: Type) -> bool {
        let shape = match *ty.kind() {
            TypeKind::Vector { length: length @ 2..=16, .. } => length,
            TypeKind::Int(_) | TypeKind::Float(_) => 1,
            _ if matrix(ty).is_some() => 0,
            _ => return false,
        };
        self.shapes >> shape & 1 == 1 && scalar_bit(component(ty)).is_some_and(|bit| self.scalars >> bit & 1 == 1)
    }
}

fn scalar_bit(ty: Type) -> Option<u32> {
    Some(match *ty.kind() {
        TypeKind::Int(1) => 0,
        TypeKind::Int(bits @ (8 | 16 | 32 | 64)) => bits.ilog2() - 2,
        TypeKind::Float(FloatKind::Half) => 5,
        TypeKind::Float(FloatKind::Single) => 6,
        TypeKind::Float(FloatKind::Double) => 7,
        TypeKind::Float(FloatKind::BFloat) => 8,
        _ => return None,
    })
}

/// The type and integer parameters of `ty`, if it is the target type of this name.
pub(crate) fn handle(ty: Type, wanted: &str) -> Option<(&'static [Type], &'static [u32])> {
    match *ty.kind() {
        TypeKind::Target { name, types, integers } if name.as_str() == wanted => Some((types, integers)),
        _ => None,
    }
}

/// The component of a cooperative matrix, and its scope, rows, columns and use.
pub(crate) fn matrix(ty: Type) -> Option<(Type, [u32; 4])> {
    let (&[component], integers) = handle(ty, "spirv.CooperativeMatrixKHR")? else { return None };
    Some((component, integers.try_into().ok()?))
}

/// The element of a vector or cooperative matrix, and any other type itself.
pub(crate) fn component(ty: Type) -> Type {
    matrix(ty).map_or(ty.scalar(), |(component, _)| component)
}

/// Whether two types differ at most in their component.
pub(crate) fn have_one_shape(left: Type, right: Type) -> bool {
    left.lanes() == right.lanes() && matrix(left).map(|(_, shape)| shape) == matrix(right).map(|(_, shape)| shape)
}
