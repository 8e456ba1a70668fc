//! Sets of scalar and vector types, as the signatures of instructions name them.

use crate::LANE_COUNTS;

/// A set of scalars, in a set of shapes. It holds only types that SPIR-V has.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// A bit for each [`Scalar`].
    scalars: u16,
    /// Bit `n` stands for `n` lanes, bit 1 for a scalar, and bit 0 for a cooperative matrix.
    shapes: u32,
}

pub const BOOL: Class = Class::of(&[Scalar::Bool]);
pub const INT32: Class = Class::of(&[Scalar::I32]);
pub const INT64: Class = Class::of(&[Scalar::I64]);
pub const NARROW_INT: Class = Class::of(&[Scalar::I8, Scalar::I16, Scalar::I32]);
pub const INT: Class = NARROW_INT.or(INT64);
pub const FLOAT32: Class = Class::of(&[Scalar::Float]);
pub const WIDE_FLOAT: Class = Class::of(&[Scalar::Float, Scalar::Double]);
pub const FLOAT: Class = Class::of(&[Scalar::Half, Scalar::Float, Scalar::Double]);
pub const BFLOAT: Class = Class::of(&[Scalar::BFloat]);
pub const NUMBER: Class = INT.or(FLOAT);
pub const VALUE: Class = NUMBER.or(BOOL);
/// For a signature that is generic over nothing.
pub const NONE: Class = Class::of(&[]);

impl Class {
    const fn of(mut members: &[Scalar]) -> Self {
        let mut scalars = 0;
        while let [member, rest @ ..] = members {
            scalars |= 1 << *member as u16;
            members = rest;
        }
        let vectors = Self { scalars, shapes: 0 }.vector();
        Self { shapes: vectors.shapes | vectors.scalar().shapes, ..vectors }
    }

    pub const fn or(self, other: Self) -> Self {
        Self { scalars: self.scalars | other.scalars, ..self }
    }

    pub const fn lanes(self, mut lengths: &[u32]) -> Self {
        let mut shapes = 0;
        while let [length, rest @ ..] = lengths {
            shapes |= 1 << *length;
            lengths = rest;
        }
        Self { shapes, ..self }
    }

    pub const fn scalar(self) -> Self {
        self.lanes(&[1])
    }

    pub const fn vector(self) -> Self {
        self.lanes(&LANE_COUNTS)
    }

    /// The vectors whose lanes a mask can count.
    pub const fn power_of_two_vector(self) -> Self {
        Self { shapes: self.vector().shapes & !(1 << 3), ..self }
    }

    pub const fn matrix(self) -> Self {
        self.lanes(&[Member::MATRIX])
    }

    pub const fn or_matrix(self) -> Self {
        Self { shapes: self.shapes | 1, ..self }
    }

    /// Whether it has all the scalars of `other`, in whatever shapes.
    pub fn includes(self, other: Self) -> bool {
        self.scalars & other.scalars == other.scalars
    }

    #[inline]
    pub fn admits(self, ty: impl Classify) -> bool {
        let has = |set: u32, member: u32| set.checked_shr(member).is_some_and(|rest| rest & 1 == 1);
        ty.classify().is_some_and(|it| has(self.shapes, it.lanes) && has(self.scalars.into(), it.scalar as u32))
    }
}

/// A type that a class can have.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub scalar: Scalar,
    /// 1 for a scalar, or [`Self::MATRIX`].
    pub lanes: u32,
}

impl Member {
    /// The lanes of a cooperative matrix.
    pub const MATRIX: u32 = 0;
}

/// A type of any representation.
pub trait Classify {
    /// `None` if it is in no class.
    fn classify(self) -> Option<Member>;
}

#[derive(Clone, Copy, Debug)]
pub enum Scalar {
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
