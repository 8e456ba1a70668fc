//! Finds the steps that a definition needs. Most instructions need none, so this is the hot path of the pass.

use pointee_ir::{Body, Cast, Definition, DefinitionKind, Op, Space, Symbol, Value};

use crate::constants::is_expression;
use crate::emitter::is_data;
use crate::needs::Needs;
use crate::unit::Unit;
use crate::{calls, hints, integers, intrinsics, memory, retype, simple};

pub(crate) fn definition(unit: &Unit<'_>, Definition { header, body }: &Definition) -> Needs {
    let mut needs = Needs::INTERFACE.only_if(!memory::interface::is_legal(&unit.types, header));
    for pointee in header.parameters.iter().filter_map(|parameter| parameter.pointee) {
        needs |= unit.types.needs(pointee) & Needs::BFLOAT;
    }
    if header.kind == DefinitionKind::Variable {
        needs |= unit.types.needs(header.ty) & Needs::BFLOAT;
        let has_addresses = body.initializer.is_some_and(|initializer| !constant(unit, body, initializer).is_empty());
        return needs | Needs::CONSTANTS.only_if(has_addresses);
    }
    needs |= unit.types.needs(header.ty) | Needs::HINTS.only_if(hints::are_present(unit, body));
    for (position, &block) in body.layout.iter().enumerate() {
        for &value in &body[block].instructions {
            needs |= instruction(unit, body, value);
            needs |= Needs::ALLOCAS.only_if(position > 0 && matches!(body.op(value), Op::Alloca { .. }));
        }
    }
    needs
}

/// What the instructions that a step built need in their turn.
pub(crate) fn values_from(unit: &Unit<'_>, body: &Body, first: usize) -> Needs {
    let built = (first..body.value_count()).map(Value::new).filter(|&value| !body.is_constant(value));
    built.fold(Needs::empty(), |needs, value| needs | instruction(unit, body, value))
}

#[inline]
fn instruction(unit: &Unit<'_>, body: &Body, value: Value) -> Needs {
    let (types, node, operands) = (&unit.types, &body[value], body.operands(value));
    let mut needs = types.needs(node.ty);
    for &operand in operands {
        if body.is_constant(operand) {
            needs |= constant(unit, body, operand);
        }
    }
    let accessed = |ty, align| Needs::MEMORY.only_if(!types.is_accessed_whole(ty) || types.must_state(align));
    let in_memory = |ty| {
        let needs = types.needs(ty) & (Needs::REFUSAL | Needs::BFLOAT);
        needs | Needs::MEMORY.only_if(!needs.contains(Needs::REFUSAL) && types.stored(ty) != ty)
    };
    needs
        | match node.op {
            Op::Load(access) | Op::Store(access) if access.ordering.is_some() => Needs::ATOMICS,
            Op::AtomicRmw(..) | Op::CmpXchg(..) | Op::Fence(..) => Needs::ATOMICS,
            Op::Load(access) => accessed(node.ty, access.align),
            Op::Store(access) => accessed(body.ty(operands[0]), access.align),
            Op::Gep(ty) => in_memory(ty) | Needs::MEMORY.only_if(!memory::has_legal_indices(types, body, value)),
            Op::Alloca { ty, align } => {
                in_memory(ty)
                    | Needs::MEMORY.only_if(types.must_state(align))
                    | Needs::ALLOCAS.only_if(!operands.is_empty() || node.ty.space() != Some(Space::PRIVATE))
            }
            Op::Call => Needs::CALLS.only_if(!calls::is_legal(unit, body, value)),
            Op::Unreachable => Needs::CALLS,
            Op::Freeze => Needs::FREEZE,
            Op::Foreign(_) => Needs::REFUSAL,
            Op::Cast(Cast::Bitcast) if retype::is_split_bitcast(types, body, value) => Needs::VECTORS,
            _ => {
                Needs::WIDE_ARITHMETIC.only_if(integers::long::applies_to(body, value))
                    | Needs::SIMPLE.only_if(!simple::is_legal(body, value))
            }
        }
}

#[inline(always)]
fn constant(unit: &Unit<'_>, body: &Body, value: Value) -> Needs {
    match body.op(value) {
        Op::Int(_) | Op::Float(_) => unit.types.needs(body.ty(value)),
        _ => rare_constant(unit, body, value),
    }
}

fn rare_constant(unit: &Unit<'_>, body: &Body, value: Value) -> Needs {
    let needs = unit.types.needs(body.ty(value));
    match body.op(value) {
        Op::Global(name) => symbol(unit, name),
        Op::Aggregate => needs | Needs::CONSTANTS.only_if(!holds_only_data(body, value)),
        Op::Foreign(_) => Needs::REFUSAL,
        op => needs | Needs::CONSTANTS.only_if(is_expression(op)),
    }
}

fn holds_only_data(body: &Body, constant: Value) -> bool {
    is_data(body.op(constant)) && body.operands(constant).iter().all(|&member| holds_only_data(body, member))
}

fn symbol(unit: &Unit<'_>, name: Symbol) -> Needs {
    if intrinsics::is_intrinsic(name) {
        return Needs::empty();
    }
    let is_alias = unit.header(name).is_some_and(|header| header.kind == DefinitionKind::Alias);
    (Needs::CONSTANTS | Needs::CALLS).only_if(is_alias)
}
