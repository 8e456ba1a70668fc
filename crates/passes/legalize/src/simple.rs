//! Instructions on legal types that SPIR-V lacks, each of which is a few that it has. Most of them treat
//! an `i1` as a number, which SPIR-V's boolean is not.

use pointee_ir::{Binary, Body, Cast, Flags, FloatPredicate, IntPredicate, Op, Rewrite, Space, Type, TypeKind, Value};
use spirv::OpenclStd100Op;

use crate::emitter::{Emitter, is_bfloat, member_count};
use crate::work::Work;

/// The most members of an aggregate, at any depth, that are selected one by one.
const MAX_SELECTED_MEMBERS: u32 = 32;

#[inline(always)]
pub(crate) fn is_legal(body: &Body, value: Value) -> bool {
    let (ty, operands) = (body.ty(value), body.operands(value));
    let is_boolean = |ty: Type| ty.scalar() == Type::I1;
    match body.op(value) {
        Op::Binary(Binary::And | Binary::Or | Binary::Xor) | Op::ICmp(IntPredicate::Eq | IntPredicate::Ne) => true,
        Op::Binary(Binary::FRem) | Op::FCmp(FloatPredicate::True | FloatPredicate::False) => false,
        Op::Binary(_) => !is_boolean(ty),
        // By way of `float`, a NaN would not keep its bits.
        Op::FNeg => !is_bfloat(ty),
        Op::ICmp(_) | Op::Switch => !is_boolean(body.ty(operands[0])),
        Op::Cast(Cast::PtrToAddr) => false,
        Op::Cast(Cast::AddrSpace) => {
            let spaces = [ty.space(), body.ty(operands[0]).space()];
            spaces.contains(&Some(Space::GENERIC)) && !spaces.contains(&Some(Space::CONSTANT))
        }
        Op::Cast(_) => ty != body.ty(operands[0]) && !is_boolean(ty) && !is_boolean(body.ty(operands[0])),
        Op::Select => !ty.is_aggregate() && !matches!(ty.kind(), TypeKind::Target { .. }),
        // SPIR-V forbids a constant size of zero, and one with its sign bit set.
        Op::Spirv(spirv::Op::CopyMemorySized) => body.as_signed(operands[2]).is_none_or(|size| size > 0),
        Op::ExtractElement | Op::InsertElement => {
            let (index, lanes) = (operands[operands.len() - 1], body.ty(operands[0]).lanes().unwrap_or(0));
            body.ty(index) != Type::I1 && body.as_int(index).is_none_or(|index| index < lanes.into())
        }
        _ => true,
    }
}

pub(crate) fn run(work: &mut Work<'_>) {
    work.rewrite(|e, value| {
        let is_legal = is_legal(&e.body(), value);
        Ok(if is_legal { Rewrite::Keep } else { lower(e, value) })
    });
}

fn lower(e: &Emitter, value: Value) -> Rewrite {
    let (ty, operands) = (e.ty(value), e.operands(value));
    Rewrite::Replace(match e.op(value) {
        // `OpFRem` is undefined for a divisor of zero, where `frem` and `fmod` give NaN.
        Op::Binary(Binary::FRem) => e.opencl(OpenclStd100Op::fmod, e.flags(value) & Flags::FAST, &operands),
        Op::Binary(binary) => arithmetic(e, binary, operands[0], operands[1]),
        Op::ICmp(predicate) => order(e, predicate, operands[0], operands[1]),
        Op::FCmp(predicate) => e.int(ty, (predicate == FloatPredicate::True).into()),
        Op::Cast(cast) => convert(e, cast, operands[0], ty),
        Op::Select => select_whole(e, operands[0], operands[1], operands[2]),
        Op::FNeg => e.negate_narrow(operands[0]),
        Op::Spirv(_) => return Rewrite::Remove,
        Op::Switch => return widen_operands(e, value, 0),
        _ if e.ty(operands[operands.len() - 1]) == Type::I1 => return widen_operands(e, value, operands.len() - 1),
        _ => e.undef(ty),
    })
}

