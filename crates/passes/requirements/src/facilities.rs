//! What code needs of a device beyond capabilities: groups, scopes and memory orders.

use pointee_select::is_atomic;
use pointee_target::{Facility, Order, Synchronizer};
use spirv::grammar::OperandKind;
use spirv::{BuiltIn, Op, Scope};

use crate::rules::{View, number};

/// An operand that is no constant needs nothing.
pub(crate) fn of_instruction<'a>(view: &'a View<'_>) -> impl Iterator<Item = Facility> + 'a {
    let kind = if is_atomic(view.opcode) { Synchronizer::Atomic } else { Synchronizer::Fence };
    view.operands.iter().enumerate().filter_map(move |(index, operand)| {
        let word = || number(view.fragment, view.instruction.id(operand.at)?);
        let is_for_memory = || view.operands.get(index + 1).is_some_and(|it| it.kind == OperandKind::IdMemorySemantics);
        match operand.kind {
            OperandKind::IdMemorySemantics => Some(Facility::Order(kind, Order::of(word()?))),
            OperandKind::IdScope if is_for_memory() => Some(Facility::Scope(kind, Scope(word()?))),
            OperandKind::IdScope if word()? == Scope::Subgroup.0 => Some(Facility::SubGroups),
            OperandKind::IdScope => is_collective(view.opcode).then_some(Facility::WorkGroupFunctions),
            _ => None,
        }
    })
}

fn is_collective(opcode: Op) -> bool {
    (Op::GroupAll..=Op::GroupSMax).contains(&opcode) || (Op::GroupIMulKHR..=Op::GroupLogicalXorKHR).contains(&opcode)
}

pub(crate) fn of_builtin(builtin: BuiltIn) -> Option<Facility> {
    (BuiltIn::SubgroupSize..=BuiltIn::SubgroupLocalInvocationId).contains(&builtin).then_some(Facility::SubGroups)
}
