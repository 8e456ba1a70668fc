//! Lowers calls of intrinsics, and makes every other direct call fit its callee.

use pointee_ir::{
    Align, Annotation, AttributeFlags, Body, Cast, Code, Flags, Header, Op, ParameterAttributes, Place, Rewrite, Type,
    TypeKind, Value, Values,
};

use crate::emitter::{Emitter, leave};
use crate::intrinsics::{self, Intrinsics};
use crate::memory::interface;
use crate::needs::Needs;
use crate::refusal::Refusal;
use crate::unit::Unit;
use crate::work::{Lowered, Work};

pub(crate) const MISMATCH: Code =
    Code::warning("call-mismatch", "A direct call whose arguments or result differ from those of its callee.");

pub(crate) fn is_legal(unit: &Unit<'_>, body: &Body, call: Value) -> bool {
    // The callee of an indirect call may turn out to be a function, once constants are resolved.
    let Some(name) = body.callee(call) else { return false };
    let fits = |header: &Header| {
        let arguments = body.operands(call)[1..].iter().map(|&argument| body.ty(argument));
        header.signature().is_some_and(|(result, parameters)| {
            let parameters = parameters.iter().map(|&ty| interface::parameter_type(&unit.types, header, ty));
            result == body.ty(call) && parameters.eq(arguments)
        }) && !has_own_copies(body, call, header)
    };
    !intrinsics::is_lowered(unit.view, name) && unit.header(name).is_none_or(|it| fits(it) && !loses_type(unit, it))
}

/// Whether legalisation would change the type of an intrinsic of ESIMD, which the driver knows by its name.
fn loses_type(unit: &Unit<'_>, callee: &Header) -> bool {
    intrinsics::is_intrinsic(callee.name)
        && unit.types.needs(callee.ty).intersects(Needs::VECTORS | Needs::INTEGERS)
        && callee.attributes.string("VCFunction").is_some()
}

/// Whether the call passes `byval` what the callee does not take so, which no driver then copies.
fn has_own_copies(body: &Body, call: Value, callee: &Header) -> bool {
    body.annotations(call).any(|annotation| match *annotation {
        Annotation::Argument(index, attributes) => own_copy(callee, index as usize, attributes).is_some(),
        _ => false,
    })
}

fn own_copy(callee: &Header, index: usize, argument: ParameterAttributes) -> Option<Type> {
    let is_by_value = |attributes: &ParameterAttributes| attributes.flags.contains(AttributeFlags::BYVAL);
    argument.pointee.filter(|_| is_by_value(&argument) && !callee.parameters.get(index).is_some_and(is_by_value))
}

pub(crate) fn run(work: &mut Work<'_>) {
    let mut intrinsics = Intrinsics::default();
    let is_wanted = |body: &Body, value| matches!(body.op(value), Op::Call | Op::Unreachable);
    work.rewrite_where(is_wanted, |e, value| match e.op(value) {
        Op::Call => {
            let Some(name) = e.body().callee(value) else { return Ok(Rewrite::Keep) };
            if intrinsics::is_lowered(e.unit.view, name) {
                return intrinsics.lower(e, name, value);
            }
            if is_legal(e.unit, &e.body(), value) {
                return Ok(Rewrite::Keep);
            }
            e.unit.header(name).map_or(Ok(Rewrite::Keep), |callee| adapt(e, value, callee))
        }
        Op::Unreachable if e.unit.source.after_calls.contains(&value) => Ok(leave(e)),
        _ => Ok(Rewrite::Keep),
    });
    if intrinsics.has_trapped {
        work.definition.body.keep_reachable_blocks();
    }
}

/// Passes what a machine would in its registers: surplus arguments are ignored, and missing ones are zero.
fn adapt(e: &Emitter, call: Value, callee: &Header) -> Lowered {
    let (name, ty, operands) = (callee.name, e.ty(call), e.operands(call));
    let Some((result, parameters)) = callee.signature() else {
        return Err(Refusal::unsupported(format!("`@{name}` is called, but is not a function"), "call a function"));
    };
    if loses_type(e.unit, callee) {
        let help = "name SPV_INTEL_vector_compute, and pass vectors of integers in place of those of pointers";
        return Err(Refusal::unsupported(format!("the target has no type like that of `@{name}`"), help));
    }
    let is_variadic = matches!(callee.ty.kind(), TypeKind::Function { variadic: true, .. });
    if is_variadic && !callee.is_defined && operands.len() > 1 + parameters.len() {
        let message = format!("SPIR-V cannot pass variable arguments to the import `@{name}`");
        return Err(Refusal::unsupported(
            message,
            "define the function in this module, or give it a fixed list of parameters",
        ));
    }
    let passed = Vec::from_iter(operands[1..].iter().map(|&argument| e.ty(argument)));
    if passed != parameters || ![result, Type::VOID].contains(&ty) {
        let called = Type::function(ty, &passed);
        let message = format!("`@{name}` has the type `{}`, and is called as `{called}`", callee.ty);
        let help = "declare it as it is defined; until then, what is missing is zero and what differs is reinterpreted";
        let place = Place::Value(e.unit.source.header.name, e.body()[call].origin);
        e.unit.warnings.borrow_mut().push((place, Refusal::new(&MISMATCH, message, help)));
    }
    let mut adapted: Values = operands[..1].into();
    for (index, &parameter) in parameters.iter().enumerate() {
        let given = operands.get(index + 1).copied().unwrap_or_else(|| e.zero(parameter));
        let attributes = e.body().argument_attributes(call, index);
        let given = own_copy(callee, index, attributes).map_or(given, |ty| copy_of(e, given, ty, attributes.align));
        adapted.push(interface::argument(e, callee, parameter, extended(e, given, attributes, parameter)));
    }
    let returned = e.push_with(Op::Call, result, e.flags(call) - Flags::FAST, &adapted);
    Ok(match ty {
        _ if ty == Type::VOID => Rewrite::Remove,
        _ if result == Type::VOID => Rewrite::Replace(e.zero(ty)),
        _ => Rewrite::Replace(e.reinterpret(extended(e, returned, callee.result, ty), ty)),
    })
}

/// A `signext` integer that is received as the wider `ty`. Any other is left to be filled with zeros.
fn extended(e: &Emitter, value: Value, attributes: ParameterAttributes, ty: Type) -> Value {
    let has_sign = attributes.flags.contains(AttributeFlags::SIGNEXT) && e.ty(value).is_int() && ty.is_int();
    if has_sign { e.resize(Cast::SExt, value, ty) } else { value }
}

fn copy_of(e: &Emitter, pointer: Value, ty: Type, align: Align) -> Value {
    if !e.ty(pointer).is_pointer() || !ty.is_sized() {
        return pointer;
    }
    let slot = e.alloca(ty, e.types().align(ty, align));
    intrinsics::memory::copy(e, slot, pointer, e.int(Type::I64, e.types().size(ty)), Align::new(1), Flags::empty());
    slot
}
