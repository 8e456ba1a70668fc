//! What OpenCL accepts, after "The OpenCL SPIR-V Environment Specification": the capabilities and SPIR-V extensions
//! that each version of OpenCL, each optional feature and each OpenCL extension brings.

use pointee_ir::{Environment, Version};
use spirv::Capability::{self, *};

/// What a device may have. `name` is an OpenCL extension, or a feature macro of OpenCL C 3.0.
pub(crate) struct Feature {
    pub(crate) name: &'static str,
    /// The first version of OpenCL whose environment allows it, as 10 × major + minor. Up to OpenCL 2.2 these agree with
    /// spirv-val. A device that lists an extension has it, whatever its version.
    pub(crate) since: u8,
    capabilities: &'static [Capability],
    extensions: &'static [&'static str],
}

const fn feature(
    name: &'static str,
    since: u8,
    capabilities: &'static [Capability],
    extensions: &'static [&'static str],
) -> Feature {
    Feature { name, since, capabilities, extensions }
}

/// What every device has.
const GUARANTEED: [Capability; 7] = [Addresses, Float16Buffer, Int16, Int8, Kernel, Linkage, Vector16];

const FLOAT_ATOMICS: &[Capability] = &[
    AtomicFloat16AddEXT,
    AtomicFloat32AddEXT,
    AtomicFloat64AddEXT,
    AtomicFloat16MinMaxEXT,
    AtomicFloat32MinMaxEXT,
    AtomicFloat64MinMaxEXT,
];

const FLOAT_ATOMIC_EXTENSIONS: &[&str] =
    &["SPV_EXT_shader_atomic_float_add", "SPV_EXT_shader_atomic_float16_add", "SPV_EXT_shader_atomic_float_min_max"];

const INTEL_SUBGROUPS: &[Capability] =
    &[Groups, SubgroupShuffleINTEL, SubgroupBufferBlockIOINTEL, SubgroupImageBlockIOINTEL];

#[rustfmt::skip]
pub(crate) const FEATURES: &[Feature] = &[
    feature("__opencl_c_int64", 12, &[Int64], &[]),
    feature("__opencl_c_images", 12, &[ImageBasic, LiteralSampler, Sampled1D, Image1D, SampledBuffer, ImageBuffer], &[]),
    feature("__opencl_c_read_write_images", 20, &[ImageReadWrite], &[]),
    feature("__opencl_c_generic_address_space", 20, &[GenericPointer], &[]),
    feature("__opencl_c_device_enqueue", 20, &[DeviceEnqueue], &[]),
    feature("__opencl_c_pipes", 20, &[Pipes], &[]),
    feature("__opencl_c_work_group_collective_functions", 20, &[Groups], &[]),
    feature("__opencl_c_subgroups", 21, &[Groups], &[]),
    feature("__opencl_c_subgroups", 22, &[SubgroupDispatch], &[]),
    feature("__opencl_c_pipes", 22, &[PipeStorage], &[]),
    feature("cl_khr_fp64", 12, &[Float64], &[]),
    feature("cl_khr_fp16", 12, &[Float16], &[]),
    feature("cl_khr_int64_base_atomics", 30, &[Int64Atomics], &[]),
    feature("cl_khr_int64_extended_atomics", 30, &[Int64Atomics], &[]),
    feature("cl_khr_mipmap_image", 30, &[ImageMipmap], &[]),
    feature("cl_khr_subgroups", 20, &[Groups], &[]),
    feature("cl_khr_subgroup_named_barrier", 22, &[NamedBarrier], &[]),
    feature("cl_khr_subgroup_non_uniform_vote", 20, &[GroupNonUniform, GroupNonUniformVote], &[]),
    feature("cl_khr_subgroup_ballot", 20, &[GroupNonUniformBallot], &[]),
    feature("cl_khr_subgroup_non_uniform_arithmetic", 20, &[GroupNonUniformArithmetic], &[]),
    feature("cl_khr_subgroup_shuffle", 20, &[GroupNonUniformShuffle], &[]),
    feature("cl_khr_subgroup_shuffle_relative", 20, &[GroupNonUniformShuffleRelative], &[]),
    feature("cl_khr_subgroup_clustered_reduce", 20, &[GroupNonUniformClustered], &[]),
    feature("cl_khr_subgroup_rotate", 20, &[GroupNonUniformRotateKHR], &["SPV_KHR_subgroup_rotate"]),
    feature("cl_khr_work_group_uniform_arithmetic", 20, &[GroupUniformArithmeticKHR], &["SPV_KHR_uniform_group_instructions"]),
    feature("cl_khr_integer_dot_product", 12, &[DotProduct, DotProductInput4x8Bit, DotProductInput4x8BitPacked], &["SPV_KHR_integer_dot_product"]),
    feature("cl_khr_extended_bit_ops", 12, &[BitInstructions], &["SPV_KHR_bit_instructions"]),
    feature("cl_khr_expect_assume", 12, &[ExpectAssumeKHR], &["SPV_KHR_expect_assume"]),
    feature("cl_khr_kernel_clock", 12, &[ShaderClockKHR], &["SPV_KHR_shader_clock"]),
    feature("cl_khr_spirv_linkonce_odr", 12, &[], &["SPV_KHR_linkonce_odr"]),
    feature("cl_khr_spirv_no_integer_wrap_decoration", 12, &[], &["SPV_KHR_no_integer_wrap_decoration"]),
    feature("cl_ext_float_atomics", 20, FLOAT_ATOMICS, FLOAT_ATOMIC_EXTENSIONS),
    feature("cl_intel_subgroups", 12, INTEL_SUBGROUPS, &["SPV_INTEL_subgroups"]),
    feature("cl_intel_spirv_subgroups", 12, INTEL_SUBGROUPS, &["SPV_INTEL_subgroups"]),
    feature("cl_intel_required_subgroup_size", 12, &[SubgroupDispatch], &[]),
    feature("cl_intel_function_pointers", 12, &[FunctionPointersINTEL, IndirectReferencesINTEL], &["SPV_INTEL_function_pointers"]),
];

