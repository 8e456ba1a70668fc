//! Before target types, an image, sampler or event was a pointer to an opaque struct with a telling name.

use crate::Type;

/// The name after `opencl.`, the target type, and its integers.
const HANDLES: &[(&str, &str, &[u32])] = &[
    ("sampler_t", "spirv.Sampler", &[]),
    ("event_t", "spirv.Event", &[]),
    ("clk_event_t", "spirv.DeviceEvent", &[]),
    ("queue_t", "spirv.Queue", &[]),
    ("reserve_id_t", "spirv.ReserveId", &[]),
    ("pipe_t", "spirv.Pipe", &[0]),
    ("pipe_ro_t", "spirv.Pipe", &[0]),
    ("pipe_wo_t", "spirv.Pipe", &[1]),
];

const SPIRV_HANDLES: &[&str] =
    &["Image", "SampledImage", "Sampler", "Event", "DeviceEvent", "Queue", "ReserveId", "Pipe", "PipeStorage"];

/// The target type that a pointer to the struct `name` stands for.
pub(super) fn target_type(name: &str) -> Option<Type> {
    // A linker tells repeated names apart with a further `.N`.
    let mut parts = name.split('.');
    match (parts.next()?, parts.next()?) {
        ("opencl", name) => match HANDLES.iter().find(|(known, ..)| *known == name) {
            Some((_, target, integers)) => Some(Type::target(target, &[], integers)),
            None => image(name.strip_prefix("image")?.strip_suffix("_t")?),
        },
        ("spirv", name) if SPIRV_HANDLES.contains(&name) => {
            spirv_handle(name, parts.next().and_then(|operands| operands.strip_prefix('_')))
        }
        _ => None,
    }
}

/// `2d_array_depth_ro` as the operands of `OpTypeImage`.
fn image(description: &str) -> Option<Type> {
    let [mut dimension, mut depth, mut arrayed, mut multisampled, mut access] = [0; 5];
    for word in description.split('_') {
        match word {
            "1d" | "ro" => {}
            "2d" => dimension = spirv::Dim::Dim2D.0,
            "3d" => dimension = spirv::Dim::Dim3D.0,
            "buffer" => dimension = spirv::Dim::DimBuffer.0,
            "depth" => depth = 1,
            "array" => arrayed = 1,
            "msaa" => multisampled = 1,
            "wo" => access = spirv::AccessQualifier::WriteOnly.0,
            "rw" => access = spirv::AccessQualifier::ReadWrite.0,
            _ => return None,
        }
    }
    Some(Type::target("spirv.Image", &[Type::VOID], &[dimension, depth, arrayed, multisampled, 0, 0, access]))
}

/// `Image` with `void_1_0_0_0_0_0_0`.
fn spirv_handle(name: &str, operands: Option<&str>) -> Option<Type> {
    let (mut types, mut integers) = (Vec::new(), Vec::new());
    for operand in operands.into_iter().flat_map(|operands| operands.split('_')) {
        match operand {
            "void" => types.push(Type::VOID),
            "half" => types.push(Type::HALF),
            "float" => types.push(Type::FLOAT),
            "int" | "uint" => types.push(Type::I32),
            "long" | "ulong" => types.push(Type::I64),
            _ => integers.push(operand.parse().ok()?),
        }
    }
    Some(Type::target(&format!("spirv.{name}"), &types, &integers))
}
