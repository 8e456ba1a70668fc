//! Intrinsics that tell the optimiser something, or ask what it knows.

use pointee_ir::{Op, Rewrite, Type, Value};

use super::Call;
use crate::emitter::{Emitter, is_data};
use crate::work::Lowered;

const EXTENSION: &str = "SPV_KHR_expect_assume";

pub(super) fn assume(e: &Emitter, call: &Call) -> Lowered {
    if e.unit.prefers(EXTENSION) {
        e.push(Op::Spirv(spirv::Op::AssumeTrueKHR), Type::VOID, &call.arguments);
    }
    Ok(Rewrite::Remove)
}

pub(super) fn expect(e: &Emitter, call: &Call) -> Value {
    let is_kept = e.types().needs(call.ty).is_empty() && e.unit.prefers(EXTENSION);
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
