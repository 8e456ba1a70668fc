//! Arithmetic on integers of more than 64 bits, limb by limb.

use pointee_ir::{Binary, Cast, Flags, IntPredicate, Op, Type, Value, Values};
use spirv::OpenclStd100Op;

use super::{clear_above, extend_sign, is_signed};
use crate::emitter::{Emitter, member_count};
use crate::retype::Instruction;
use crate::types::{LIMB_BITS, is_wide_int};

pub(super) fn lower(e: &Emitter, instruction: &Instruction) -> Value {
    let &Instruction { op, ref operands, from, ty, new_ty, .. } = instruction;
    let unsigned = |at: usize| split(e, operands[at], from, Cast::ZExt);
    let signed = |at: usize| split(e, operands[at], from, Cast::SExt);
    let resized = |mut limbs: Values, fill: Value| {
        limbs.resize(member_count(new_ty).max(1) as usize, fill);
        limbs
    };
    let zero = e.zero(Type::I64);
    let limbs = match op {
        Op::Select => return e.map_lanes(new_ty, operands, |limbs| e.select(limbs[0], limbs[1], limbs[2])),
        Op::Switch => return switch(e, operands),
        Op::ICmp(predicate) if is_signed(predicate) => return compare(e, predicate, &signed(0), &signed(1)),
        Op::ICmp(predicate) => return compare(e, predicate, &unsigned(0), &unsigned(1)),
        Op::Cast(Cast::IntToPtr) => return e.cast(Cast::IntToPtr, e.member(operands[0], 0), ty),
        Op::Cast(Cast::PtrToInt | Cast::PtrToAddr) => {
            resized([e.cast(Cast::PtrToInt, operands[0], Type::I64)][..].into(), zero)
        }
        Op::Cast(Cast::SExt) => {
            let limbs = signed(0);
            resized(limbs.clone(), sign_of(e, &limbs))
        }
        Op::Binary(Binary::Add) => add(e, &unsigned(0), &unsigned(1)),
        Op::Binary(Binary::Sub) => subtract(e, &unsigned(0), &unsigned(1)),
        Op::Binary(Binary::Mul) => multiply(e, &unsigned(0), &unsigned(1)),
        Op::Binary(binary @ (Binary::Shl | Binary::LShr)) => shift(e, binary, unsigned(0), e.member(operands[1], 0)),
        Op::Binary(Binary::AShr) => shift(e, Binary::AShr, signed(0), e.member(operands[1], 0)),
        Op::Binary(binary) => return e.map_lanes(new_ty, operands, |limbs| e.binary(binary, limbs[0], limbs[1])),
        _ => resized(unsigned(0), zero),
    };
    join(e, limbs, ty, new_ty)
}

/// The bits of an integer that are in its highest limb.
fn top_bits(e: &Emitter, ty: Type) -> u32 {
    (e.types().scalar_bits(ty) - 1) % LIMB_BITS + 1
}

/// The limbs of an integer of any width, the highest of them filled by `extension`.
fn split(e: &Emitter, value: Value, ty: Type, extension: Cast) -> Values {
    let mut limbs = if is_wide_int(ty) { e.members(value) } else { [e.resize_unsigned(value, Type::I64)][..].into() };
    if let (Cast::SExt, Some(top)) = (extension, limbs.last_mut()) {
        *top = extend_sign(e, *top, top_bits(e, ty));
    }
    limbs
}

fn join(e: &Emitter, mut limbs: Values, ty: Type, new_ty: Type) -> Value {
    if let Some(top) = limbs.last_mut() {
        *top = clear_above(e, *top, top_bits(e, ty));
    }
    if is_wide_int(ty) { e.compose(new_ty, &limbs) } else { e.resize_unsigned(limbs[0], new_ty) }
}

/// A limb that is filled with the sign.
fn sign_of(e: &Emitter, limbs: &[Value]) -> Value {
    e.ashr_by(limbs[limbs.len() - 1], LIMB_BITS - 1)
}

/// 1 if `left` is below `right`, and otherwise 0.
fn is_below(e: &Emitter, left: Value, right: Value) -> Value {
    if left == right || e.as_int(right) == Some(0) {
        return e.zero(Type::I64);
    }
    e.select(e.icmp(IntPredicate::Ult, left, right), e.int(Type::I64, 1), e.zero(Type::I64))
}

/// The sum of three limbs, and what it carries.
fn add_limbs(e: &Emitter, left: Value, right: Value, carry: Value) -> (Value, Value) {
    let partial = e.add(left, right);
    let sum = e.add(partial, carry);
    (sum, e.add(is_below(e, partial, right), is_below(e, sum, carry)))
}

