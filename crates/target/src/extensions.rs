//! One record for each SPIR-V extension that pointee uses. What its instructions and enumerants need is in the grammar.

use spirv::Capability;
use spirv::capability::*;

use crate::opencl::{Feature, feature};

/// A SPIR-V extension.
#[derive(Debug)]
pub struct Extension {
    /// Such as `SPV_KHR_linkonce_odr`.
    pub name: &'static str,
    /// The extensions of OpenCL that bring it. Without one, no environment and no device has it.
    pub(crate) opencl: &'static [Feature],
}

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

const EMPTY: Extension = Extension { name: "", opencl: &[] };

const INTEL_SUBGROUP_CAPABILITIES: &[Capability] =
    &[Groups, SubgroupShuffleINTEL, SubgroupBufferBlockIOINTEL, SubgroupImageBlockIOINTEL];

records! {
    EXT_OPTNONE "SPV_EXT_optnone" {}
    EXT_RELAXED_PRINTF "SPV_EXT_relaxed_printf_string_address_space" {}
    EXT_ATOMIC_FLOAT_ADD "SPV_EXT_shader_atomic_float_add" {
        opencl: &[feature("cl_ext_float_atomics", 20, &[AtomicFloat32AddEXT, AtomicFloat64AddEXT])],
    }
    EXT_ATOMIC_FLOAT16_ADD "SPV_EXT_shader_atomic_float16_add" {
        opencl: &[feature("cl_ext_float_atomics", 20, &[AtomicFloat16AddEXT])],
    }
    EXT_ATOMIC_FLOAT_MIN_MAX "SPV_EXT_shader_atomic_float_min_max" {
        opencl: &[feature(
            "cl_ext_float_atomics", 20, &[AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT],
        )],
    }

    INTEL_FUNCTION_POINTERS "SPV_INTEL_function_pointers" {
        opencl: &[feature("cl_intel_function_pointers", 12, &[FunctionPointersINTEL, IndirectReferencesINTEL])],
    }
    INTEL_OPTNONE "SPV_INTEL_optnone" {}
    INTEL_SUBGROUPS "SPV_INTEL_subgroups" {
        opencl: &[
            feature("cl_intel_subgroups", 12, INTEL_SUBGROUP_CAPABILITIES),
            feature("cl_intel_spirv_subgroups", 12, INTEL_SUBGROUP_CAPABILITIES),
        ],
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
    }
    KHR_SUBGROUP_ROTATE "SPV_KHR_subgroup_rotate" {
        opencl: &[feature("cl_khr_subgroup_rotate", 20, &[GroupNonUniformRotateKHR])],
    }
    KHR_UNIFORM_GROUP_INSTRUCTIONS "SPV_KHR_uniform_group_instructions" {
        opencl: &[feature("cl_khr_work_group_uniform_arithmetic", 20, &[GroupUniformArithmeticKHR])],
    }
}
