//! Specialisation constants.

use pointee_ir::{Annotation, Op, Type, TypeKind, Values};
use smallvec::smallvec;
use spirv::Decoration;

use crate::call::{Call, Lowered, Refusal, require};
use crate::class::VALUE;

/// `__spirv_SpecConstant(id, default)`. The default of a boolean may be a byte.
pub(crate) fn scalar(call: &mut Call<'_, '_>) -> Lowered {
    let ([id, default], ty) = (call.exactly()?, call.result);
    require(VALUE.scalar().admits(ty) && (call.ty(default) == ty || (ty == Type::I1 && call.ty(default).is_int())))?;
    let id = call.constant_word(id)?;
    let (Op::Int(bits) | Op::Float(bits)) = call.op(default) else { return Err(Refusal::NotConstant) };
    let (op, words) = match ty.bits() {
        Some(1) if bits == 0 => (spirv::Op::SpecConstantFalse, 0),
        Some(1) => (spirv::Op::SpecConstantTrue, 0),
        Some(64) => (spirv::Op::SpecConstant, 2),
        _ => (spirv::Op::SpecConstant, 1),
    };
    let literals: Values = (0..words).map(|word| call.literal((bits >> (32 * word)) as u32)).collect();
    let constant = call.constant(Op::Spirv(op), ty, &literals);
    call.annotate(constant, Annotation::Decoration(Decoration::SpecId, smallvec![id]));
    Ok(constant)
}

/// `__spirv_SpecConstantComposite(members…)`. Built from instructions, it follows any change that legalisation makes
/// to its type, and it is specialised through its members all the same.
pub(crate) fn composite(call: &mut Call<'_, '_>) -> Lowered {
    let (members, ty) = (call.arguments.clone(), call.result);
    let count = match *ty.kind() {
        TypeKind::Struct { fields, .. } => fields.len() as u64,
        TypeKind::Array { length, .. } => length,
        TypeKind::Vector { length, .. } => length.into(),
        _ => return Err(Refusal::Mismatch),
    };
    require(members.len() as u64 == count && (0..).zip(&members).all(|(at, &it)| ty.member(at) == Some(call.ty(it))))?;
    Ok(call.compose(ty, &members))
}
