//! The instructions of `SPV_KHR_cooperative_matrix`.

use pointee_ir::{Cast, Flags, Op, Type, Value, Values};
use spirv::MemoryAccess;

use super::constant;
use super::memory::memory_operands;
use crate::call::{Call, Lowered, Refusal, require, require_in_range};
use crate::class::{INT, NUMBER, matrix};
use crate::signature::WRITABLE;

/// `OpCompositeConstruct`, which fills a matrix with one value.
pub(crate) fn construct(call: &mut Call<'_, '_>) -> Lowered {
    let result = call.result;
    let Some((component, _)) = matrix(result) else { return constant::composite(call) };
    let [value] = call.exactly()?;
    let value = call.typed(value, component)?;
    Ok(call.push(Op::Spirv(spirv::Op::CompositeConstruct), result, &[value]))
}

/// `OpAccessChain` to an element of a matrix variable, which `getelementptr` cannot say.
pub(crate) fn element(call: &mut Call<'_, '_>) -> Lowered {
    let ([pointer, index], result) = (call.exactly()?, call.result);
    let variable = call.stripped(pointer);
    let ty = call.object_type(variable).ok_or(Refusal::Mismatch)?;
    let ((component, _), space) = (matrix(ty).ok_or(Refusal::Mismatch)?, call.ty(variable));
    require(INT.scalar().admits(call.ty(index)) && call.ty(pointer) == result)?;
    let whole = call.expect(variable, ty);
    let element = call.push(Op::Spirv(spirv::Op::AccessChain), space, &[whole, index]);
    let element = call.expect(element, component);
    Ok(if space == result { element } else { call.cast(Cast::AddrSpace, element, result) })
}

/// The instruction takes a type. Selection finds it as that of the operand.
pub(crate) fn length(call: &mut Call<'_, '_>) -> Lowered {
    let [value] = call.exactly()?;
    require(matrix(call.ty(value)).is_some())?;
    let length = call.push(Op::Spirv(spirv::Op::CooperativeMatrixLengthKHR), Type::I32, &[value]);
    call.integer(Cast::ZExt, length, call.result)
}

pub(crate) fn load(call: &mut Call<'_, '_>) -> Lowered {
    let (([pointer], rest), result) = (call.at_least()?, call.result);
    let mut operands = Values::from_slice(&[elements(call, pointer, result)?]);
    operands.extend(arrangement(call, &rest)?);
    Ok(call.push(Op::Spirv(spirv::Op::CooperativeMatrixLoadKHR), result, &operands))
}

pub(crate) fn store(call: &mut Call<'_, '_>) -> Lowered {
    let ([pointer, value], rest) = call.at_least()?;
    let mut operands = Values::from_slice(&[elements(call, pointer, call.ty(value))?, value]);
    operands.extend(arrangement(call, &rest)?);
    Ok(call.push(Op::Spirv(spirv::Op::CooperativeMatrixStoreKHR), Type::VOID, &operands))
}

/// The stride counts in what the pointer points to, which is the matrix's component unless the name says otherwise.
fn elements(call: &mut Call<'_, '_>, pointer: Value, ty: Type) -> Lowered {
    let (pointer, (component, _)) = (call.pointer(pointer, WRITABLE)?, matrix(ty).ok_or(Refusal::Mismatch)?);
    let element = call.builtin.pointee.filter(|&ty| NUMBER.admits(ty)).unwrap_or(component);
    Ok(call.expect(pointer, element))
}

/// A layout, a stride, and any memory operands.
fn arrangement(call: &mut Call<'_, '_>, arguments: &[Value]) -> Result<Values, Refusal> {
    let &[layout, stride, ref rest @ ..] = arguments else { return Err(Refusal::Mismatch) };
    call.constant_word(layout)?;
    require(call.ty(layout) == Type::I32 && INT.scalar().admits(call.ty(stride)))?;
    let mut operands = Values::from_slice(&[layout, stride]);
    if memory_operands(call, rest)?.1.contains(Flags::VOLATILE) {
        operands.push(call.literal(MemoryAccess::VOLATILE.bits()));
    }
    Ok(operands)
}

pub(crate) fn multiply_add(call: &mut Call<'_, '_>) -> Lowered {
    let ((factors, mask), result) = (call.at_least::<3>()?, call.result);
    let shapes = [call.ty(factors[0]), call.ty(factors[1]), call.ty(factors[2]), result];
    let [Some(left), Some(right), Some(addend), Some(sum)] = shapes.map(|ty| matrix(ty).map(|(_, shape)| shape)) else {
        return Err(Refusal::Mismatch);
    };
    let ([scope, rows, columns, _], inner) = (sum, left[2]);
    require(left[..2] == [scope, rows] && right[..3] == [scope, inner, columns] && addend == sum && mask.len() <= 1)?;
    let mut operands = Values::from_slice(&factors);
    if let Some(&mask) = mask.first() {
        let mask = call.constant_word(mask)?;
        require_in_range(spirv::CooperativeMatrixOperands::from_bits(mask).is_some())?;
        operands.push(call.literal(mask));
    }
    Ok(call.push(Op::Spirv(spirv::Op::CooperativeMatrixMulAddKHR), result, &operands))
}
