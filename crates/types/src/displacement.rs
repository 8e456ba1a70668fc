//! What a `getelementptr` adds to its pointer, as a constant and scaled indices.
//!
//! Addresses wrap at the pointer's width, and so does all arithmetic here. An operation on a narrower integer is looked
//! through only if its flags promise that it does not wrap.

use pointee_ir::{Binary, Body, Cast, Flags, Op, PointerWidth, TypeKind, Value};
use smallvec::SmallVec;

use crate::{Offset, Reach};

/// `(extension(index) >> shift) * scale` bytes. The bits that the shift drops are zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub index: Value,
    /// How an index that is narrower than a pointer widens.
    pub extension: Cast,
    pub shift: u32,
    pub scale: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Displacement {
    pub constant: i64,
    pub terms: SmallVec<[Term; 2]>,
}

/// How far the analyses follow the operands of an index.
const MAX_DEPTH: u32 = 4;
const MAX_TERMS: usize = 32;

impl Displacement {
    /// Nothing for a value that is no `getelementptr`.
    pub fn of(body: &Body, gep: Value, width: PointerWidth) -> Self {
        let mut sum = Self::default();
        let Op::Gep(mut ty) = body.op(gep) else { return sum };
        for (at, &index) in body.operands(gep)[1..].iter().enumerate() {
            let known = body.as_signed(index);
            let outer = ty;
            if at > 0 {
                ty = outer.member(known.unwrap_or(0) as u64).unwrap_or(outer);
            }
            let scale = ty.size(width) as i64;
            match (outer.kind(), known) {
                (TypeKind::Struct { .. }, Some(member)) if at > 0 => {
                    sum.add_constant(outer.offsets(width)[member as usize] as i64, width);
                }
                (_, Some(constant)) => sum.add_constant(constant.wrapping_mul(scale), width),
                _ if scale == 0 => {}
                _ => sum.terms.push(Term { index, extension: Cast::SExt, shift: 0, scale }),
            }
        }
        sum
    }

    pub fn add(&mut self, other: &Self, width: PointerWidth) {
        self.add_constant(other.constant, width);
        self.terms.extend_from_slice(&other.terms);
    }

    fn add_constant(&mut self, constant: i64, width: PointerWidth) {
        let unused = 64 - width.bits();
        self.constant = self.constant.wrapping_add(constant) << unused >> unused;
    }

    /// The same bytes, with the factors that the indices hide moved into the scales.
    pub fn factored(&self, body: &Body, width: PointerWidth) -> Self {
        let mut sum = Self { constant: self.constant, terms: SmallVec::new() };
        for &term in &self.terms {
            sum.add_factored(body, term, width, MAX_DEPTH);
        }
        sum
    }

    fn add_factored(&mut self, body: &Body, term: Term, width: PointerWidth, depth: u32) {
        let Term { index, extension, scale, .. } = term;
        let bits = body.ty(index).bits().unwrap_or(64);
        let constant = |value| match extension {
            Cast::ZExt => body.as_int(value).map(|bits| bits as i64),
            _ => body.as_signed(value),
        };
        if let Some(constant) = constant(index) {
            return self.add_constant(constant.wrapping_mul(scale), width);
        }

        let flags = body[index].flags;
        let no_wrap = if extension == Cast::ZExt { Flags::NUW } else { Flags::NSW };
        let is_exact = bits == width.bits() || flags.contains(no_wrap);
        let part = |index, factor: i64| Term { index, scale: scale.wrapping_mul(factor), ..term };
        let parts: SmallVec<[Term; 2]> = match (body.op(index), body.operands(index)) {
            _ if depth == 0 || bits > width.bits() => SmallVec::new(),
            (Op::Cast(cast @ (Cast::SExt | Cast::ZExt)), &[narrow]) if bits == width.bits() => {
                let is_signed = flags.contains(Flags::NNEG) && !body[narrow].flags.contains(Flags::NUW);
                [Term { index: narrow, extension: if is_signed { Cast::SExt } else { cast }, ..term }][..].into()
            }
            (Op::Binary(Binary::Or), &[a, b]) if flags.contains(Flags::DISJOINT) => [part(a, 1), part(b, 1)].into(),
            (Op::Binary(binary), &[a, b]) if is_exact => match (binary, constant(a), constant(b)) {
                (Binary::Add, ..) => [part(a, 1), part(b, 1)].into(),
                (Binary::Sub, ..) => [part(a, 1), part(b, -1)].into(),
                (Binary::Mul, _, Some(factor)) => [part(a, factor)][..].into(),
                (Binary::Mul, Some(factor), _) => [part(b, factor)][..].into(),
                (Binary::Shl, _, Some(shift @ 0..31)) => [part(a, 1 << shift)][..].into(),
                _ => SmallVec::new(),
            },
            _ => SmallVec::new(),
        };
        if parts.is_empty() {
            let shift = trailing_zeros(body, index, None, MAX_DEPTH).min(bits - 1).min(12);
            self.terms.push(Term { shift, scale: scale.wrapping_shl(shift), ..term });
        }
        for part in parts {
            self.add_factored(body, part, width, depth - 1);
        }
    }

    pub fn offset(&self) -> Offset {
        self.terms.iter().fold(Offset::of(self.constant), |offset, term| offset.with_stride(term.scale.unsigned_abs()))
    }

    /// The address for a search, whose strides are the terms in order; `None` if there are too many.
    pub fn reach(&self, width: PointerWidth) -> Option<Reach> {
        let strides = self.terms.iter().map(|term| term.scale.unsigned_abs()).collect();
        (self.terms.len() <= MAX_TERMS).then_some(Reach {
            constant: self.constant,
            strides,
            indexes_lanes: false,
            width,
        })
    }
}

/// How many low bits of an integer are known to be zero. `phi` is the one under study: if its other operands have
/// some zeros and its step keeps them, then by induction it has them.
fn trailing_zeros(body: &Body, value: Value, phi: Option<Value>, depth: u32) -> u32 {
    if let Some(bits) = body.as_int(value) {
        return bits.trailing_zeros();
    }
    if phi == Some(value) {
        return u64::BITS;
    }
    let Some(depth) = depth.checked_sub(1) else { return 0 };
    let zeros = |operand| trailing_zeros(body, operand, phi, depth);
    match (body.op(value), body.operands(value)) {
        (Op::Binary(Binary::Shl), &[a, b]) => zeros(a) + body.as_int(b).map_or(0, |shift| shift.min(64) as u32),
        (Op::Binary(Binary::Mul), &[a, b]) => zeros(a) + zeros(b),
        (Op::Binary(Binary::And), &[a, b]) => zeros(a).max(zeros(b)),
        (Op::Binary(Binary::Add | Binary::Sub | Binary::Or | Binary::Xor), &[a, b]) | (Op::Select, &[_, a, b]) => {
            zeros(a).min(zeros(b))
        }
        (Op::Binary(Binary::AShr | Binary::LShr), &[a, b]) => match (body.as_int(b), phi) {
            // A right shift would break the induction.
            (Some(shift), None) => zeros(a).saturating_sub(shift.min(64) as u32),
            _ => 0,
        },
        (Op::Cast(Cast::SExt | Cast::ZExt | Cast::Trunc), &[a]) => zeros(a),
        (Op::Phi, operands) if phi.is_none() && operands.len() <= 8 => {
            operands.iter().step_by(2).map(|&from| trailing_zeros(body, from, Some(value), depth)).min().unwrap_or(0)
        }
        _ => 0,
    }
}
