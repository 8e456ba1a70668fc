//! The version in which each instruction and enumerant became core. rspirv's tables have no versions.
//!
//! Each row is a range of numbers and a minor version. What is in no row is in SPIR-V 1.0, or only in an extension.

use std::ops::RangeInclusive;

type Rows = &'static [(RangeInclusive<u32>, u8)];

const OPCODES: Rows = &[
    (321..=330, 1),   // SizeOf to ModuleProcessed
    (331..=332, 2),   // ExecutionModeId, DecorateId
    (333..=366, 3),   // GroupNonUniform…
    (400..=403, 4),   // CopyLogical to PtrDiff
    (4416..=4416, 6), // TerminateInvocation
    (4450..=4455, 6), // SDot to SUDotAccSat
    (5380..=5380, 6), // DemoteToHelperInvocation
    (5632..=5633, 4), // DecorateString, MemberDecorateString
];

const CAPABILITIES: Rows = &[
    (18..=18, 0),     // Groups, which an extension of AMD also names
    (58..=60, 1),     // SubgroupDispatch, NamedBarrier, PipeStorage
    (61..=68, 3),     // GroupNonUniform…
    (69..=70, 5),     // ShaderLayer, ShaderViewportIndex
    (71..=71, 6),     // UniformDecoration
    (4427..=4427, 3), // DrawParameters
    (4433..=4442, 3), // 16-bit storage to VariablePointers
    (4448..=4450, 5), // 8-bit storage
    (4464..=4468, 4), // DenormPreserve to RoundingModeRTZ
    (5301..=5312, 5), // descriptor indexing
    (5345..=5347, 5), // VulkanMemoryModel to PhysicalStorageBufferAddresses
    (5379..=5379, 6), // DemoteToHelperInvocation
    (6016..=6019, 6), // DotProduct…
];

const EXECUTION_MODES: Rows = &[
    (33..=36, 1),     // Initializer to SubgroupsPerWorkgroup
    (37..=39, 2),     // SubgroupsPerWorkgroupId to LocalSizeHintId
    (4459..=4463, 4), // DenormPreserve to RoundingModeRTZ
];

const DECORATIONS: Rows = &[
    (27..=27, 4),     // UniformId
    (45..=45, 1),     // MaxByteOffset
    (46..=47, 2),     // AlignmentId, MaxByteOffsetId
    (4469..=4470, 4), // NoSignedWrap, NoUnsignedWrap
    (5634..=5635, 4), // CounterBuffer, UserSemantic
];

/// The minor number of the first version that has a row. For a mask, `number` is one bit.
pub(crate) fn first(table: &str, number: u32) -> Option<u8> {
    let rows: Rows = match table {
        crate::OPCODES => OPCODES,
        "Capability" => CAPABILITIES,
        "ExecutionMode" => EXECUTION_MODES,
        "Decoration" => DECORATIONS,
        "BuiltIn" => &[(4416..=4420, 3)],  // SubgroupEqMask to SubgroupLtMask
        "GroupOperation" => &[(3..=3, 3)], // ClusteredReduce
        "StorageClass" => &[(12..=12, 3), (5349..=5349, 5)], // StorageBuffer, PhysicalStorageBuffer
        "PackedVectorFormat" => &[(0..=0, 6)],
        "Scope" => &[(5..=5, 5)], // QueueFamily
        "LoopControl" => &[(0x4..=0x8, 1), (0x10..=0x100, 4)],
        "MemoryAccess" => &[(0x8..=0x20, 5)],
        "MemorySemantics" => &[(0x1000..=0x8000, 5)],
        "ImageOperands" => &[(0x100..=0x800, 5), (0x1000..=0x2000, 4), (0x4000..=0x4000, 6)],
        _ => &[],
    };
    rows.iter().find(|(numbers, _)| numbers.contains(&number)).map(|&(_, minor)| minor)
}
