//! SPIR-V has no trap, so a function that traps returns; [`callers`](crate::callers) has seen to those that call it. An
//! `unreachable` after a call returns too, or a driver might drop that path with the check that leads to it.

use pointee_ir::{Body, Op, Symbol, Value};
use rustc_hash::FxHashSet;

use crate::intrinsics;

/// Each `unreachable` that follows a trap or a call of a function.
pub(crate) fn following_a_call(body: &Body) -> FxHashSet<Value> {
    let may_trap = |name: Symbol| {
        !intrinsics::is_intrinsic(name) || intrinsics::is_trap(name) || name.as_str() == "llvm.debugtrap"
    };
    following(body, |call| body.callee(call).is_none_or(may_trap))
}

/// Each `unreachable` that follows such a call, with only unconditional branches between.
pub(crate) fn following(body: &Body, is_wanted: impl Fn(Value) -> bool) -> FxHashSet<Value> {
    let is_unreachable = |value: &Value| matches!(body.op(*value), Op::Unreachable);
    if !body.layout.iter().any(|&block| body[block].instructions.last().is_some_and(is_unreachable)) {
        return FxHashSet::default();
    }
    let may_trap = |&value: &Value| body.op(value) == Op::Call && is_wanted(value);
    let mut pending = body.layout.clone();
    pending.retain(|&block| body[block].instructions.iter().any(may_trap));
    let mut terminators = FxHashSet::default();
    while let Some(block) = pending.pop() {
        let is_new = body[block].instructions.last().is_some_and(|&last| terminators.insert(last));
        if is_new && body.successors(block).count() == 1 {
            pending.extend(body.successors(block));
        }
    }
    terminators.retain(is_unreachable);
    terminators
}
