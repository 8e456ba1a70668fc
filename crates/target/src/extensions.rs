//! One record for each SPIR-V extension that pointee uses. What its instructions and enumerants need is in the grammar.

use spirv::capability::*;
use spirv::{Capability, Decoration, Op};

use crate::Space;
use crate::class::*;
use crate::opencl::{Feature, feature};
use crate::signature::Slot::*;
use crate::signature::*;

/// A SPIR-V extension.
#[derive(Debug)]
pub struct Extension {
    /// Such as `SPV_KHR_linkonce_odr`.
    pub name: &'static str,
    /// The extensions of OpenCL that bring it. Without one, no environment and no device has it.
    pub(crate) opencl: &'static [Feature],
    /// The instructions that a kernel may call as `__spirv_Name`.
    pub(crate) calls: &'static [(&'static [Op], Signature)],
    /// The decorations that only some ids may have.
    pub(crate) decorations: &'static [(&'static [Decoration], Subject)],
}

/// Whether an id may have a decoration, given the opcode that defines it, and the space that it points into.
pub(crate) type Subject = fn(Op, Option<Space>) -> bool;

const GLOBAL_VARIABLE: Subject = |opcode, space| opcode == Op::Variable && space != Some(Space::PRIVATE);

macro_rules! records {
    ($($constant:ident $name:literal { $($field:ident: $value:expr),* $(,)? })*) => {
        $(
            #[doc = concat!("`", $name, "`.")]
            #[allow(clippy::needless_update, reason = "a record may have every field")]
            pub static $constant: Extension = Extension { name: $name, $($field: $value,)* ..EMPTY };
        )*

        /// Every record.
        pub static ALL: &[&Extension] = &[$(&$constant),*];
    };
}

/// Rows of the form `names: class of T, (operands) -> result;`.
macro_rules! calls {
    ($($($name:ident)+: $class:expr, ($($operand:expr),*) -> $result:expr;)*) => {
        &[$((&[$(Op::$name),+], Signature { class: $class, operands: &[$($operand),*], result: $result })),*]
    };
}

const EMPTY: Extension = Extension { name: "", opencl: &[], calls: &[], decorations: &[] };

const INTEL_SUBGROUP_CAPABILITIES: &[Capability] =
    &[Groups, SubgroupShuffleINTEL, SubgroupBufferBlockIOINTEL, SubgroupImageBlockIOINTEL];

