//! Building composites, and reaching into them by literal indices.

use spirv::Op;
use spirv::grammar::OperandKind;

use super::expect;
use crate::fault::{Checked, TYPE, require};
use crate::module::Instruction;
use crate::ty::Ty;

/// The index of a shuffle that picks no lane.
const UNDEFINED_LANE: u32 = u32::MAX;

/// The type of one part of a composite.
pub(super) fn part<'m>(user: Instruction<'m>, whole: Ty<'m>, index: u64) -> Checked<Ty<'m>> {
    require!(user, TYPE, whole.is_composite(), "{whole} is not a composite");
    whole.part(index).ok_or_else(|| user.fault(&TYPE, format!("{whole} has no part {index}")))
}

pub(super) fn construct(instruction: Instruction<'_>) -> Checked {
    let whole = instruction.result_type()?;
    require!(instruction, TYPE, whole.is_composite(), "{whole} is not a composite");
    let joins_vectors = instruction.op() == Op::CompositeConstruct && whole.is(Op::TypeVector);
    let mut given = 0;
    for constituent in instruction.inputs().chain(instruction.continuations().flat_map(Instruction::inputs)) {
        let (wanted, actual) = (part(instruction, whole, given)?, instruction.type_of(constituent)?);
        if joins_vectors && actual != whole && actual.scalar() == wanted {
            given += actual.lanes().unwrap_or(1).min(u32::MAX.into());
        } else {
            expect(instruction, constituent, wanted, "the part that it fills")?;
            given += 1;
        }
    }
    if let Some(count) = whole.count().filter(|&count| count != given) {
        return Err(instruction.fault(&TYPE, format!("{whole} has {count} parts, and {given} are given")));
    }
    Ok(())
}

/// The type that the literal indices reach.
fn indexed<'m>(user: Instruction<'m>, whole: Ty<'m>) -> Checked<Ty<'m>> {
    require!(user, TYPE, user.first_of(OperandKind::LiteralInteger).is_some(), "at least one index is needed");
    user.all_of(OperandKind::LiteralInteger).map(u64::from).try_fold(whole, |ty, index| {
        require!(user, TYPE, ty.count().is_none_or(|count| index < count), "{ty} has no part {index}");
        part(user, ty, index)
    })
}

pub(super) fn extract(extract: Instruction<'_>) -> Checked {
    expect(extract, extract, indexed(extract, extract.input_type(0)?)?, "the indexed part")
}

pub(super) fn insert(insert: Instruction<'_>) -> Checked {
    let whole = insert.result_type()?;
    expect(insert, insert.input(1)?, whole, "the result")?;
    expect(insert, insert.input(0)?, indexed(insert, whole)?, "the indexed part")
}

pub(super) fn shuffle(shuffle: Instruction<'_>) -> Checked {
    let (result, indices) = (shuffle.result_type()?, || shuffle.all_of(OperandKind::LiteralInteger));
    let given = indices().count() as u64;
    require!(shuffle, TYPE, result.lanes() == Some(given), "{given} indices cannot make {result}");
    let lanes = |index| shuffle.input_type(index).map(|ty| ty.lanes().unwrap_or(u64::MAX));
    let available = lanes(0)?.saturating_add(lanes(1)?);
    for index in indices().filter(|&index| index != UNDEFINED_LANE) {
        require!(shuffle, TYPE, u64::from(index) < available, "the index {index} is past the {available} components");
    }
    Ok(())
}