/// The names that `--target-env` takes, each with its version of OpenCL and the highest SPIR-V version of that.
/// OpenCL 3.0 leaves the versions to the device.
const VERSIONS: [(&str, u8, Version); 5] = [
    ("opencl1.2", 12, Version(0)),
    ("opencl2.0", 20, Version(0)),
    ("opencl2.1", 21, Version(0)),
    ("opencl2.2", 22, Version(2)),
    ("opencl3.0", 30, Version::LATEST),
];

/// What some device of a version of OpenCL, such as `opencl1.2`, may accept: its optional features count as present.
pub fn named_environment(name: &str) -> Result<Environment, String> {
    let Some(&(_, opencl, max_version)) = VERSIONS.iter().find(|row| row.0 == name) else {
        return Err(format!("`{name}` is not one of {}", VERSIONS.map(|row| row.0).join(", ")));
    };
    // A vendor's extension is no part of a version of OpenCL.
    let features = FEATURES.iter().filter(|feature| feature.since <= opencl && !feature.name.starts_with("cl_intel"));
    Ok(environment(format!("OpenCL {}.{}", opencl / 10, opencl % 10), max_version, features))
}

pub(crate) fn environment<'a>(
    name: String,
    max_version: Version,
    features: impl Iterator<Item = &'a Feature>,
) -> Environment {
    let (mut capabilities, mut extensions) = (GUARANTEED.to_vec(), Vec::new());
    for feature in features {
        capabilities.extend(feature.capabilities);
        extensions.extend(feature.extensions.iter().map(|&name| name.to_owned()));
    }
    Environment::new(name, max_version, capabilities, extensions)
}

/// What a user can do about a missing capability.
pub(crate) fn advice(capability: Capability) -> String {
    match FEATURES.iter().find(|feature| feature.capabilities.contains(&capability)) {
        Some(feature) => format!("do without it, or build for a target that has `{}`", feature.name),
        None => "do without it, or build without `--target-env` and `--device`".to_owned(),
    }
}
