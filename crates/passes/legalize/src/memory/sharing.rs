//! Tells whether other work-items can reach the place of an atomic access.
//!
//! The address space alone does not: front ends that know only one space cast a buffer to space 0.

use pointee_ir::{AttributeFlags, Body, Cast, Definition, Flags, Op, Space, Type, Value};

use crate::emitter::Emitter;

/// How many steps of address arithmetic are repeated, so that many accesses on one long chain stay linear.
const MAX_STEPS: usize = 16;

/// The values of a function that can only point into its own variables.
pub(crate) struct Stack(Vec<bool>);

impl Stack {
    pub(crate) fn of(Definition { header, body }: &Definition) -> Self {
        let mut is_own = vec![false; body.value_count()];
        for (at, parameter) in header.parameters.iter().enumerate() {
            is_own[at] = parameter.flags.contains(AttributeFlags::BYVAL);
        }
        let mut derived = Vec::new();
        for value in body.instructions() {
            let sources = sources(body, value).filter(|&it| !matches!(body.op(it), Op::Null | Op::Undef | Op::Poison));
            let before = derived.len();
            derived.extend(sources.map(|source| (source, value)));
            is_own[value.index()] = derived.len() > before || matches!(body.op(value), Op::Alloca { .. });
        }
        derived.sort_unstable();
        let mut pending: Vec<Value> =
            derived.iter().filter(|edge| !is_own[edge.0.index()]).map(|edge| edge.1).collect();
        while let Some(value) = pending.pop() {
            if std::mem::take(&mut is_own[value.index()]) {
                let from = derived.partition_point(|edge| edge.0 < value);
                pending.extend(derived[from..].iter().take_while(|edge| edge.0 == value).map(|edge| edge.1));
            }
        }
        Self(is_own)
    }

    pub(crate) fn holds(&self, pointer: Value) -> bool {
        self.0.get(pointer.index()) == Some(&true)
    }
}

/// The pointers that a pointer is made from.
fn sources(body: &Body, value: Value) -> impl Iterator<Item = Value> {
    let derives =
        matches!(body.op(value), Op::Gep(_) | Op::Cast(Cast::Bitcast | Cast::AddrSpace) | Op::Phi | Op::Select);
    let operands = if derives && body.ty(value).is_pointer() { body.operands(value) } else { &[] };
    operands.iter().copied().filter(|&operand| body.ty(operand).is_pointer())
}

/// The same address in a space that has atomics: the one that it was cast from, or else the generic one.
pub(crate) fn shared(e: &Emitter, pointer: Value) -> Value {
    if e.ty(pointer).space() != Some(Space::PRIVATE) {
        return pointer;
    }
    before_cast(e, pointer, MAX_STEPS).unwrap_or_else(|| e.cast_space(pointer, Type::pointer(Space::GENERIC)))
}

fn before_cast(e: &Emitter, pointer: Value, steps: usize) -> Option<Value> {
    if e.ty(pointer).space() != Some(Space::PRIVATE) {
        return Some(pointer);
    }
    let (op, mut operands) = (e.op(pointer), e.operands(pointer));
    if !matches!(op, Op::Gep(_) | Op::Cast(Cast::Bitcast | Cast::AddrSpace)) || !e.ty(operands[0]).is_pointer() {
        return None;
    }
    operands[0] = before_cast(e, operands[0], steps.checked_sub(1)?)?;
    let Op::Gep(_) = op else { return Some(operands[0]) };
    Some(e.push_with(op, e.ty(operands[0]), e.flags(pointer) & (Flags::INBOUNDS | Flags::NUSW | Flags::NUW), &operands))
}
