//! The types of generated values, with their layout.
//!
//! Unlike LLVM's, a pointer type here knows its pointee. That is how the generator keeps every access in bounds.

use std::fmt;
use std::rc::Rc;

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Space {
    Private = 0,
    Global = 1,
    Constant = 2,
    Generic = 4,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ty {
    Int(usize),
    Float(usize),
    Vector(usize, Rc<Ty>),
    Array(usize, Rc<Ty>),
    Struct { members: Rc<[Ty]>, is_packed: bool },
    Pointer(Pointer),
}

/// A value of this type always points to a live, initialised `pointee`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pointer {
    pub(super) pointee: Rc<Ty>,
    pub(super) space: Space,
    pub(super) is_aligned: bool,
}

pub(super) const BOOL: Ty = Ty::Int(1);
pub(super) const I32: Ty = Ty::Int(32);
pub(super) const I64: Ty = Ty::Int(64);

impl Pointer {
    pub(super) fn new(pointee: Ty, space: Space) -> Self {
        Self { pointee: pointee.into(), space, is_aligned: true }
    }

    /// The alignment that an access may claim.
    pub(super) fn align(&self) -> usize {
        if self.is_aligned { self.pointee.align() } else { 1 }
    }
}

impl Ty {
    pub(super) fn vector(lanes: usize, element: Self) -> Self {
        Self::Vector(lanes, element.into())
    }

    /// SPIR aligns integers above 64 bits to 8 bytes and the host to 16, so a struct that holds one is always packed.
    pub(super) fn structure(members: Vec<Self>, is_packed: bool) -> Self {
        let is_packed = is_packed || members.iter().any(Self::has_disputed_alignment);
        Self::Struct { members: members.into(), is_packed }
    }

    fn has_disputed_alignment(&self) -> bool {
        match self {
            Self::Int(width) => *width > 64,
            Self::Array(_, element) => element.has_disputed_alignment(),
            _ => false,
        }
    }

    /// Whether the integer's size, rounded up to its alignment, differs between SPIR and the host.
    pub(super) fn has_disputed_size(&self) -> bool {
        matches!(self, Self::Int(65..)) && !self.stride().is_multiple_of(16)
    }

    /// The type of one lane.
    pub(super) fn scalar(&self) -> &Self {
        if let Self::Vector(_, element) = self { element } else { self }
    }

    pub(super) fn lanes(&self) -> usize {
        if let Self::Vector(lanes, _) = self { *lanes } else { 1 }
    }

    /// As many lanes as this type has, of another scalar.
    pub(super) fn with_scalar(&self, scalar: Self) -> Self {
        if let Self::Vector(lanes, _) = self { Self::vector(*lanes, scalar) } else { scalar }
    }

    pub(super) fn is_integral(&self) -> bool {
        matches!(self.scalar(), Self::Int(_))
    }

    pub(super) fn is_floating(&self) -> bool {
        matches!(self.scalar(), Self::Float(_))
    }

