//! Lowers calls of intrinsics, and makes every other direct call fit its callee.

use pointee_ir::{Body, Flags, Header, Op, Rewrite, Type, TypeKind, Value, Values};

use crate::emitter::Emitter;
use crate::intrinsics::{self, Intrinsics};
use crate::memory::interface;
use crate::refusal::Refusal;
use crate::traps;
use crate::work::{Lowered, Unit, Work};

pub(crate) fn is_legal(unit: &Unit<'_>, body: &Body, call: Value) -> bool {
    // The callee of an indirect call may turn out to be a function, once constants are resolved.
    let Some(name) = body.callee(call) else { return false };
    let fits = |header: &Header| {
        let arguments = body.operands(call)[1..].iter().map(|&argument| body.ty(argument));
        header.signature().is_some_and(|(result, parameters)| {
            let parameters = parameters.iter().map(|&ty| interface::parameter_type(&unit.types, header, ty));
            result == body.ty(call) && parameters.eq(arguments)
        })
    };
    !intrinsics::is_lowered(unit.db, name) && unit.header(name).is_none_or(fits)
}

pub(crate) fn run(work: &mut Work<'_>) {
    let (mut intrinsics, mut after_calls) = (Intrinsics::default(), None);
    let is_wanted = |body: &Body, value| matches!(body.op(value), Op::Call | Op::Unreachable);
    work.rewrite_where(is_wanted, |e, value| match e.op(value) {
        Op::Call => {
            let Some(name) = e.body().callee(value) else { return Ok(Rewrite::Keep) };
            if intrinsics::is_lowered(e.unit.db, name) {
                return intrinsics.lower(e, name, value);
            }
            if is_legal(e.unit, &e.body(), value) {
                return Ok(Rewrite::Keep);
            }
            e.unit.header(name).map_or(Ok(Rewrite::Keep), |callee| adapt(e, value, callee))
        }
        Op::Unreachable => {
            let after_calls = after_calls.get_or_insert_with(|| traps::following_a_call(&e.unit.source.body));
            Ok(if after_calls.contains(&value) { traps::leave(e) } else { Rewrite::Keep })
        }
        _ => Ok(Rewrite::Keep),
    });
}

/// Passes what a machine would in its registers: surplus arguments are ignored, and missing ones are zero.
fn adapt(e: &Emitter, call: Value, callee: &Header) -> Lowered {
    let (name, ty, operands) = (callee.name, e.ty(call), e.operands(call));
    let Some((result, parameters)) = callee.signature() else {
        return Err(Refusal::unsupported(format!("`@{name}` is called, but is not a function"), "call a function"));
    };
    let is_variadic = matches!(callee.ty.kind(), TypeKind::Function { variadic: true, .. });
    if is_variadic && !callee.is_defined && operands.len() > 1 + parameters.len() {
        let message = format!("SPIR-V cannot pass variable arguments to `@{name}`");
        return Err(Refusal::unsupported(message, "give the function a fixed list of parameters"));
    }
    let is_for_intrinsics = |ty: &Type| matches!(ty.kind(), TypeKind::Metadata | TypeKind::Token | TypeKind::X86Amx);
    if let Some(ty) = callee.ty.children().find(is_for_intrinsics) {
        return Err(Refusal::unsupported(format!("`@{name}` takes or returns `{ty}`"), "give it ordinary types"));
    }
    let mut adapted: Values = operands[..1].into();
    for (index, &parameter) in parameters.iter().enumerate() {
        let given = operands.get(index + 1).copied().unwrap_or_else(|| e.zero(parameter));
        adapted.push(interface::argument(e, callee, parameter, given));
    }
    let returned = e.push_with(Op::Call, result, e.flags(call) - Flags::FAST, &adapted);
    Ok(match ty {
        _ if ty == Type::VOID => Rewrite::Remove,
        _ if result == Type::VOID => Rewrite::Replace(e.zero(ty)),
        _ => Rewrite::Replace(e.reinterpret(returned, ty)),
    })
}
