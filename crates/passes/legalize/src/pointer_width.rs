//! Finds code that shows the size of a pointer, in a module whose triple and data layout disagree on it.
//!
//! The output must have the triple's pointers, and the front end computed with the layout's. Code that neither keeps a
//! pointer in memory nor makes an integer of one means the same with both.

use pointee_ir::{Body, Cast, Definition, DefinitionKind, Diagnostic, Op, Place, PointerWidth, Type, Value};

use crate::refusal::Refusal;

pub(crate) fn first_dependence(Definition { header, body }: &Definition) -> Option<Diagnostic> {
    let pointees = header.parameters.iter().filter_map(|parameter| parameter.pointee);
    let from_host = header.ty.children().filter(|ty| header.is_kernel && ty.is_aggregate());
    let held = (header.kind == DefinitionKind::Variable).then_some(header.ty);
    let is_in_header = pointees.chain(from_host).chain(held).any(has_width)
        || body.initializer.is_some_and(|initializer| depends(body, initializer));
    let place = match is_in_header {
        true => Place::Definition(header.name),
        false => Place::Value(header.name, body[body.instructions().find(|&value| depends(body, value))?].origin),
    };
    let message = "this depends on the size of a pointer, on which the triple and the data layout disagree";
    Some(Refusal::unsupported(message, "compile the source for the target that the triple names").at(place))
}

/// Whether a type holds a pointer, or a handle, which is as large.
fn has_width(ty: Type) -> bool {
    ty.has_pointers() || ty.layout(PointerWidth::Bits32) != ty.layout(PointerWidth::Bits64)
}

fn depends(body: &Body, value: Value) -> bool {
    let (ty, operands) = (body.ty(value), body.operands(value));
    let is_own = match body.op(value) {
        Op::Alloca { ty, .. } | Op::Gep(ty) => has_width(ty),
        Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) => has_width(ty),
        Op::Store(_) => has_width(body.ty(operands[0])),
        Op::Cast(Cast::PtrToInt | Cast::PtrToAddr | Cast::IntToPtr) => true,
        // Masked accesses move vectors of pointers through memory.
        Op::Call => operands.iter().map(|&it| body.ty(it)).chain([ty]).any(|ty| ty.lanes().is_some() && has_width(ty)),
        _ => false,
    };
    is_own || operands.iter().any(|&operand| body.is_constant(operand) && depends(body, operand))
}