fn add(e: &Emitter, left: &[Value], right: &[Value]) -> Values {
    let mut carry = e.zero(Type::I64);
    let limb = |(&left, &right)| {
        let sum;
        (sum, carry) = add_limbs(e, left, right, carry);
        sum
    };
    left.iter().zip(right).map(limb).collect()
}

fn subtract(e: &Emitter, left: &[Value], right: &[Value]) -> Values {
    let mut borrow = e.zero(Type::I64);
    let limb = |(&left, &right)| {
        let partial = e.sub(left, right);
        let difference = e.sub(partial, borrow);
        borrow = e.or(is_below(e, left, right), is_below(e, partial, borrow));
        difference
    };
    left.iter().zip(right).map(limb).collect()
}

fn multiply(e: &Emitter, left: &[Value], right: &[Value]) -> Values {
    let zero = e.zero(Type::I64);
    let mut product = Values::from_elem(zero, left.len());
    for (row, &a) in left.iter().enumerate().filter(|&(_, &a)| e.as_int(a) != Some(0)) {
        let mut carry = zero;
        for (at, &b) in (row..left.len()).zip(right) {
            (product[at], carry) = add_limbs(e, product[at], e.mul(a, b), carry);
            if at + 1 < left.len() && e.as_int(b) != Some(0) {
                carry = e.add(carry, e.opencl(OpenclStd100Op::u_mul_hi, Flags::empty(), &[a, b]));
            }
        }
    }
    product
}

/// Moves whole limbs by each bit of the amount in turn, and then the bits within them. No instruction shifts by 64.
fn shift(e: &Emitter, binary: Binary, mut limbs: Values, amount: Value) -> Values {
    let fill = if binary == Binary::AShr { sign_of(e, &limbs) } else { e.zero(Type::I64) };
    let (along, against) =
        if binary == Binary::Shl { (Binary::Shl, Binary::LShr) } else { (Binary::LShr, Binary::Shl) };
    if binary == Binary::Shl {
        limbs.reverse();
    }
    let limb = |limbs: &Values, at: usize| limbs.get(at).copied().unwrap_or(fill);
    let count = limbs.len();
    for distance in (0..).map(|power| 1 << power).take_while(|&distance| distance < count) {
        let bit = e.and(amount, e.int(Type::I64, distance as u64 * u64::from(LIMB_BITS)));
        let moves = match e.as_int(bit) {
            Some(bit) => e.int(Type::I1, (bit != 0).into()),
            None => e.compare_to_zero(IntPredicate::Ne, bit),
        };
        limbs = (0..count).map(|at| e.select(moves, limb(&limbs, at + distance), limbs[at])).collect();
    }
    let last_bit = e.int(Type::I64, u64::from(LIMB_BITS) - 1);
    let bits = e.and(amount, last_bit);
    if e.as_int(bits) != Some(0) {
        let (one, rest) = (e.int(Type::I64, 1), e.sub(last_bit, bits));
        let entering = |at| e.binary(against, e.binary(against, limb(&limbs, at + 1), one), rest);
        limbs = (0..count).map(|at| e.or(e.binary(along, limbs[at], bits), entering(at))).collect();
    }
    if binary == Binary::Shl {
        limbs.reverse();
    }
    limbs
}

/// The highest limbs that differ decide, and only the highest of all has a sign.
fn compare(e: &Emitter, predicate: IntPredicate, left: &[Value], right: &[Value]) -> Value {
    use IntPredicate::*;
    let unsigned = match predicate {
        Sgt => Ugt,
        Sge => Uge,
        Slt => Ult,
        Sle => Ule,
        other => other,
    };
    (1..left.len()).fold(e.icmp(unsigned, left[0], right[0]), |below, at| {
        let here = e.icmp(if at + 1 == left.len() { predicate } else { unsigned }, left[at], right[at]);
        e.select(e.icmp(Eq, left[at], right[at]), below, here)
    })
}

/// Switches on the number of the case that matches.
fn switch(e: &Emitter, operands: &[Value]) -> Value {
    let (limbs, mut operands) = (e.members(operands[0]), operands.to_vec());
    operands[0] = e.zero(Type::I32);
    for at in (2..operands.len()).step_by(2) {
        let matches = compare(e, IntPredicate::Eq, &limbs, &e.members(operands[at]));
        operands[at] = e.int(Type::I32, at as u64 / 2);
        operands[0] = e.select(matches, operands[at], operands[0]);
    }
    e.push(Op::Switch, Type::VOID, &operands)
}
