//! Intrinsics that convert to or from a float: with rounding, with saturation, or through the bits of a `half`.

use pointee_ir::{Annotation, Cast, FloatPredicate, Op, Rewrite, Type, Value};
use spirv::{Decoration, FPRoundingMode, OpenclStd100Op as Cl};

use super::Call;
use super::integers::Sign;
use crate::emitter::Emitter;
use crate::refusal::Refusal;
use crate::types::LIMB_BITS;
use crate::work::Lowered;

pub(super) fn rounded(e: &Emitter, op: Cl, call: &Call) -> Value {
    e.cast(Cast::FpToSi, e.opencl(op, call.flags, &call.arguments), call.ty)
}

/// Compares with the powers of two that bound the integer's range, which every float holds exactly or as an infinity.
pub(super) fn saturated(e: &Emitter, sign: Sign, call: &Call) -> Value {
    let (value, ty) = (call[0], e.ty(call[0]));
    let (least, greatest) = sign.limits(e, call.ty);
    let above = e.power_of_two(ty, e.types().scalar_bits(call.ty) - sign.choose(1, 0));
    let below = if sign == Sign::Signed { e.push(Op::FNeg, ty, &[above]) } else { e.zero(ty) };
    let (is_low, is_high) = (e.fcmp(FloatPredicate::Ole, value, below), e.fcmp(FloatPredicate::Oge, value, above));
    let is_outside = e.or(e.or(is_low, is_high), e.fcmp(FloatPredicate::Uno, value, value));
    let converted = e.cast(sign.choose(Cast::FpToSi, Cast::FpToUi), e.select(is_outside, e.zero(ty), value), call.ty);
    e.select(is_low, least, e.select(is_high, greatest, converted))
}

/// A conversion is the one operation for which SPIR-V takes a rounding mode.
pub(super) fn convert(e: &Emitter, cast: Cast, call: &Call) -> Lowered {
    let (from, to) = (e.bits(call[0]), e.types().scalar_bits(call.ty));
    if cast == Cast::FpTrunc && from <= to || cast == Cast::FpExt && from >= to {
        return Err(call.invalid("the result has the wrong width for this conversion"));
    }
    // The default mode gives nothing, and one that SPIR-V lacks gives `Some(None)`.
    let mode = call.metadata(e, |text| match text {
        "round.towardzero" => Some(Some(FPRoundingMode::RTZ)),
        "round.upward" => Some(Some(FPRoundingMode::RTP)),
        "round.downward" => Some(Some(FPRoundingMode::RTN)),
        "round.tonearestaway" => Some(None),
        _ => None,
    });
    let Some(mode) = mode else { return Ok(Rewrite::Replace(e.cast(cast, call[0], call.ty))) };
    let Some(mode) = mode.filter(|_| from <= LIMB_BITS) else {
        return Err(Refusal::unsupported("SPIR-V cannot round this conversion that way", "round to the nearest"));
    };
    let lane = |operands: &[Value]| with_mode(e, cast, mode, operands[0], call.ty.scalar());
    Ok(Rewrite::Replace(e.each_lane(call.ty, &call.arguments, lane)))
}

fn with_mode(e: &Emitter, cast: Cast, mode: FPRoundingMode, scalar: Value, ty: Type) -> Value {
    // An integer gets a legal width here, because the decoration would not follow the cast through a later step.
    let legal = Type::int(e.bits(scalar).next_power_of_two().max(8));
    let operand = match cast {
        Cast::SiToFp => e.resize(Cast::SExt, scalar, legal),
        Cast::UiToFp => e.resize_unsigned(scalar, legal),
        _ => scalar,
    };
    let converted = e.push(Op::Cast(cast), ty, &[operand]);
    e.builder().annotate(converted, Annotation::Decoration(Decoration::FPRoundingMode, [mode.0][..].into()));
    converted
}

pub(super) fn from_half_bits(e: &Emitter, call: &Call) -> Lowered {
    if e.ty(call[0]) != Type::I16 || e.types().scalar_bits(call.ty) == 16 {
        return Err(call.invalid("this converts an `i16` to a `float` or `double`"));
    }
    Ok(Rewrite::Replace(e.cast(Cast::FpExt, e.bitcast(call[0], Type::HALF), call.ty)))
}

pub(super) fn to_half_bits(e: &Emitter, call: &Call) -> Lowered {
    if call.ty != Type::I16 || e.bits(call[0]) == 16 {
        return Err(call.invalid("this converts a `float` or `double` to an `i16`"));
    }
    Ok(Rewrite::Replace(e.to_bits(e.cast(Cast::FpTrunc, call[0], Type::HALF))))
}
