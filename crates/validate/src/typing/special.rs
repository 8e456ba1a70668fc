//! Rules that fit no signature: phis, selects, bitcasts, levels of detail, scopes and memory semantics.

use spirv::grammar::OperandKind;
use spirv::{MemorySemantics, Op, Scope};

use super::expect;
use crate::fault::{Checked, TYPE, require};
use crate::module::Instruction;
use crate::ty::Ty;

const ORDERINGS: MemorySemantics = MemorySemantics::ACQUIRE
    .union(MemorySemantics::RELEASE)
    .union(MemorySemantics::ACQUIRE_RELEASE)
    .union(MemorySemantics::SEQUENTIALLY_CONSISTENT);

pub(super) fn phi(phi: Instruction<'_>) -> Checked {
    let ty = phi.result_type()?;
    phi.inputs().step_by(2).try_for_each(|value| expect(phi, value, ty, "the phi"))
}

pub(super) fn select(select: Instruction<'_>) -> Checked {
    let (result, condition) = (select.result_type()?, select.input_type(0)?);
    let fits = !condition.has_lanes() || condition.lanes() == result.lanes();
    require!(select, TYPE, fits, "a condition of the type {condition} cannot select {result}");
    Ok(())
}

pub(super) fn bitcast(cast: Instruction<'_>) -> Checked {
    let (from, to) = (cast.input_type(0)?, cast.result_type()?);
    let bits = |ty: Ty<'_>| ty.lanes().map(|lanes| u128::from(lanes) * u128::from(ty.width()));
    let (fits, rule) = match (from.scalar().storage(), to.scalar().storage()) {
        (Some(source), Some(target)) => (source == target, "the storage classes differ"),
        (None, None) => (bits(from) == bits(to), "the sizes differ"),
        _ => ([from, to].iter().any(|ty| ty.scalar().is(Op::TypeInt)), "a pointer converts only to and from integers"),
    };
    require!(cast, TYPE, fits, "{from} cannot be cast to {to}: {rule}");
    Ok(())
}

pub(super) fn level_of_detail(user: Instruction<'_>) -> Checked {
    /// The word of an `OpTypeImage` that says so.
    const IS_MULTISAMPLED: usize = 6;
    let ty = user.input_type(0)?;
    let image = if ty.is(Op::TypeSampledImage) { ty.0.type_at(2)? } else { ty };
    require!(user, TYPE, image.0.word(IS_MULTISAMPLED) == 0, "the multisampled image {image} has no levels of detail");
    Ok(())
}

pub(super) fn scopes_and_semantics(user: Instruction<'_>) -> Checked {
    for (at, kind, _) in user.operands() {
        let (rule, is_valid): (_, fn(u32) -> bool) = match kind {
            OperandKind::IdScope => ("is no scope", |word| Scope::from_u32(word).is_some()),
            OperandKind::IdMemorySemantics => ("has two orderings", |word| (word & ORDERINGS.bits()).count_ones() < 2),
            _ => continue,
        };
        let operand = user.id(at)?;
        require!(user, TYPE, user.type_of(operand)?.is_int(32), "{operand} must be a 32-bit integer");
        require!(user, TYPE, operand.number().is_none_or(|word| is_valid(word as u32)), "{operand} {rule}");
    }
    Ok(())
}

/// Covers the inputs that no signature names. Debug information and some extensions do take types.
pub(super) fn no_types_as_inputs(user: Instruction<'_>) -> Checked {
    if user.block().is_none() || user.is_remark() || user.op() == Op::SizeOf || user.op() > Op::PtrDiff {
        return Ok(());
    }
    user.inputs().filter(|&input| input.op().is_type()).try_for_each(|input| user.type_of(input).map(drop))
}