records! {
    EXT_OPTNONE "SPV_EXT_optnone" {}
    EXT_RELAXED_PRINTF "SPV_EXT_relaxed_printf_string_address_space" {}
    EXT_ATOMIC_FLOAT_ADD "SPV_EXT_shader_atomic_float_add" {
        opencl: &[feature("cl_ext_float_atomics", 20, &[AtomicFloat32AddEXT, AtomicFloat64AddEXT])],
        calls: calls! {
            AtomicFAddEXT: FLOAT.scalar(), (ATOM, SCOPE, SEMANTICS, T) -> T;
        },
    }
    EXT_ATOMIC_FLOAT16_ADD "SPV_EXT_shader_atomic_float16_add" {
        opencl: &[feature("cl_ext_float_atomics", 20, &[AtomicFloat16AddEXT])],
    }
    EXT_ATOMIC_FLOAT_MIN_MAX "SPV_EXT_shader_atomic_float_min_max" {
        opencl: &[feature(
            "cl_ext_float_atomics", 20, &[AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT],
        )],
        calls: calls! {
            AtomicFMinEXT AtomicFMaxEXT: FLOAT.scalar(), (ATOM, SCOPE, SEMANTICS, T) -> T;
        },
    }

    INTEL_FUNCTION_POINTERS "SPV_INTEL_function_pointers" {
        opencl: &[feature("cl_intel_function_pointers", 12, &[FunctionPointersINTEL, IndirectReferencesINTEL])],
    }
    INTEL_GLOBAL_VARIABLE_DECORATIONS "SPV_INTEL_global_variable_decorations" {
        decorations: &[(
            &[Decoration::OldHostAccessINTEL, Decoration::InitModeINTEL, Decoration::ImplementInCSRINTEL],
            GLOBAL_VARIABLE,
        )],
    }
    INTEL_GLOBAL_VARIABLE_HOST_ACCESS "SPV_INTEL_global_variable_host_access" {
        decorations: &[(&[Decoration::HostAccessINTEL], GLOBAL_VARIABLE)],
    }
    INTEL_OPTNONE "SPV_INTEL_optnone" {}
    INTEL_SPLIT_BARRIER "SPV_INTEL_split_barrier" {
        calls: calls! {
            ControlBarrierArriveINTEL ControlBarrierWaitINTEL: NONE, (SCOPE, SCOPE, SEMANTICS) -> Void;
        },
    }
    INTEL_SUBGROUPS "SPV_INTEL_subgroups" {
        opencl: &[
            feature("cl_intel_subgroups", 12, INTEL_SUBGROUP_CAPABILITIES),
            feature("cl_intel_spirv_subgroups", 12, INTEL_SUBGROUP_CAPABILITIES),
        ],
        calls: calls! {
            SubgroupShuffleINTEL SubgroupShuffleXorINTEL: NUMBER, (T, I32) -> T;
            SubgroupShuffleDownINTEL SubgroupShuffleUpINTEL: NUMBER, (T, T, I32) -> T;
            SubgroupBlockReadINTEL: NUMBER, (To(READABLE, &Lane)) -> T;
            SubgroupBlockWriteINTEL: NUMBER, (To(WRITABLE, &Lane), T) -> Void;
            SubgroupImageBlockReadINTEL: NUMBER, (IMAGE, Of(INT32.lanes(&[2]))) -> T;
            SubgroupImageBlockWriteINTEL: NUMBER, (IMAGE, Of(INT32.lanes(&[2])), T) -> Void;
        },
    }
    INTEL_SUBGROUP_MATRIX_MULTIPLY_ACCUMULATE "SPV_INTEL_subgroup_matrix_multiply_accumulate" {
        calls: calls! {
            SubgroupMatrixMultiplyAccumulateINTEL: INT.or(FLOAT), (
                Constant(|depth| depth > 0), Of(INT.or(FLOAT)), Of(INT.or(FLOAT)), T,
                Optional(&Literal(|operands| operands < 1 << 14))
            ) -> T;
        },
    }
    INTEL_TENSOR_FLOAT32 "SPV_INTEL_tensor_float32_conversion" {
        calls: calls! {
            RoundFToTF32INTEL: FLOAT32, (T) -> T;
        },
    }
    INTEL_TERNARY_BITWISE_FUNCTION "SPV_INTEL_ternary_bitwise_function" {
        calls: calls! {
            BitwiseFunctionINTEL: INT, (T, T, T, Constant(|table| table <= 0xff)) -> T;
        },
    }
    INTEL_VARIABLE_LENGTH_ARRAY "SPV_INTEL_variable_length_array" {}

    KHR_BFLOAT16 "SPV_KHR_bfloat16" {}
    KHR_BIT_INSTRUCTIONS "SPV_KHR_bit_instructions" {
        opencl: &[feature("cl_khr_extended_bit_ops", 12, &[BitInstructions])],
    }
    KHR_COOPERATIVE_MATRIX "SPV_KHR_cooperative_matrix" {}
    KHR_EXPECT_ASSUME "SPV_KHR_expect_assume" {
        opencl: &[feature("cl_khr_expect_assume", 12, &[ExpectAssumeKHR])],
    }
    KHR_FLOAT_CONTROLS "SPV_KHR_float_controls" {}
    KHR_INTEGER_DOT_PRODUCT "SPV_KHR_integer_dot_product" {
        opencl: &[feature(
            "cl_khr_integer_dot_product", 12, &[DotProduct, DotProductInput4x8Bit, DotProductInput4x8BitPacked],
        )],
    }
    KHR_LINKONCE_ODR "SPV_KHR_linkonce_odr" {
        opencl: &[feature("cl_khr_spirv_linkonce_odr", 12, &[])],
    }
    KHR_NO_INTEGER_WRAP "SPV_KHR_no_integer_wrap_decoration" {
        opencl: &[feature("cl_khr_spirv_no_integer_wrap_decoration", 12, &[])],
    }
    KHR_NON_SEMANTIC_INFO "SPV_KHR_non_semantic_info" {}
    KHR_SHADER_CLOCK "SPV_KHR_shader_clock" {
        opencl: &[feature("cl_khr_kernel_clock", 12, &[ShaderClockKHR])],
        calls: calls! {
            ReadClockKHR: NONE, (SCOPE) -> Of(INT32.or(INT64).lanes(&[1, 2]));
        },
    }
    KHR_SUBGROUP_ROTATE "SPV_KHR_subgroup_rotate" {
        opencl: &[feature("cl_khr_subgroup_rotate", 20, &[GroupNonUniformRotateKHR])],
        calls: calls! {
            GroupNonUniformRotateKHR: VALUE, (GROUP, T, INDEX, Optional(&CLUSTER)) -> T;
        },
    }
    KHR_UNIFORM_GROUP_INSTRUCTIONS "SPV_KHR_uniform_group_instructions" {
        opencl: &[feature("cl_khr_work_group_uniform_arithmetic", 20, &[GroupUniformArithmeticKHR])],
        calls: calls! {
            GroupIMulKHR GroupBitwiseAndKHR GroupBitwiseOrKHR GroupBitwiseXorKHR: INT, (GROUP, REDUCE_OR_SCAN, T) -> T;
            GroupFMulKHR: FLOAT, (GROUP, REDUCE_OR_SCAN, T) -> T;
            GroupLogicalAndKHR GroupLogicalOrKHR GroupLogicalXorKHR: NONE, (GROUP, REDUCE_OR_SCAN, Bool) -> Bool;
        },
    }
}

