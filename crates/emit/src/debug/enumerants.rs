//! The enumerants of `OpenCL.DebugInfo.100`, each with its spelling in assembly and in LLVM's metadata.

use pointee_ir::MetadataSyntax;
use pointee_requirements::grammar::{DebugOperandKind, OperandKind};

/// The number, the name in assembly, and the names in LLVM.
pub(super) type Table = &'static [(u32, &'static str, &'static [&'static str])];

pub(super) const UNSPECIFIED: u32 = 0;
pub(super) const ENCODINGS: Table = &[
    (UNSPECIFIED, "Unspecified", &[]),
    (1, "Address", &["DW_ATE_address"]),
    (2, "Boolean", &["DW_ATE_boolean"]),
    (3, "Float", &["DW_ATE_float"]),
    (4, "Signed", &["DW_ATE_signed"]),
    (5, "SignedChar", &["DW_ATE_signed_char"]),
    (6, "Unsigned", &["DW_ATE_unsigned", "DW_ATE_UTF"]),
    (7, "UnsignedChar", &["DW_ATE_unsigned_char"]),
];

pub(super) const UNION: u32 = 2;
pub(super) const COMPOSITES: Table = &[
    (0, "Class", &["DW_TAG_class_type"]),
    (1, "Structure", &["DW_TAG_structure_type"]),
    (UNION, "Union", &["DW_TAG_union_type"]),
];

pub(super) const QUALIFIERS: Table = &[
    (0, "ConstType", &["DW_TAG_const_type"]),
    (1, "VolatileType", &["DW_TAG_volatile_type"]),
    (2, "RestrictType", &["DW_TAG_restrict_type"]),
    (3, "AtomicType", &["DW_TAG_atomic_type"]),
];

pub(super) const DEREF: u32 = 0;
pub(super) const FRAGMENT: u32 = 9;
pub(super) const OPERATIONS: Table = &[
    (DEREF, "Deref", &["DW_OP_deref"]),
    (1, "Plus", &["DW_OP_plus"]),
    (2, "Minus", &["DW_OP_minus"]),
    (3, "PlusUconst", &["DW_OP_plus_uconst"]),
    (5, "Swap", &["DW_OP_swap"]),
    (6, "Xderef", &["DW_OP_xderef"]),
    (7, "StackValue", &["DW_OP_stack_value"]),
    (8, "Constu", &["DW_OP_constu"]),
    (FRAGMENT, "Fragment", &["DW_OP_LLVM_fragment"]),
];

/// The number of literals that follow each operation, by its number.
pub(super) const OPERATION_LITERALS: [usize; 10] = [0, 0, 0, 1, 2, 0, 0, 0, 1, 2];

pub(super) const DEFINITION: u32 = 1 << 3;
/// Some flags are a field or a tag in LLVM.
const FLAGS: Table = &[
    (3, "FlagIsPublic", &["DIFlagPublic"]),
    (1, "FlagIsProtected", &["DIFlagProtected"]),
    (1 << 1, "FlagIsPrivate", &["DIFlagPrivate"]),
    (1 << 2, "FlagIsLocal", &["DISPFlagLocalToUnit", "isLocal"]),
    (DEFINITION, "FlagIsDefinition", &["DISPFlagDefinition", "isDefinition"]),
    (1 << 4, "FlagFwdDecl", &["DIFlagFwdDecl"]),
    (1 << 5, "FlagArtificial", &["DIFlagArtificial"]),
    (1 << 6, "FlagExplicit", &["DIFlagExplicit"]),
    (1 << 7, "FlagPrototyped", &["DIFlagPrototyped"]),
    (1 << 8, "FlagObjectPointer", &["DIFlagObjectPointer"]),
    (1 << 9, "FlagStaticMember", &["DIFlagStaticMember"]),
    (1 << 11, "FlagLValueReference", &["DIFlagLValueReference", "DW_TAG_reference_type"]),
    (1 << 12, "FlagRValueReference", &["DIFlagRValueReference", "DW_TAG_rvalue_reference_type"]),
    (1 << 13, "FlagIsOptimized", &["DISPFlagOptimized", "isOptimized"]),
    (1 << 14, "FlagIsEnumClass", &["DIFlagEnumClass"]),
    (1 << 15, "FlagTypePassByValue", &["DIFlagTypePassByValue"]),
    (1 << 16, "FlagTypePassByReference", &["DIFlagTypePassByReference"]),
];

/// The number for one of LLVM's names.
pub(super) fn number(table: Table, name: &str) -> Option<u32> {
    table.iter().find(|row| row.2.contains(&name)).map(|row| row.0)
}

/// The `DebugInfoFlags` of a node.
pub(super) fn flags(node: &MetadataSyntax<'_>) -> u32 {
    let listed = ["flags", "spFlags", "tag"].into_iter().flat_map(|field| node.words(field).split('|'));
    let switches = ["isLocal", "isDefinition", "isOptimized"].into_iter().filter(|field| node.words(field) == "true");
    listed.chain(switches).filter_map(|name| number(FLAGS, name.trim())).fold(0, |all, flag| all | flag)
}

/// How assembly spells an operand; `None` if it is not one of the enumerants above.
pub(crate) fn spelling(kind: OperandKind, word: u32) -> Option<String> {
    let OperandKind::OpenclDebuginfo100(kind) = kind else { return None };
    let table = match kind {
        DebugOperandKind::DebugInfoFlags => return Some(flag_names(word)),
        DebugOperandKind::DebugBaseTypeAttributeEncoding => ENCODINGS,
        DebugOperandKind::DebugCompositeType => COMPOSITES,
        DebugOperandKind::DebugTypeQualifier => QUALIFIERS,
        DebugOperandKind::DebugOperation => OPERATIONS,
        DebugOperandKind::DebugImportedEntity => return None,
    };
    table.iter().find(|row| row.0 == word).map(|row| row.1.to_owned())
}

fn flag_names(mut rest: u32) -> String {
    let mut names = Vec::new();
    for &(bits, name, _) in FLAGS {
        if rest & bits == bits {
            rest &= !bits;
            names.push(name);
        }
    }
    if names.is_empty() { "None".to_owned() } else { names.join("|") }
}