/// A `select` of aggregates or handles. Its condition may be poison, on which a branch is undefined behaviour.
fn select_whole(e: &Emitter, condition: Value, if_true: Value, if_false: Value) -> Value {
    if e.as_int(condition).is_some() {
        return e.select(condition, if_true, if_false);
    }
    if has_few_plain_members(e.ty(if_true), &mut { MAX_SELECTED_MEMBERS }) {
        return select_members(e, condition, if_true, if_false);
    }
    let frozen = e.opaque(convert(e, Cast::ZExt, condition, Type::I32));
    e.choose(e.compare_to_zero(IntPredicate::Ne, frozen), || if_true, if_false)
}

fn has_few_plain_members(ty: Type, remaining: &mut u32) -> bool {
    if !ty.is_aggregate() {
        return !matches!(ty.kind(), TypeKind::Target { .. });
    }
    let Some(fewer) = remaining.checked_sub(member_count(ty)) else { return false };
    *remaining = fewer;
    (0..member_count(ty)).filter_map(|at| ty.member(at.into())).all(|member| has_few_plain_members(member, remaining))
}

fn select_members(e: &Emitter, condition: Value, if_true: Value, if_false: Value) -> Value {
    match e.ty(if_true) {
        ty if ty.is_aggregate() => {
            e.map_lanes(ty, &[if_true, if_false], |pair| select_members(e, condition, pair[0], pair[1]))
        }
        _ => e.select(condition, if_true, if_false),
    }
}

/// Turns the booleans among the operands into integers, from the one at `first` on.
fn widen_operands(e: &Emitter, value: Value, first: usize) -> Rewrite {
    let mut operands = e.operands(value);
    for operand in operands[first..].iter_mut().filter(|operand| e.ty(**operand) == Type::I1) {
        *operand = convert(e, Cast::ZExt, *operand, Type::I32);
    }
    e.builder().set_operands(value, &operands);
    Rewrite::Keep
}

/// The only divisor of one bit is true, and the only shift is by zero.
fn arithmetic(e: &Emitter, binary: Binary, left: Value, right: Value) -> Value {
    match binary {
        Binary::Add | Binary::Sub => e.xor(left, right),
        Binary::Mul => e.and(left, right),
        Binary::URem | Binary::SRem => e.zero(e.ty(left)),
        _ => left,
    }
}

/// True is 1 without a sign and -1 with one.
fn order(e: &Emitter, predicate: IntPredicate, left: Value, right: Value) -> Value {
    use IntPredicate::*;
    match predicate {
        Ugt | Slt => e.and(left, e.not(right)),
        Ult | Sgt => e.and(e.not(left), right),
        Uge | Sle => e.or(left, e.not(right)),
        _ => e.or(e.not(left), right),
    }
}

fn convert(e: &Emitter, cast: Cast, value: Value, ty: Type) -> Value {
    let choose = |if_true| e.select(value, if_true, e.zero(ty));
    let low_bit = |number| e.compare_to_zero(IntPredicate::Ne, e.and(number, e.int_like(number, 1u8)));
    match cast {
        Cast::Bitcast => value,
        Cast::AddrSpace => e.cast_space(value, ty),
        Cast::ZExt => choose(e.int(ty, 1)),
        Cast::SExt => choose(e.int(ty, u64::MAX)),
        Cast::UiToFp => choose(e.power_of_two(ty, 0)),
        Cast::SiToFp => choose(e.push(Op::FNeg, ty, &[e.power_of_two(ty, 0)])),
        Cast::Trunc => low_bit(value),
        Cast::FpToUi | Cast::FpToSi => low_bit(e.cast(Cast::FpToSi, value, ty.with_scalar(Type::I32))),
        Cast::PtrToAddr if ty.scalar() != Type::I1 => e.cast(Cast::PtrToInt, value, ty),
        Cast::PtrToInt | Cast::PtrToAddr => low_bit(e.cast(Cast::PtrToInt, value, e.index_type())),
        Cast::IntToPtr => e.cast(cast, convert(e, Cast::ZExt, value, e.index_type()), ty),
        Cast::FpTrunc | Cast::FpExt => e.cast(cast, value, ty),
    }
}
