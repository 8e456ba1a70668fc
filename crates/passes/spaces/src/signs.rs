//! The signs that space 0 means more than private memory. Every module is searched for them, and most have none.

use pointee_ir::{AttributeFlags, Body, Cast, Definition, DefinitionKind, Header, Op, Space, Type, Value};
use pointee_pass::View;

use crate::policy::Policy;

/// Whether the item is LLVM's own, and never reaches the output.
pub(crate) fn is_left_alone(view: View<'_>, header: &Header) -> bool {
    let is_import = || header.signature().is_some() && !pointee_legalize::is_lowered(view, header.name);
    header.name.as_str().starts_with("llvm.") && !is_import()
        || header.section.is_some_and(|name| name.as_str() == "llvm.metadata")
}

/// Whether a variable, or the parameter of a kernel, cannot stay in this space.
pub(crate) fn becomes_global(space: Space) -> bool {
    matches!(space, Space::PRIVATE | Space::GENERIC)
}

pub(crate) fn has_signs(view: View<'_>, Definition { header, body }: &Definition) -> bool {
    let policy = Policy::of(view);
    let is_moved = header.kind == DefinitionKind::Variable && becomes_global(header.space);
    let is_function_table = || body.initializer.is_some_and(|value| is_flat_symbol(body, value));
    (is_moved
        || header.is_kernel && takes_flat_pointers(policy, header)
        || is_function_table()
        || body.values().any(|value| is_sign(policy, body, value))
        || !policy.knows_private && takes_pointers_from_the_host(body))
        && !is_left_alone(view, header)
}

fn takes_flat_pointers(policy: Policy, kernel: &Header) -> bool {
    kernel.ty.children().skip(1).zip(&kernel.parameters).any(|(ty, attributes)| {
        let is_by_value = attributes.flags.intersects(AttributeFlags::BYVAL | AttributeFlags::BYREF);
        match attributes.pointee.filter(|_| is_by_value).unwrap_or(ty) {
            ty if ty.is_pointer() && !is_by_value => ty.space().is_some_and(becomes_global),
            ty => ty.has_pointers() && !policy.knows_private,
        }
    })
}

fn is_flat(ty: Type) -> bool {
    ty.scalar().space() == Some(Space::PRIVATE)
}

fn is_flat_symbol(body: &Body, value: Value) -> bool {
    matches!(body.op(value), Op::Global(_)) && body.ty(value).space().is_some_and(becomes_global)
}

#[inline]
fn is_sign(policy: Policy, body: &Body, value: Value) -> bool {
    let names_symbol = |operands: &[Value]| operands.iter().any(|&operand| is_flat_symbol(body, operand));
    match body.op(value) {
        Op::Call => body.callee(value).is_none() || names_symbol(&body.operands(value)[1..]),
        Op::Cast(Cast::AddrSpace) if is_flat(body.ty(value)) => {
            !policy.knows_private
                || !matches!(
                    body.ty(before_generic(body, value)).scalar().space(),
                    Some(Space::PRIVATE | Space::GENERIC)
                )
        }
        Op::Cast(Cast::AddrSpace | Cast::PtrToInt | Cast::PtrToAddr) | Op::Store(_) | Op::Return => {
            names_symbol(body.operands(value))
        }
        Op::Aggregate | Op::InsertValue | Op::Select | Op::Phi => {
            body.ty(value).has_pointers() && names_symbol(body.operands(value))
        }
        _ => false,
    }
}

/// Whether a pointer of space 0 is read from a buffer, or made of an integer where no such pointer became one.
fn takes_pointers_from_the_host(body: &Body) -> bool {
    let operand = |value| body.ty(body.operands(value)[0]);
    let (mut from_integer, mut to_integer) = (false, false);
    for value in body.instructions() {
        match body.op(value) {
            Op::Load(_) if is_flat(body.ty(value)) && operand(value).space() == Some(Space::GLOBAL) => return true,
            Op::Cast(Cast::IntToPtr) => from_integer |= is_flat(body.ty(value)),
            Op::Cast(Cast::PtrToInt) => to_integer |= is_flat(operand(value)),
            _ => {}
        }
    }
    from_integer && !to_integer
}

/// The operand of a cast between spaces, or what that was before it became generic.
pub(crate) fn before_generic(body: &Body, cast: Value) -> Value {
    let operand = body.operands(cast)[0];
    let is_generic = body.ty(operand).scalar().space() == Some(Space::GENERIC);
    if is_generic && body.op(operand) == Op::Cast(Cast::AddrSpace) { body.operands(operand)[0] } else { operand }
}
