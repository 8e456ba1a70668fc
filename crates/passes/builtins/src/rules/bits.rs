//! Bit fields and wide products, as plain arithmetic: their instructions need an extension, or drivers lack them.

use pointee_ir::{Binary, Cast, IntPredicate, TypeKind, Value};
use spirv::OpenclStd100Op;

use crate::call::{Call, Lowered, Refusal, require};
use crate::class::INT;

/// A field in each lane of the call's result.
struct Field {
    shift: Value,
    /// As many low bits as the field has.
    mask: Value,
}

fn field(call: &mut Call<'_, '_>, offset: Value, count: Value) -> Result<Field, Refusal> {
    let (ty, lane) = (call.result, call.result.scalar());
    let bits = lane.bits().filter(|_| INT.admits(ty)).ok_or(Refusal::Mismatch)?;
    let (offset, count) = (call.integer(Cast::ZExt, offset, lane)?, call.integer(Cast::ZExt, count, lane)?);
    // Both may equal the width, by which nothing can be shifted.
    let [zero, width, last_bit, ones] = [0, bits.into(), (bits - 1).into(), u64::MAX].map(|it| call.int(lane, it));
    let shift = call.binary(Binary::And, offset, last_bit);
    let unused = call.binary(Binary::Sub, width, count);
    let unused = call.binary(Binary::And, unused, last_bit);
    let mask = call.binary(Binary::LShr, ones, unused);
    let is_empty = call.icmp(IntPredicate::Eq, count, zero);
    let mask = call.select(is_empty, zero, mask);
    Ok(Field { shift: call.splat(shift, ty), mask: call.splat(mask, ty) })
}

pub(crate) fn insert(call: &mut Call<'_, '_>) -> Lowered {
    let [base, inserted, offset, count] = call.exactly()?;
    let (base, inserted) = (call.typed(base, call.result)?, call.typed(inserted, call.result)?);
    let Field { shift, mask } = field(call, offset, count)?;
    let [inserted, mask] = [inserted, mask].map(|value| call.binary(Binary::Shl, value, shift));
    call.emit(OpenclStd100Op::bitselect, &[base, inserted, mask])
}

/// The bits of the field, moved down, and their mask.
fn extract(call: &mut Call<'_, '_>) -> Result<(Value, Value), Refusal> {
    let [base, offset, count] = call.exactly()?;
    let base = call.typed(base, call.result)?;
    let Field { shift, mask } = field(call, offset, count)?;
    let shifted = call.binary(Binary::LShr, base, shift);
    Ok((call.binary(Binary::And, shifted, mask), mask))
}

pub(crate) fn extract_unsigned(call: &mut Call<'_, '_>) -> Lowered {
    extract(call).map(|(bits, _)| bits)
}

pub(crate) fn extract_signed(call: &mut Call<'_, '_>) -> Lowered {
    let ((bits, mask), ty) = (extract(call)?, call.result);
    let one = call.int(ty, 1);
    let below_sign = call.binary(Binary::LShr, mask, one);
    let sign = call.binary(Binary::Xor, mask, below_sign);
    let flipped = call.binary(Binary::Xor, bits, sign);
    Ok(call.binary(Binary::Sub, flipped, sign))
}

/// Becomes LLVM's intrinsic, which legalisation expands.
pub(crate) fn reverse(call: &mut Call<'_, '_>) -> Lowered {
    let ([value], ty) = (call.exactly()?, call.result);
    require(INT.admits(ty) && call.ty(value) == ty)?;
    Ok(call.intrinsic("llvm.bitreverse", &[value]))
}

/// The low and the high half of a product.
pub(crate) fn wide_product(call: &mut Call<'_, '_>, high_half: OpenclStd100Op) -> Lowered {
    let ([left, right], result) = (call.exactly()?, call.result);
    let ty = call.ty(left);
    require(matches!(*result.kind(), TypeKind::Struct { fields, .. } if fields == [ty; 2]))?;
    let high = call.build(high_half, ty, &[left, right])?;
    let low = call.binary(Binary::Mul, left, right);
    Ok(call.compose(result, &[low, high]))
}
