//! Facts of the SPIR-V grammar: the operands of each instruction, and what an instruction or enumerant demands.

mod decode;
mod demand;
mod rows;

pub(crate) use decode::visit_operands;
pub use decode::{Context, HEADER_WORDS, Malformed, Operand, Operands, decode, split, text};
pub use demand::{Availability, Demand, availability, implied, is_for_shaders};
pub(crate) use rows::{CLASSES, Class};
pub use rows::{
    Count, Expected, Instruction, OperandKind, Row, extended_instruction, extended_instructions, extensions,
    instruction, instructions,
};

/// Whether a set of extended instructions only describes the code. Such sets may grow, and their operands are all ids.
pub fn is_non_semantic(set: &str) -> bool {
    set.starts_with("NonSemantic.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{MemoryAccess, Op, capability};

    /// The numbers below this belong to the core specification, and those above it to extensions.
    const FIRST_OF_EXTENSIONS: u32 = 4096;

    #[test]
    fn everything_in_the_core_range_has_a_version() {
        use OperandKind::*;
        let enumerants = [Capability, Decoration, ExecutionMode, BuiltIn, StorageClass].map(OperandKind::rows);
        for row in enumerants.into_iter().flatten().chain(instructions().iter().map(|grammar| &**grammar)) {
            assert!(row.number >= FIRST_OF_EXTENSIONS || row.version.is_some(), "{}", row.name());
        }
    }

    #[test]
    fn implication_is_transitive() {
        assert_eq!(implied(capability::ImageReadWrite), [capability::ImageBasic, capability::Kernel]);
    }

    #[test]
    fn an_enumerant_brings_its_operands() {
        let load = instruction(Op::Load.0).unwrap();
        let count = |words: &[u32]| decode(load, words, Context::default()).map(|operands| operands.len());
        let aligned = MemoryAccess::ALIGNED.bits();
        assert_eq!(count(&[0, 1, 2, 3, aligned, 4]), Ok(5));
        assert_eq!(count(&[0, 1, 2, 3, aligned]), Err(Malformed::Missing(OperandKind::LiteralInteger)));
        assert_eq!(count(&[0, 1, 2, 3, 0, 4]), Err(Malformed::Surplus));
    }

    #[test]
    fn a_number_that_the_grammar_lacks_is_still_a_value() {
        assert_eq!((Op::from_u32(128), Op::from_u32(60_000)), (Some(Op::IAdd), None));
        assert_eq!(format!("{:?} {:?}", Op::IAdd, Op(60_000)), "IAdd 60000");
    }

    #[test]
    fn a_row_of_ours_replaces_that_of_rspirv() {
        assert!(!instruction(Op::CompositeConstructContinuedINTEL.0).unwrap().has_result_type());
    }

    #[test]
    fn a_mask_is_spelled_bit_by_bit() {
        let spell = |word| OperandKind::MemoryAccess.spell(word);
        assert_eq!([0, 3, 1 << 31].map(spell), [Some("None".to_owned()), Some("Volatile|Aligned".to_owned()), None]);
    }
}
