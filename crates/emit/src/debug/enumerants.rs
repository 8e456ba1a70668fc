//! The enumerants of `OpenCL.DebugInfo.100`, each with its spelling in LLVM's metadata.

use pointee_ir::MetadataSyntax;

/// The number, and the names in LLVM.
pub(super) type Table = &'static [(u32, &'static [&'static str])];

pub(super) const UNSPECIFIED: u32 = 0;
pub(super) const ENCODINGS: Table = &[
    (UNSPECIFIED, &[]),
    (1, &["DW_ATE_address"]),
    (2, &["DW_ATE_boolean"]),
    (3, &["DW_ATE_float"]),
    (4, &["DW_ATE_signed"]),
    (5, &["DW_ATE_signed_char"]),
    (6, &["DW_ATE_unsigned", "DW_ATE_UTF"]),
    (7, &["DW_ATE_unsigned_char"]),
];

pub(super) const UNION: u32 = 2;
pub(super) const COMPOSITES: Table =
    &[(0, &["DW_TAG_class_type"]), (1, &["DW_TAG_structure_type"]), (UNION, &["DW_TAG_union_type"])];

pub(super) const QUALIFIERS: Table = &[
    (0, &["DW_TAG_const_type"]),
    (1, &["DW_TAG_volatile_type"]),
    (2, &["DW_TAG_restrict_type"]),
    (3, &["DW_TAG_atomic_type"]),
];

pub(super) const DEREF: u32 = 0;
pub(super) const FRAGMENT: u32 = 9;
pub(super) const OPERATIONS: Table = &[
    (DEREF, &["DW_OP_deref"]),
    (1, &["DW_OP_plus"]),
    (2, &["DW_OP_minus"]),
    (3, &["DW_OP_plus_uconst"]),
    (5, &["DW_OP_swap"]),
    (6, &["DW_OP_xderef"]),
    (7, &["DW_OP_stack_value"]),
    (8, &["DW_OP_constu"]),
    (FRAGMENT, &["DW_OP_LLVM_fragment"]),
];

/// The number of literals that follow each operation, by its number.
pub(super) const OPERATION_LITERALS: [usize; 10] = [0, 0, 0, 1, 2, 0, 0, 0, 1, 2];

pub(super) const DEFINITION: u32 = 1 << 3;
/// Some flags are a field or a tag in LLVM.
const FLAGS: Table = &[
    (3, &["DIFlagPublic"]),
    (1, &["DIFlagProtected"]),
    (1 << 1, &["DIFlagPrivate"]),
    (1 << 2, &["DISPFlagLocalToUnit", "isLocal"]),
    (DEFINITION, &["DISPFlagDefinition", "isDefinition"]),
    (1 << 4, &["DIFlagFwdDecl"]),
    (1 << 5, &["DIFlagArtificial"]),
    (1 << 6, &["DIFlagExplicit"]),
    (1 << 7, &["DIFlagPrototyped"]),
    (1 << 8, &["DIFlagObjectPointer"]),
    (1 << 9, &["DIFlagStaticMember"]),
    (1 << 11, &["DIFlagLValueReference", "DW_TAG_reference_type"]),
    (1 << 12, &["DIFlagRValueReference", "DW_TAG_rvalue_reference_type"]),
    (1 << 13, &["DISPFlagOptimized", "isOptimized"]),
    (1 << 14, &["DIFlagEnumClass"]),
    (1 << 15, &["DIFlagTypePassByValue"]),
    (1 << 16, &["DIFlagTypePassByReference"]),
];

/// The number for one of LLVM's names.
pub(super) fn number(table: Table, name: &str) -> Option<u32> {
    table.iter().find(|row| row.1.contains(&name)).map(|row| row.0)
}

/// The `DebugInfoFlags` of a node.
pub(super) fn flags(node: &MetadataSyntax<'_>) -> u32 {
    let listed = ["flags", "spFlags", "tag"].into_iter().flat_map(|field| node.words(field).split('|'));
    let switches = ["isLocal", "isDefinition", "isOptimized"].into_iter().filter(|field| node.words(field) == "true");
    listed.chain(switches).filter_map(|name| number(FLAGS, name.trim())).fold(0, |all, flag| all | flag)
}
