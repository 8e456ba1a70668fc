//! The types of operands and results. Most instructions are a row in a table; those that walk a type have a function.

mod composites;
mod constants;
mod core_table;
mod declarations;
mod functions;
mod memory;
mod opencl_table;
mod signature;
mod special;
mod wants;

use spirv::Op;

use crate::fault::{Checked, Faults, TYPE, require};
use crate::module::{Instruction, Module, declares_type};
use crate::ty::Ty;

pub(crate) fn check(module: &Module, faults: &mut Faults) {
    let mut unique_types = declarations::UniqueTypes::default();
    faults.check_each(module, |instruction| {
        if declares_type(instruction) {
            return declarations::check(instruction).and_then(|()| unique_types.add(instruction));
        }
        if instruction.has_result_type() {
            instruction.result_type()?;
        }
        constants::check(instruction)?;
        signature::check(instruction)?;
        special::scopes_and_semantics(instruction)?;
        special::no_types_as_inputs(instruction)?;
        beyond_signature(instruction)
    });
}

fn beyond_signature(instruction: Instruction<'_>) -> Checked {
    use Op::*;
    match instruction.operation().opcode {
        Variable => memory::variable(instruction),
        Load | Store | CopyMemory | CopyMemorySized => memory::access(instruction),
        AccessChain | InBoundsAccessChain => memory::access_chain(instruction, 1),
        PtrAccessChain | InBoundsPtrAccessChain => memory::access_chain(instruction, 2),
        ConstantComposite | SpecConstantComposite | CompositeConstruct => composites::construct(instruction),
        CompositeExtract => composites::extract(instruction),
        CompositeInsert => composites::insert(instruction),
        VectorShuffle => composites::shuffle(instruction),
        Function => functions::function(instruction),
        FunctionCall => functions::call(instruction),
        Return | ReturnValue => functions::ret(instruction),
        Phi => special::phi(instruction),
        Select => special::select(instruction),
        Bitcast => special::bitcast(instruction),
        GenericCastToPtrExplicit => memory::storage_operand(instruction),
        ImageSampleExplicitLod | ImageQuerySizeLod => special::level_of_detail(instruction),
        _ => Ok(()),
    }
}

/// Checks that an operand is a value of one type. `role` says where that type comes from.
fn expect<'m>(user: Instruction<'m>, operand: Instruction<'m>, wanted: Ty<'m>, role: &str) -> Checked {
    let actual = user.type_of(operand)?;
    require!(user, TYPE, actual == wanted, "{operand} has the type {actual}, but {role} is {wanted}");
    Ok(())
}
