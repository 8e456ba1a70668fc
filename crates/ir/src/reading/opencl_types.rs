//! Before target types, an image, sampler or event was a pointer to an opaque struct with a telling name.

use pointee_target::handles;
use spirv::AccessQualifier;

use crate::Type;

/// The target type that a pointer to the struct `name` stands for.
pub fn handle_type(name: &str) -> Option<Type> {
    // A linker tells repeated names apart with a further `.N`.
    let mut parts = name.split('.');
    match (parts.next()?, parts.next()?) {
        ("opencl", "pipe_t" | "pipe_ro_t") => Some(pipe(AccessQualifier::ReadOnly)),
        ("opencl", "pipe_wo_t") => Some(pipe(AccessQualifier::WriteOnly)),
        ("opencl", name) => match handles::in_source(name) {
            Some(handle) => Some(Type::target(handle.name, &[], &[])),
            None => image(name.strip_prefix("image")?.strip_suffix("_t")?),
        },
        ("spirv", name) => {
            let handle = handles::named(&format!("spirv.{name}"))?;
            spirv_handle(handle.name, parts.next().and_then(|operands| operands.strip_prefix('_')))
        }
        _ => None,
    }
}

fn pipe(access: AccessQualifier) -> Type {
    Type::target(handles::PIPE, &[], &[access.0])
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
            "wo" => access = AccessQualifier::WriteOnly.0,
            "rw" => access = AccessQualifier::ReadWrite.0,
            _ => return None,
        }
    }
    Some(Type::target(handles::IMAGE, &[Type::VOID], &[dimension, depth, arrayed, multisampled, 0, 0, access]))
}

/// An image with `void_1_0_0_0_0_0_0`.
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
    Some(Type::target(name, &types, &integers))
}
