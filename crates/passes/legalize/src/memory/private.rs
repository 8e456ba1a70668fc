//! Moves the uses of variables in the private address space, which OpenCL has only within functions, to the global one.
//!
//! That needs every use of the address to work in any space. Where one does not, a function gets its own copy of a
//! constant, whose address must not outlive the call. Any other variable is refused.

use pointee_ir::{Align, Body, Cast, DefinitionKind, Flags, Header, Op, Rewrite, Space, Symbol, Type, Value};
use rustc_hash::FxHashMap;

use super::outliving;
use crate::emitter::Emitter;
use crate::intrinsics::{is_intrinsic, memory::copy};
use crate::refusal::Refusal;
use crate::work::{Unit, Work};

pub(crate) fn is_private_variable(header: &Header) -> bool {
    header.kind == DefinitionKind::Variable && header.space == Space::PRIVATE
}

pub(crate) fn escape(name: Symbol) -> Refusal {
    let message = format!("`@{name}` is in the private address space, and its address is passed on or stored");
    Refusal::unsupported(message, "put the variable in `addrspace(1)`")
}

pub(crate) fn run(work: &mut Work<'_>) {
    let (variables, escapes) = trace(&work.unit, &work.definition.body);
    let global = Type::pointer(Space::GLOBAL);
    let copies = make_copies(work, escapes);
    if !copies.is_empty() && !work.definition.header.is_kernel {
        let copied = variables.iter().map(|(&value, variable)| (value, variable.name));
        let copied = copied.filter(|(_, name)| copies.contains_key(name));
        if let Some((user, name)) = outliving::find(&work.definition.body, copied) {
            return work.refuse(user, escape(name));
        }
    }
    work.rewrite(|e, value| {
        for (at, operand) in e.operands(value).into_iter().enumerate() {
            match (variables.get(&operand).map(|variable| copies.get(&variable.name)), e.op(operand)) {
                (Some(Some(&slot)), Op::Global(_)) => e.builder().operands_mut(value)[at] = slot,
                (Some(None), _) => e.builder()[operand].ty = global,
                _ => {}
            }
        }
        if variables.get(&value).is_some_and(|variable| !copies.contains_key(&variable.name)) {
            e.builder()[value].ty = global;
        }
        Ok(match e.op(value) {
            Op::Cast(Cast::AddrSpace) if e.ty(value).is_pointer() => {
                Rewrite::Replace(e.cast_space(e.operands(value)[0], e.ty(value)))
            }
            _ => Rewrite::Keep,
        })
    });
}

type Escapes<'a> = Vec<(Value, &'a Header)>;

/// The function's own copy of each constant whose address must be private.
fn make_copies(work: &mut Work<'_>, escapes: Escapes<'_>) -> FxHashMap<Symbol, Value> {
    let mut copies = FxHashMap::default();
    for (user, variable) in escapes {
        if variable.is_constant && variable.ty.is_sized() {
            copies.entry(variable.name).or_insert_with(|| work.prepend(user, |e| copy_of(e, variable)));
        } else {
            work.refuse(user, escape(variable.name));
        }
    }
    copies
}

fn copy_of(e: &Emitter, variable: &Header) -> Value {
    let slot = e.alloca(variable.ty, e.types().variable_align(variable.ty, variable.align));
    let size = e.int(Type::I64, e.types().size(variable.ty));
    let original = e.constant(Op::Global(variable.name), Type::pointer(Space::GLOBAL), &[]);
    copy(e, slot, original, size, Align::new(1), Flags::empty());
    slot
}

/// The variable that each address points into, and the instructions that need such an address to be private.
fn trace<'a>(unit: &Unit<'a>, body: &Body) -> (FxHashMap<Value, &'a Header>, Escapes<'a>) {
    let mut variables = FxHashMap::default();
    for value in body.values() {
        if let Op::Global(name) = body.op(value) {
            variables.extend(unit.header(name).filter(|it| is_private_variable(it)).map(|header| (value, header)));
        }
    }
    let steps = |value| matches!(body.op(value), Op::Gep(_) | Op::Cast(Cast::Bitcast)) && body.ty(value).is_pointer();
    for value in body.instructions().filter(|&value| steps(value)) {
        variables.extend(variables.get(&body.operands(value)[0]).copied().map(|variable| (value, variable)));
    }
    let mut escapes = Vec::new();
    for value in body.instructions().filter(|&value| !steps(value)) {
        let operands = body.operands(value).iter().enumerate().filter(|&(at, _)| !takes_any_space(body, value, at));
        escapes.extend(operands.filter_map(|(_, operand)| Some((value, *variables.get(operand)?))));
    }
    (variables, escapes)
}

fn takes_any_space(body: &Body, value: Value, operand: usize) -> bool {
    match body.op(value) {
        Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) => operand == 0,
        Op::Store(_) => operand == 1,
        Op::Cast(Cast::AddrSpace) => true,
        Op::Call => body.callee(value).is_some_and(is_intrinsic) && !body.ty(value).has_pointers(),
        _ => false,
    }
}
