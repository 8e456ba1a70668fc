//! Facts of the SPIR-V grammar: the operands of each instruction, and what an instruction or enumerant demands.
//!
//! Operands, capabilities and extensions come from rspirv's tables, and versions from a table of our own. Nothing here
//! knows LLVM IR, so it serves any reader of SPIR-V.

mod decode;
mod enumerants;
mod versions;

use std::sync::LazyLock;

pub use decode::{Context, HEADER_WORDS, Malformed, Operand, Operands, decode, split, text};
pub use enumerants::Enumerant;
use pointee_ir::Version;
pub use rspirv::grammar::opencl_debuginfo_100::ExtOperandKind as DebugOperandKind;
pub use rspirv::grammar::{ExtendedInstruction, Instruction, OperandKind};
use rspirv::grammar::{LogicalOperand, OperandQuantifier};
use spirv::Capability;

/// rspirv's table gives this instruction a result, which it has neither in its extension nor in SPIRV-Tools.
static CONSTRUCT_CONTINUED: Instruction<'static> = Instruction {
    opname: "CompositeConstructContinuedINTEL",
    opcode: spirv::Op::CompositeConstructContinuedINTEL,
    capabilities: &[Capability::LongCompositesINTEL],
    extensions: &[],
    operands: &[LogicalOperand { kind: OperandKind::IdRef, quantifier: OperandQuantifier::ZeroOrMore }],
};

/// The grammar of an instruction.
pub fn instruction(opcode: u32) -> Option<&'static Instruction<'static>> {
    // rspirv searches its table from the start.
    static BY_OPCODE: LazyLock<Vec<Option<&Instruction<'static>>>> = LazyLock::new(|| {
        let mut all = Vec::new();
        for grammar in rspirv::grammar::INSTRUCTION_TABLE.iter() {
            all.resize(all.len().max(grammar.opcode as usize + 1), None);
            all[grammar.opcode as usize].get_or_insert(grammar);
        }
        all[CONSTRUCT_CONTINUED.opcode as usize] = Some(&CONSTRUCT_CONTINUED);
        all
    });
    *BY_OPCODE.get(opcode as usize)?
}

/// The grammar of an instruction of the set that `OpExtInstImport` calls `set`.
pub fn extended_instruction(set: &str, number: u32) -> Option<&'static ExtendedInstruction<'static>> {
    rspirv::grammar::ext_inst_table(set)?.lookup_opcode(number)
}

/// Where an instruction or enumerant exists: in every version from one on, and in any that has one of some extensions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Availability {
    /// `None` if no version has it without an extension.
    pub version: Option<Version>,
    pub extensions: Vec<&'static str>,
}

impl Availability {
    pub fn since(version: Version) -> Self {
        Self { version: Some(version), extensions: Vec::new() }
    }

    pub fn by_extension(name: &'static str) -> Self {
        Self { version: None, extensions: vec![name] }
    }

    /// What has neither a version nor an extension in the tables is in SPIR-V 1.0, or comes with its capability.
    fn new(version: Option<Version>, extensions: Vec<&'static str>) -> Self {
        Self { version: version.or(extensions.is_empty().then_some(Version(0))), extensions }
    }

    pub fn is_universal(&self) -> bool {
        self.version == Some(Version(0))
    }
}

/// What a module must have to use an instruction or enumerant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demand {
    /// One of these, if there are any.
    pub capabilities: Vec<Capability>,
    pub availability: Availability,
}

impl Demand {
    pub fn of_instruction(grammar: &Instruction<'static>) -> Self {
        let version = versions::of_opcode(grammar.opcode);
        let availability = Availability::new(version, grammar.extensions.to_vec());
        Self { capabilities: grammar.capabilities.to_vec(), availability }
    }
}

/// Where a capability can be declared.
pub fn availability(capability: Capability) -> Availability {
    Enumerant::capability(capability).demand().availability
}

/// The capabilities that declaring this one also declares, directly or not.
pub fn implied(capability: Capability) -> Vec<Capability> {
    let directly = |capability| rspirv::dr::Operand::Capability(capability).required_capabilities();
    let mut all = directly(capability);
    let mut next = 0;
    while let Some(&capability) = all.get(next) {
        all.extend(directly(capability));
        next += 1;
    }
    all
}

/// Capabilities that only a shader can use, though the grammar does not make them imply `Shader`.
const FOR_SHADERS: [Capability; 11] = [
    Capability::Shader,
    Capability::VulkanMemoryModel,
    Capability::TileImageColorReadAccessEXT,
    Capability::TileImageDepthReadAccessEXT,
    Capability::TileImageStencilReadAccessEXT,
    Capability::SampleMaskPostDepthCoverage,
    Capability::TextureSampleWeightedQCOM,
    Capability::TextureBlockMatchQCOM,
    Capability::TextureBlockMatch2QCOM,
    Capability::QuadControlKHR,
    Capability::BindlessTextureNV,
];

/// Whether only a shader module can declare a capability.
pub fn is_for_shaders(capability: Capability) -> bool {
    FOR_SHADERS.contains(&capability) || implied(capability).contains(&Capability::Shader)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers below this belong to the core specification, and those above it to extensions.
    const FIRST_OF_EXTENSIONS: u32 = 4096;

    #[test]
    fn everything_in_the_core_range_has_a_version() {
        use OperandKind::*;
        for number in 0..FIRST_OF_EXTENSIONS {
            let kinds = [Capability, Decoration, ExecutionMode, BuiltIn, StorageClass];
            for enumerant in kinds.into_iter().filter_map(|kind| Enumerant::all_in(kind, number)).flatten() {
                assert!(enumerant.demand().availability.version.is_some(), "{enumerant:?}");
            }
            let demand = instruction(number).map(Demand::of_instruction);
            assert!(demand.is_none_or(|demand| demand.availability.version.is_some()), "opcode {number}");
        }
    }

    #[test]
    fn implication_is_transitive() {
        use Capability::*;
        assert_eq!(implied(ImageReadWrite), [ImageBasic, Kernel]);
    }

    #[test]
    fn an_enumerant_brings_its_operands() {
        let load = instruction(spirv::Op::Load as u32).unwrap();
        let count = |words: &[u32]| decode(load, words, Context::default()).map(|operands| operands.len());
        let aligned = spirv::MemoryAccess::ALIGNED.bits();
        assert_eq!(count(&[0, 1, 2, 3, aligned, 4]), Ok(5));
        assert_eq!(count(&[0, 1, 2, 3, aligned]), Err(Malformed::Missing(OperandKind::LiteralInteger)));
        assert_eq!(count(&[0, 1, 2, 3, 0, 4]), Err(Malformed::Surplus));
    }
}