    pub(super) fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct { .. })
    }

    pub(super) fn bits(&self) -> usize {
        match self {
            Self::Int(width) | Self::Float(width) => *width,
            Self::Vector(lanes, element) => lanes * element.bits(),
            Self::Pointer(_) => 64,
            Self::Array(..) | Self::Struct { .. } => {
                let end = self.members().last().map_or(0, |(offset, member)| offset + member.stride());
                8 * end.next_multiple_of(self.align())
            }
        }
    }

    /// The bytes that a store writes.
    pub(super) fn size(&self) -> usize {
        self.bits().div_ceil(8)
    }

    pub(super) fn stride(&self) -> usize {
        self.size().next_multiple_of(self.align())
    }

    pub(super) fn align(&self) -> usize {
        match self {
            Self::Vector(..) => self.size().next_power_of_two(),
            Self::Array(_, element) => element.align(),
            Self::Struct { is_packed: true, .. } => 1,
            Self::Struct { members, .. } => members.iter().map(Self::align).max().unwrap_or(1),
            _ => self.size().next_power_of_two().min(8),
        }
    }

    /// The offset and type of each member of an aggregate.
    pub(super) fn members(&self) -> Vec<(usize, Self)> {
        match self {
            Self::Array(length, element) => {
                (0..*length).map(|at| (at * element.stride(), Self::clone(element))).collect()
            }
            Self::Struct { members, is_packed } => {
                let mut end = 0usize;
                let place = |member: &Self| {
                    let offset = end.next_multiple_of(if *is_packed { 1 } else { member.align() });
                    end = offset + member.stride();
                    (offset, member.clone())
                };
                members.iter().map(place).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether every bit that a store writes is defined and any bits make a value, so that it can be read as another type.
    pub(super) fn is_dense(&self) -> bool {
        match self {
            Self::Pointer(_) => false,
            Self::Array(..) | Self::Struct { .. } => {
                let members = self.members();
                members.iter().all(|(_, member)| member.is_dense())
                    && members.iter().map(|(_, member)| member.size()).sum::<usize>() == self.size()
            }
            _ => self.bits().is_multiple_of(8),
        }
    }

    pub(super) fn holds_pointer(&self) -> bool {
        self.holds(&|_| true)
    }

    /// Whether a value may refer to a stack frame, and so must not outlive the function that made it.
    pub(super) fn may_dangle(&self) -> bool {
        self.holds(&|pointer| matches!(pointer.space, Space::Private | Space::Generic))
    }

    fn holds(&self, test: &impl Fn(&Pointer) -> bool) -> bool {
        match self {
            Self::Pointer(pointer) => test(pointer),
            Self::Array(_, element) => element.holds(test),
            Self::Struct { members, .. } => members.iter().any(|member| member.holds(test)),
            _ => false,
        }
    }

    /// How the name of an intrinsic spells the type.
    pub(super) fn suffix(&self) -> String {
        match self {
            Self::Float(width) => format!("f{width}"),
            Self::Vector(lanes, element) => format!("v{lanes}{}", element.suffix()),
            Self::Pointer(pointer) => format!("p{}", pointer.space as u8),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Space {
    /// Prints the type of a pointer into the space.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::Private { f.write_str("ptr") } else { write!(f, "ptr addrspace({})", *self as u8) }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(width) => write!(f, "i{width}"),
            Self::Float(width) => f.write_str(if *width == 32 { "float" } else { "double" }),
            Self::Vector(lanes, element) => write!(f, "<{lanes} x {element}>"),
            Self::Array(length, element) => write!(f, "[{length} x {element}]"),
            Self::Struct { members, is_packed } => f.write_str(&braces(&list(members.iter()), *is_packed)),
            Self::Pointer(pointer) => pointer.space.fmt(f),
        }
    }
}

pub(super) fn list<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) fn braces(inside: &str, is_packed: bool) -> String {
    if is_packed { format!("<{{ {inside} }}>") } else { format!("{{ {inside} }}") }
}

pub(super) fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// Widths above 64 fill a multiple of 16 bytes, on which the host and SPIR agree.
pub(super) fn random_int(rng: &mut Rng) -> Ty {
    Ty::Int(match rng.u8(..10) {
        0..4 => pick(rng, &[8, 16, 32, 32, 64]),
        4..6 => pick(rng, &[1, 1, 2, 4, 24, 40, 48, 56]),
        6..9 => rng.usize(1..64),
        _ => pick(rng, &[65, 72, 96, 127, 128, 128, 128, 200, 256]),
    })
}

pub(super) fn random_float(rng: &mut Rng) -> Ty {
    Ty::Float(pick(rng, &[32, 64]))
}

/// The scalar, or a vector of it.
pub(super) fn random_shape(rng: &mut Rng, scalar: Ty) -> Ty {
    if rng.u8(..3) == 0 { random_vector(rng, scalar) } else { scalar }
}

/// The count of lanes is odd or a power of two. With another, LLVM 22 for x86 misloads vectors such as `<6 x i36>`, which fill
/// whole bytes although their lanes do not.
pub(super) fn random_vector(rng: &mut Rng, scalar: Ty) -> Ty {
    let lanes = pick(rng, &[1, 2, 2, 3, 3, 4, 4, 5, 5, 7, 8, 9, 16, 17]);
    Ty::vector(if lanes * scalar.bits() <= 512 { lanes } else { 2 }, scalar)
}

pub(super) fn random_number(rng: &mut Rng) -> Ty {
    let scalar = if rng.u8(..5) == 0 { random_float(rng) } else { random_int(rng) };
    random_shape(rng, scalar)
}

/// Any type, with aggregates and pointers nested at most this deep.
pub(super) fn random_type(rng: &mut Rng, depth: usize) -> Ty {
    match depth.checked_sub(1).map(|depth| (depth, rng.u8(..10))) {
        Some((depth, 0..4)) => random_aggregate(rng, depth),
        Some((depth, 4..6)) => {
            let pointee = random_type(rng, depth);
            Ty::Pointer(Pointer::new(pointee.clone(), random_space(rng, &pointee)))
        }
        _ => random_number(rng),
    }
}

pub(super) fn random_aggregate(rng: &mut Rng, depth: usize) -> Ty {
    let count = pick(rng, &[0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4]);
    if rng.u8(..3) == 0 {
        return Ty::Array(count, random_type(rng, depth).into());
    }
    let mut members: Vec<_> = (0..count).map(|_| random_type(rng, depth)).collect();
    // The compiler treats a struct of many members differently. These take no room.
    if rng.u8(..8) == 0 {
        members.push(Ty::structure(vec![Ty::structure(Vec::new(), false); 32], false));
    }
    Ty::structure(members, rng.u8(..4) == 0)
}

/// A space in which an object of this type can be.
pub(super) fn random_space(rng: &mut Rng, ty: &Ty) -> Space {
    match pick(rng, &[Space::Private, Space::Private, Space::Global, Space::Global, Space::Generic, Space::Constant]) {
        Space::Global if ty.may_dangle() => Space::Private,
        Space::Constant if ty.holds_pointer() => Space::Private,
        space => space,
    }
}

/// A scalar or vector of exactly this many bits.
pub(super) fn random_of_bits(rng: &mut Rng, bits: usize) -> Ty {
    let fits =
        |&lanes: &usize| bits.is_multiple_of(lanes) && (lanes == 1 || !Ty::Int(bits / lanes).has_disputed_size());
    let lanes = pick(rng, &[1, 2, 3, 4, 5, 7, 8, 9, 16, 17].into_iter().filter(fits).collect::<Vec<_>>());
    let width = bits / lanes;
    let scalar = if matches!(width, 32 | 64) && rng.bool() { Ty::Float(width) } else { Ty::Int(width) };
    if lanes == 1 && (scalar.has_disputed_size() || rng.u8(..4) != 0) { scalar } else { Ty::vector(lanes, scalar) }
}
