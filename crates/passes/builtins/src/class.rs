//! Sets of scalar and vector types, as the signatures of instructions name them.

use pointee_ir::{FloatKind, Type, TypeKind};
use pointee_target::handles;

/// A set of scalars, in a set of shapes. It holds only types that SPIR-V has.
#[derive(Clone, Copy)]
pub(crate) struct Class {
    /// A bit for each [`Scalar`].
    scalars: u16,
    /// Bit `n` stands for `n` lanes, bit 1 for a scalar, and bit 0 for a cooperative matrix.
    shapes: u32,
}

pub(crate) const BOOL: Class = Class::of(&[Scalar::Bool]);
pub(crate) const INT32: Class = Class::of(&[Scalar::I32]);
pub(crate) const INT64: Class = Class::of(&[Scalar::I64]);
pub(crate) const NARROW_INT: Class = Class::of(&[Scalar::I8, Scalar::I16, Scalar::I32]);
pub(crate) const INT: Class = NARROW_INT.or(INT64);
pub(crate) const FLOAT32: Class = Class::of(&[Scalar::Float]);
pub(crate) const WIDE_FLOAT: Class = Class::of(&[Scalar::Float, Scalar::Double]);
pub(crate) const FLOAT: Class = Class::of(&[Scalar::Half, Scalar::Float, Scalar::Double]);
pub(crate) const BFLOAT: Class = Class::of(&[Scalar::BFloat]);
pub(crate) const NUMBER: Class = INT.or(FLOAT);
pub(crate) const VALUE: Class = NUMBER.or(BOOL);
/// For a signature that is generic over nothing.
pub(crate) const NONE: Class = Class::of(&[]);

impl Class {
    const fn of(mut members: &[Scalar]) -> Self {
        let mut scalars = 0;
        while let [member, rest @ ..] = members {
            scalars |= 1 << *member as u16;
            members = rest;
        }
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

    /// Whether it has all the scalars of `other`, in whatever shapes.
    pub(crate) fn includes(self, other: Self) -> bool {
        self.scalars & other.scalars == other.scalars
    }

    pub(crate) fn admits(self, ty: Type) -> bool {
        let shape = match *ty.kind() {
            TypeKind::Vector { length: length @ 2..=16, .. } => length,
            TypeKind::Int(_) | TypeKind::Float(_) => 1,
            _ if matrix(ty).is_some() => 0,
            _ => return false,
        };
        let has_scalar = |scalar: Scalar| self.scalars >> scalar as u16 & 1 == 1;
        self.shapes >> shape & 1 == 1 && Scalar::of(component(ty)).is_some_and(has_scalar)
    }
}

#[derive(Clone, Copy)]
enum Scalar {
    Bool,
    I8,
    I16,
    I32,
    I64,
    Half,
    Float,
    Double,
    BFloat,
}

impl Scalar {
    fn of(ty: Type) -> Option<Self> {
        Some(match *ty.kind() {
            TypeKind::Int(1) => Self::Bool,
            TypeKind::Int(8) => Self::I8,
            TypeKind::Int(16) => Self::I16,
            TypeKind::Int(32) => Self::I32,
            TypeKind::Int(64) => Self::I64,
            TypeKind::Float(FloatKind::Half) => Self::Half,
            TypeKind::Float(FloatKind::Single) => Self::Float,
            TypeKind::Float(FloatKind::Double) => Self::Double,
            TypeKind::Float(FloatKind::BFloat) => Self::BFloat,
            _ => return None,
        })
    }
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
    let (&[component], integers) = handle(ty, handles::COOPERATIVE_MATRIX)? else { return None };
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
