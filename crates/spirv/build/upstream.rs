//! The grammar as rspirv has it.

use std::collections::BTreeMap;

use rspirv::binary::Disassemble;
use rspirv::dr::Operand;
use rspirv::grammar::{
    BaseInstruction, INSTRUCTION_TABLE, InstructionTable, LogicalOperand, OperandKind, OperandQuantifier,
    ext_inst_table,
};
use rspirv::spirv;

use crate::{Form, Grammar, OPCODES, Row, Table};

/// The extended instruction sets that a module may import, and the type for those whose instructions code names.
const SETS: &[(&str, Option<&str>)] = &[
    ("OpenCL.std", Some("OpenclStd100Op")),
    ("OpenCL.DebugInfo.100", Some("OpenclDebuginfo100Op")),
    ("NonSemantic.Shader.DebugInfo.100", Some("NonsemanticShaderDebuginfo100Op")),
    ("Arm.MotionEngine.100", None),
    ("DebugInfo", None),
    ("GLSL.std.450", None),
    ("NonSemantic.ClspvReflection", None),
    ("NonSemantic.DebugBreak", None),
    ("NonSemantic.DebugPrintf", None),
    ("NonSemantic.VkspReflection", None),
    ("SPV_AMD_gcn_shader", None),
    ("SPV_AMD_shader_ballot", None),
    ("SPV_AMD_shader_explicit_vertex_parameter", None),
    ("SPV_AMD_shader_trinary_minmax", None),
    ("TOSA.001000.1", None),
];

/// rspirv cannot list the values of a kind, so each number below this is tried. Khronos has given out none above it.
const NUMBERS: u32 = 1 << 14;

macro_rules! kinds {
    (masks: $($mask:ident)*; values: $($value:ident)*;) => {
        [
            $(kind(stringify!($mask), Form::Mask, (0..u32::BITS).filter_map(|bit| {
                let (constant, mask) = spirv::$mask::from_bits(1 << bit)?.iter_names().next()?;
                Some((mask.bits(), enumerant(constant.to_owned(), &Operand::$mask(mask))))
            })),)*
            $(kind(stringify!($value), Form::Values, (0..NUMBERS).filter_map(|number| {
                let value = spirv::$value::from_u32(number)?;
                Some((number, enumerant(format!("{value:?}"), &Operand::$value(value))))
            })),)*
        ]
    };
}

pub(crate) fn grammar() -> Grammar {
    // An operand of a kind that only shaders have is read as a plain word.
    let mut grammar = Grammar::from(kinds! {
        masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess
            KernelProfilingInfo CooperativeMatrixOperands MatrixMultiplyAccumulateOperands;
        values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim
            SamplerAddressingMode SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType FPRoundingMode
            FPDenormMode QuantizationModes FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier
            FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
            PackedVectorFormat CooperativeMatrixLayout CooperativeMatrixUse InitializationModeQualifier LoadCacheControl
            StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding;
    });
    grammar.insert(OPCODES.to_owned(), instructions(Form::Opcodes, Some(OPCODES), &INSTRUCTION_TABLE));
    for &(set, ty) in SETS {
        grammar.insert(set.to_owned(), instructions(Form::Set, ty, ext_inst_table(set).expect("rspirv has the set")));
    }
    grammar
}

fn kind(name: &str, form: Form, rows: impl Iterator<Item = (u32, Row)>) -> (String, Table) {
    (name.to_owned(), Table { form, ty: Some(name.to_owned()), rows: rows.collect() })
}

fn enumerant(constant: String, operand: &Operand) -> Row {
    let demand = demand(&operand.required_capabilities(), &operand.required_extensions());
    Row { name: operand.disassemble(), constant, operands: operands(&operand.additional_operands()), ..demand }
}

fn instructions<Op: Into<u32> + Copy + Eq>(form: Form, ty: Option<&str>, table: &InstructionTable<Op>) -> Table {
    let mut rows = BTreeMap::new();
    for &BaseInstruction { opname, opcode, capabilities, extensions, operands: expected } in table.iter() {
        let (name, constant, operands) = (opname.to_owned(), opname.to_owned(), operands(expected));
        rows.entry(opcode.into()).or_insert(Row { name, constant, operands, ..demand(capabilities, extensions) });
    }
    Table { form, ty: ty.map(str::to_owned), rows }
}

fn demand(capabilities: &[spirv::Capability], extensions: &[&str]) -> Row {
    Row {
        capabilities: capabilities.iter().map(|capability| format!("{capability:?}")).collect(),
        extensions: extensions.iter().map(|&name| name.to_owned()).collect(),
        ..Row::default()
    }
}

fn operands(expected: &[LogicalOperand]) -> Vec<(String, &'static str)> {
    let operand = |&LogicalOperand { kind, quantifier }| {
        let kind = match kind {
            OperandKind::OpenclDebuginfo100(kind) => format!("{kind:?}"),
            // These sets give other numbers to kinds of the same names.
            OperandKind::Debuginfo(_)
            | OperandKind::NonsemanticClspvreflection(_)
            | OperandKind::NonsemanticShaderDebuginfo100(_) => "LiteralInteger".to_owned(),
            kind => format!("{kind:?}"),
        };
        let count = match quantifier {
            OperandQuantifier::One => "One",
            OperandQuantifier::ZeroOrOne => "Optional",
            OperandQuantifier::ZeroOrMore => "Any",
        };
        (kind, count)
    };
    expected.iter().map(operand).collect()
}
