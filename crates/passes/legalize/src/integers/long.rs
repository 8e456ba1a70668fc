//! Division and float conversions of integers with more than 64 bits, in terms of the operations that limbs have.

use pointee_ir::{Binary, Cast, Flags, IntPredicate, Op, Rewrite, Type, Value};
use spirv::OpenclStd100Op;

use crate::emitter::{Emitter, fraction_bits};
use crate::intrinsics::bits::leading_zeros;
use crate::types::{LIMB_BITS, is_wide_int};
use crate::work::Work;

pub(crate) fn run(work: &mut Work<'_>) {
    work.rewrite(|e, value| Ok(lower(e, value).map_or(Rewrite::Keep, Rewrite::Replace)));
}

fn lower(e: &Emitter, value: Value) -> Option<Value> {
    let (ty, operands) = (e.ty(value), e.operands(value));
    let &first = operands.first().filter(|&&first| is_wide_int(ty) || is_wide_int(e.ty(first)))?;
    let negated_if = |condition, value| e.select(condition, e.negate(value), value);
    let magnitude = |value| negated_if(e.is_negative(value), value);
    let divide_magnitudes = || divide(e, magnitude(first), magnitude(operands[1]));
    Some(match e.op(value) {
        Op::Binary(Binary::UDiv) => divide(e, first, operands[1]).0,
        Op::Binary(Binary::URem) => divide(e, first, operands[1]).1,
        Op::Binary(Binary::SDiv) => negated_if(e.is_negative(e.xor(first, operands[1])), divide_magnitudes().0),
        Op::Binary(Binary::SRem) => negated_if(e.is_negative(first), divide_magnitudes().1),
        Op::Cast(Cast::FpToUi | Cast::FpToSi) => negated_if(e.is_negative(e.to_bits(first)), from_float(e, first, ty)),
        Op::Cast(Cast::UiToFp) => to_float(e, first, ty),
        Op::Cast(Cast::SiToFp) => {
            let float = to_float(e, magnitude(first), ty);
            e.select(e.is_negative(first), e.push(Op::FNeg, ty, &[float]), float)
        }
        _ => return None,
    })
}

/// The quotient and remainder, one bit in each turn of a loop. The quotient's bits enter where the dividend's leave.
fn divide(e: &Emitter, dividend: Value, divisor: Value) -> (Value, Value) {
    let (ty, bits) = (e.ty(dividend), e.bits(dividend));
    let start = [dividend, e.zero(ty), e.int(Type::I32, bits.into())];
    let [quotient, remainder, _] = e.repeat(start, |[quotient, remainder, turns]| {
        // The remainder is at most the bits taken so far, so doubling it cannot overflow.
        let remainder = e.or(e.shl_by(remainder, 1), e.lshr_by(quotient, bits - 1));
        let fits = e.icmp(IntPredicate::Uge, remainder, divisor);
        let quotient = e.or(e.shl_by(quotient, 1), e.resize_unsigned(fits, ty));
        let remainder = e.select(fits, e.sub(remainder, divisor), remainder);
        let turns = e.sub(turns, e.int(Type::I32, 1));
        ([quotient, remainder, turns], e.compare_to_zero(IntPredicate::Ne, turns))
    });
    (quotient, remainder)
}

/// The magnitude of a float, without its fraction.
fn from_float(e: &Emitter, float: Value, ty: Type) -> Value {
    let (width, fraction) = (e.bits(float), fraction_bits(e.ty(float)));
    let bits = e.resize_unsigned(e.to_bits(float), Type::I64);
    let number = |value: u64| e.int(Type::I64, value);
    let bias = (1 << (width - fraction - 2)) - 1;
    let exponent = e.sub(e.lshr_by(e.and(bits, e.mask(Type::I64, 0..width - 1)), fraction), number(bias));
    let significand = e.or(e.and(bits, e.mask(Type::I64, 0..fraction)), number(1 << fraction));

    let left = e.sub(exponent, number(fraction.into()));
    let right = e.and(e.negate(left), number(u64::from(LIMB_BITS) - 1));
    let small = e.select(e.is_negative(exponent), number(0), e.lshr(significand, right));
    let large = e.shl(e.resize_unsigned(significand, ty), e.resize_unsigned(left, ty));
    e.select(e.is_negative(left), e.resize_unsigned(small, ty), large)
}

/// Converts the highest 64 bits and scales the result. The lowest of them also says whether any bit below is set, so
/// that the one rounding is that of the whole number.
fn to_float(e: &Emitter, value: Value, ty: Type) -> Value {
    let excess = e.sub(e.int(Type::I32, (e.bits(value) - LIMB_BITS).into()), leading_zeros(e, value, Type::I32));
    let excess = e.select(e.is_negative(excess), e.zero(Type::I32), excess);
    let amount = e.resize_unsigned(excess, e.ty(value));
    let top = e.lshr(value, amount);
    let is_inexact = e.icmp(IntPredicate::Ne, e.shl(top, amount), value);
    let top = e.or(e.resize_unsigned(top, Type::I64), e.resize_unsigned(is_inexact, Type::I64));
    e.opencl(OpenclStd100Op::ldexp, Flags::empty(), &[e.cast(Cast::UiToFp, top, ty), excess])
}