/// Each instruction that a record lets kernels call.
pub fn calls() -> impl Iterator<Item = (Op, &'static Signature)> {
    let rows = ALL.iter().flat_map(|extension| extension.calls);
    rows.flat_map(|(opcodes, signature)| opcodes.iter().map(move |&opcode| (opcode, signature)))
}

/// Whether no record keeps a decoration from an id with this opcode, which points into this space.
pub fn admits(decoration: Decoration, opcode: Op, space: Option<Space>) -> bool {
    let mut rows = ALL.iter().flat_map(|extension| extension.decorations);
    rows.all(|(decorations, is_subject)| !decorations.contains(&decoration) || is_subject(opcode, space))
}

#[cfg(test)]
mod tests {
    use spirv::grammar::{self, Count, OperandKind};

    use super::*;

    #[test]
    fn each_call_is_an_instruction_of_its_extension() {
        for extension in ALL {
            for opcode in extension.calls.iter().flat_map(|row| row.0) {
                let mut capabilities = opcode.row().unwrap().capabilities().iter();
                let is_brought = |&it| grammar::availability(it).extensions.contains(&extension.name);
                assert!(capabilities.any(is_brought), "{opcode:?} is not of {}", extension.name);
            }
        }
    }

    #[test]
    fn each_signature_has_the_operands_of_the_grammar() {
        for (opcode, signature) in calls() {
            let is_input = |kind| !matches!(kind, OperandKind::IdResultType | OperandKind::IdResult);
            let expected = opcode.row().unwrap().operands().iter().filter(|it| is_input(it.kind));
            let needed = expected.clone().filter(|it| it.count == Count::One).count();
            assert!((needed..=expected.count()).contains(&signature.operands.len()), "{opcode:?}");
        }
    }
}
