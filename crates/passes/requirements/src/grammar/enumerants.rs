//! The named values of an operand kind. A mask is a set of them, one for each bit.

use std::fmt;

use rspirv::binary::Disassemble;
use rspirv::dr;
use rspirv::grammar::{LogicalOperand, OperandKind};
use smallvec::{SmallVec, smallvec};

use super::{Availability, Demand, versions};

/// One value of an enumeration, or one bit of a mask. It displays as assembly spells it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Enumerant {
    kind: OperandKind,
    number: u32,
    operand: dr::Operand,
}

macro_rules! kinds {
    (masks: $($mask:ident)*; values: $($value:ident)*;) => {
        fn is_mask(kind: OperandKind) -> bool {
            matches!(kind, $(OperandKind::$mask)|*)
        }

        impl Enumerant {
            /// Whether operands of this kind are enumerants.
            pub fn is_kind(kind: OperandKind) -> bool {
                is_mask(kind) || matches!(kind, $(OperandKind::$value)|*)
            }

            fn new(kind: OperandKind, number: u32) -> Option<Self> {
                let operand = match kind {
                    $(OperandKind::$mask => dr::Operand::$mask(spirv::$mask::from_bits(number)?),)*
                    $(OperandKind::$value => dr::Operand::$value(spirv::$value::from_u32(number)?),)*
                    _ => return None,
                };
                Some(Self { kind, number, operand })
            }
        }
    };
}

kinds! {
    masks: ImageOperands FPFastMathMode SelectionControl LoopControl FunctionControl MemorySemantics MemoryAccess
        KernelProfilingInfo CooperativeMatrixOperands MatrixMultiplyAccumulateOperands;
    values: SourceLanguage ExecutionModel AddressingModel MemoryModel ExecutionMode StorageClass Dim
        SamplerAddressingMode SamplerFilterMode ImageFormat ImageChannelOrder ImageChannelDataType FPRoundingMode
        FPDenormMode QuantizationModes FPOperationMode OverflowModes LinkageType AccessQualifier HostAccessQualifier
        FunctionParameterAttribute Decoration BuiltIn Scope GroupOperation KernelEnqueueFlags Capability
        PackedVectorFormat CooperativeMatrixLayout CooperativeMatrixUse InitializationModeQualifier LoadCacheControl
        StoreCacheControl NamedMaximumNumberOfRegisters FPEncoding;
}

/// The bits of `CooperativeMatrixOperands`, which rspirv cannot spell.
const MATRIX_OPERANDS: [&str; 5] = [
    "MatrixASignedComponentsKHR",
    "MatrixBSignedComponentsKHR",
    "MatrixCSignedComponentsKHR",
    "MatrixResultSignedComponentsKHR",
    "SaturatingAccumulationKHR",
];

impl Enumerant {
    /// The enumerants that a word of this kind holds, lowest bit first; `None` if the grammar lacks one.
    pub fn all_in(kind: OperandKind, word: u32) -> Option<SmallVec<[Self; 2]>> {
        if !is_mask(kind) {
            return Some(smallvec![Self::new(kind, word)?]);
        }
        (0..u32::BITS - word.leading_zeros())
            .map(|bit| 1 << bit)
            .filter(|bit| word & bit != 0)
            .map(|bit| Self::new(kind, bit))
            .collect()
    }

    /// How assembly spells a word of this kind; `None` if it holds anything but enumerants.
    pub fn spell(kind: OperandKind, word: u32) -> Option<String> {
        let names: Vec<_> = Self::all_in(kind, word)?.iter().map(Self::to_string).collect();
        Some(match kind {
            _ if !names.is_empty() => names.join("|"),
            OperandKind::CooperativeMatrixOperands => "NoneKHR".to_owned(),
            _ => "None".to_owned(),
        })
    }

    pub(super) fn capability(capability: spirv::Capability) -> Self {
        Self { kind: OperandKind::Capability, number: capability as u32, operand: capability.into() }
    }

    /// What its use demands. For a capability, `capabilities` are those that it implies.
    pub fn demand(&self) -> Demand {
        let version = versions::of_enumerant(self.kind, self.number);
        let availability = Availability::new(version, self.operand.required_extensions());
        Demand { capabilities: self.operand.required_capabilities(), availability }
    }

    /// The operands that follow this enumerant.
    pub(super) fn parameters(&self) -> Vec<LogicalOperand> {
        self.operand.additional_operands()
    }
}

impl fmt::Display for Enumerant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            OperandKind::CooperativeMatrixOperands => {
                f.write_str(MATRIX_OPERANDS[self.number.trailing_zeros() as usize])
            }
            _ => f.write_str(&self.operand.disassemble()),
        }
    }
}
