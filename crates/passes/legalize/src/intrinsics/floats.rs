//! Float intrinsics that are more than one instruction of `OpenCL.std`.

use std::cmp::Ordering;

use pointee_ir::{Align, Binary, Cast, Flags, FloatPredicate, IntPredicate, Op, Rewrite, Type, Value, Values};
use spirv::OpenclStd100Op as Cl;

use super::Call;
use super::integers::{Sign, clamp};
use crate::emitter::{Emitter, fraction_bits};
use crate::work::Lowered;

/// What a minimum or maximum does with one NaN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Nan {
    Ignored,
    Spreads,
}

/// The lesser or the greater float. -0 is less than +0, which `fmin` and `fmax` leave open.
pub(crate) fn extremum(e: &Emitter, wanted: Ordering, nan: Nan, flags: Flags, left: Value, right: Value) -> Value {
    let (op, wins, zeros) = match wanted {
        Ordering::Less => (Cl::fmin, FloatPredicate::Olt, Binary::Or),
        _ => (Cl::fmax, FloatPredicate::Ogt, Binary::And),
    };
    if flags.contains(Flags::NSZ | Flags::NNAN) {
        return e.opencl(op, flags, &[left, right]);
    }
    let mut result = e.select(e.fcmp(wins, left, right), left, right);
    if !flags.contains(Flags::NSZ) {
        let merged = e.bitcast(e.binary(zeros, e.to_bits(left), e.to_bits(right)), e.ty(left));
        result = e.select(e.fcmp(FloatPredicate::Oeq, left, right), merged, result);
    }
    match nan {
        _ if flags.contains(Flags::NNAN) => result,
        Nan::Ignored => e.select(e.fcmp(FloatPredicate::Uno, right, right), left, result),
        Nan::Spreads => e.select(e.fcmp(FloatPredicate::Uno, left, right), e.binary(Binary::FAdd, left, right), result),
    }
}

pub(super) fn with_exponent(e: &Emitter, op: Cl, call: &Call, exponent: Value) -> Value {
    e.opencl(op, call.flags, &[call[0], clamp(e, Sign::Signed, exponent, call.ty.with_scalar(Type::I32))])
}

pub(super) fn split_exponent(e: &Emitter, call: &Call) -> Value {
    let ty = e.ty(call[0]);
    let exponents = call.ty.member(1).unwrap_or(ty);
    let slot = e.alloca(Type::I32, Align::UNSTATED);
    let split = |&lane: &Value| {
        let pointer = e.builder().expect(slot, Type::I32);
        let fraction = e.opencl(Cl::frexp, call.flags, &[lane, pointer]);
        let exponent = e.load(Type::I32, slot, Align::UNSTATED, Flags::empty());
        (fraction, e.resize(Cast::SExt, exponent, exponents.scalar()))
    };
    if ty.lanes().is_none() {
        return e.compose(call.ty, &<[Value; 2]>::from(split(&call[0])));
    }
    let (fractions, lanes): (Values, Values) = e.members(call[0]).iter().map(split).unzip();
    e.compose(call.ty, &[e.compose(ty, &fractions), e.compose(exponents, &lanes)])
}

/// Both parts have the sign of the number, and an infinity has no fraction.
pub(super) fn split_fraction(e: &Emitter, call: &Call) -> Value {
    let whole = e.opencl(Cl::trunc, call.flags, &[call[0]]);
    let is_whole = e.fcmp(FloatPredicate::Oeq, call[0], whole);
    let fraction = e.select(is_whole, e.zero(e.ty(whole)), e.binary(Binary::FSub, call[0], whole));
    e.compose(call.ty, &[e.opencl(Cl::copysign, call.flags, &[fraction, call[0]]), whole])
}

pub(super) fn both(e: &Emitter, ops: [Cl; 2], call: &Call) -> Value {
    e.compose(call.ty, &ops.map(|op| e.opencl(op, call.flags, &call.arguments)))
}

/// Tests the bits, which no flushing of subnormals changes. Each class is a range of them.
pub(super) fn is_of_class(e: &Emitter, call: &Call) -> Value {
    let (bits, classes) = (e.to_bits(call[0]), call.immediate(e, 1));
    let sign = 1u64 << (e.bits(bits) - 1);
    let normal = 1u64 << fraction_bits(e.ty(call[0]));
    let (infinite, quiet) = (sign - normal, sign - normal / 2);
    let magnitude = e.and(bits, e.int_like(bits, sign - 1));
    let of_sign = |sign: u64| {
        [(0, 1), (1, normal), (normal, infinite), (infinite, infinite + 1)]
            .map(|(from, to)| (bits, sign + from, to - from))
    };
    let nans = [(magnitude, infinite + 1, quiet - infinite - 1), (magnitude, quiet, sign - quiet)];
    let ranges = nans.into_iter().chain(of_sign(sign).into_iter().rev()).chain(of_sign(0));
    let asked = ranges.enumerate().filter(|(class, _)| classes >> class & 1 == 1);
    asked.fold(e.zero(call.ty), |found, (_, (value, first, count))| {
        e.or(found, e.icmp(IntPredicate::Ult, e.sub(value, e.int_like(value, first)), e.int_like(value, count)))
    })
}

pub(super) fn arithmetic(e: &Emitter, binary: Binary, call: &Call) -> Value {
    e.push_with(Op::Binary(binary), call.ty, call.flags, &call.arguments)
}

pub(super) fn compare(e: &Emitter, call: &Call) -> Lowered {
    let predicate =
        call.metadata(e, FloatPredicate::from_keyword).ok_or_else(|| call.invalid("the predicate is unknown"))?;
    Ok(Rewrite::Replace(e.fcmp(predicate, call[0], call[1])))
}
