//! Variables, loads, stores, copies and access chains.

use spirv::grammar::OperandKind;
use spirv::{MemoryAccess, Op, StorageClass};

use super::composites::part;
use super::expect;
use crate::fault::{Checked, TYPE, require};
use crate::module::Instruction;
use crate::ty::Ty;

/// Checks that the result is a pointer of the storage class that an operand names.
pub(super) fn storage_operand(instruction: Instruction<'_>) -> Checked {
    let (ty, named) = (instruction.result_type()?, instruction.first_of(OperandKind::StorageClass));
    let agrees = ty.storage().map(|storage| storage.0) == named;
    require!(instruction, TYPE, agrees, "the type {ty} is not a pointer of the named storage class");
    Ok(())
}

pub(super) fn variable(variable: Instruction<'_>) -> Checked {
    storage_operand(variable)?;
    let ty = variable.result_type()?;
    require!(variable, TYPE, ty.storage() != Some(StorageClass::Generic), "a variable cannot be Generic");
    let is_placed_right = (ty.storage() == Some(StorageClass::Function)) == variable.function().is_some();
    require!(variable, TYPE, is_placed_right, "the variables inside functions, and no others, have Function storage");
    let (Some(initializer), Some(pointee)) = (variable.inputs().next(), ty.pointee()) else { return Ok(()) };
    require!(variable, TYPE, ty.storage() != Some(StorageClass::Input), "an Input variable cannot have an initializer");
    let is_known = initializer.is_constant() || (initializer.is_variable() && initializer.function().is_none());
    require!(variable, TYPE, is_known, "the initializer {initializer} is not a constant or a global variable");
    expect(variable, initializer, pointee, "the variable's pointee")
}

/// What the signatures of loads, stores and copies leave out.
pub(super) fn access(access: Instruction<'_>) -> Checked {
    for (at, _, mask) in access.operands().filter(|&(_, kind, _)| kind == OperandKind::MemoryAccess) {
        // The alignment is the first operand that a mask can bring.
        let is_aligned = mask & MemoryAccess::ALIGNED.bits() == 0 || access.word(at + 1).is_power_of_two();
        require!(access, TYPE, is_aligned, "an alignment must be a power of two");
    }
    if access.op() == Op::CopyMemorySized {
        require!(access, TYPE, access.input(2)?.number() != Some(0), "the size cannot be the constant 0");
    }
    Ok(())
}

/// `first` is the number of inputs before the indices that go into the pointee.
pub(super) fn access_chain(chain: Instruction<'_>, first: usize) -> Checked {
    let (result, base) = (chain.result_type()?, chain.input_type(0)?);
    require!(chain, TYPE, result.storage() == base.storage(), "the result {result} has other storage than {base}");
    let start = base.pointee().ok_or_else(|| chain.fault(&TYPE, format!("the base {base} has no pointee")))?;
    let reached = chain.inputs().skip(first).try_fold(start, |ty, index| step(chain, ty, index))?;
    require!(chain, TYPE, result.pointee() == Some(reached), "the indices reach {reached}, but the result is {result}");
    Ok(())
}

fn step<'m>(chain: Instruction<'m>, whole: Ty<'m>, index: Instruction<'m>) -> Checked<Ty<'m>> {
    require!(chain, TYPE, chain.type_of(index)?.is(Op::TypeInt), "the index {index} is not an integer");
    let is_known = index.number().is_some() || !whole.is(Op::TypeStruct);
    require!(chain, TYPE, is_known, "the index {index} into {whole} is not a constant");
    part(chain, whole, index.number().unwrap_or(0))
}
