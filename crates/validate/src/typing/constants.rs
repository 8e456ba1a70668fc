//! What constants are made of. The types of their operands are checked as those of any instruction are.

use spirv::Op;

use crate::fault::{Checked, TYPE, require};
use crate::module::Instruction;

pub(super) fn check(constant: Instruction<'_>) -> Checked {
    match constant.op() {
        Op::Constant | Op::SpecConstant => literal(constant),
        Op::ConstantComposite | Op::SpecConstantComposite => constituents(constant),
        Op::SpecConstantOp => operation(constant),
        _ => Ok(()),
    }
}

fn literal(constant: Instruction<'_>) -> Checked {
    let (ty, words) = (constant.result_type()?, constant.words().len() - 3);
    require!(constant, TYPE, ty.is_number(), "a literal cannot have the type {ty}");
    let needed = ty.width().div_ceil(u32::BITS) as usize;
    require!(constant, TYPE, words == needed, "the literal has {words} words, and {ty} takes {needed}");
    let fits = constant.word(3).checked_shr(ty.width()).is_none_or(|high_bits| high_bits == 0);
    require!(constant, TYPE, fits, "the literal has more bits than {ty}");
    Ok(())
}

fn constituents(composite: Instruction<'_>) -> Checked {
    for part in composite.inputs().chain(composite.continuations().flat_map(Instruction::inputs)) {
        require!(composite, TYPE, part.is_constant() || part.op() == Op::Undef, "{part} is not a constant");
        let is_fixed = composite.op() != Op::ConstantComposite || !part.grammar().name().starts_with("Spec");
        require!(composite, TYPE, is_fixed, "{part} can be specialised, so it needs `OpSpecConstantComposite`");
    }
    Ok(())
}

fn operation(constant: Instruction<'_>) -> Checked {
    let operation = constant.operation();
    require!(constant, TYPE, is_foldable(operation.opcode), "`Op{}` cannot make a constant", operation.name());
    for operand in constant.inputs() {
        let is_known = operand.is_constant() || operand.is_variable() || operand.op() == Op::Undef;
        require!(constant, TYPE, is_known || operand.ty().is_none(), "{operand} is not a constant or a variable");
    }
    Ok(())
}

/// The opcodes that the specification lists for `OpSpecConstantOp` in a kernel.
fn is_foldable(op: Op) -> bool {
    let ranges = [
        Op::AccessChain..=Op::PtrAccessChain,
        Op::CompositeExtract..=Op::CompositeInsert,
        Op::ConvertFToU..=Op::ConvertPtrToU,
        Op::ConvertUToPtr..=Op::GenericCastToPtr,
        Op::Bitcast..=Op::FMod,
        Op::LogicalEqual..=Op::SLessThanEqual,
        Op::ShiftRightLogical..=Op::Not,
        Op::UntypedAccessChainKHR..=Op::UntypedInBoundsAccessChainKHR,
        Op::UntypedPtrAccessChainKHR..=Op::UntypedInBoundsPtrAccessChainKHR,
    ];
    matches!(op, Op::InBoundsPtrAccessChain | Op::VectorShuffle | Op::CooperativeMatrixLengthKHR)
        || ranges.iter().any(|range| range.contains(&op))
}
