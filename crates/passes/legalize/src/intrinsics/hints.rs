//! Intrinsics that tell the optimiser something, or ask what it knows.

use pointee_ir::{Body, Flags, Op, Rewrite, Symbol, Type, Value};
use pointee_target::extensions::KHR_EXPECT_ASSUME;

use super::Call;
use crate::emitter::{Emitter, is_data};
use crate::types::Types;
use crate::work::Lowered;

pub(super) fn assume(e: &Emitter, call: &Call) -> Lowered {
    if e.unit.view.target().takes_hints_of(&KHR_EXPECT_ASSUME) {
        e.push(Op::Spirv(spirv::Op::AssumeTrueKHR), Type::VOID, &call.arguments);
    }
    Ok(Rewrite::Remove)
}

pub(super) fn expect(e: &Emitter, call: &Call) -> Value {
    let is_kept = e.types().needs(call.ty).is_empty() && e.unit.view.target().takes_hints_of(&KHR_EXPECT_ASSUME);
    if is_kept { e.push(Op::Spirv(spirv::Op::ExpectKHR), call.ty, &call.arguments) } else { call[0] }
}

pub(super) fn is_constant(e: &Emitter, call: &Call) -> Value {
    e.int(call.ty, is_data(e.op(call[0])).into())
}

/// The answer for an unknown object, which LLVM allows for any.
pub(super) fn object_size(e: &Emitter, call: &Call) -> Value {
    let wants_minimum = call.immediate(e, 1) != 0;
    e.pattern(call.ty, |_| !wants_minimum)
}

/// Whether every lifetime marker of a function names a variable directly, so that none need be dropped. Dropping only
/// some could leave a variable dead where it is used.
pub(crate) fn has_whole_lifetimes(types: &Types<'_>, body: &Body) -> bool {
    let marks = |name: Symbol| name.as_str().starts_with("llvm.lifetime.");
    let is_marker = |&value: &Value| body.callee(value).is_some_and(marks);
    !body.symbols().any(marks)
        || body.instructions().filter(is_marker).all(|marker| match body.operands(marker) {
            [_, size @ .., pointer] => match body.op(*pointer) {
                Op::Alloca { ty, .. } if body.operands(*pointer).is_empty() => {
                    size.iter().all(|&size| body.as_int(size).is_some_and(|size| size >= types.size(ty)))
                }
                _ => false,
            },
            _ => false,
        })
}

pub(super) fn mark_lifetime(e: &Emitter, op: spirv::Op, call: &Call) {
    let (pointer, whole) = (call[call.arguments.len() - 1], e.builder().literal(0));
    e.push_with(Op::Spirv(op), Type::VOID, Flags::ANY_POINTEE, &[pointer, whole]);
}
