//! The target types behind the names that clang mangles for OpenCL's opaque types.

use pointee_ir::Type;
use spirv::Dim;

/// The type that a name such as `ocl_event` or `ocl_image2d_ro` stands for.
pub(super) fn handle_type(name: &str) -> Option<Type> {
    let name = match name {
        "ocl_event" | "__spirv_Event" => "spirv.Event",
        "ocl_clkevent" | "__spirv_DeviceEvent" => "spirv.DeviceEvent",
        "ocl_queue" | "__spirv_Queue" => "spirv.Queue",
        "ocl_reserveid" | "__spirv_ReserveId" => "spirv.ReserveId",
        "ocl_sampler" | "__spirv_Sampler" => "spirv.Sampler",
        _ => return image_type(name.strip_prefix("ocl_image")?),
    };
    Some(Type::target(name, &[], &[]))
}

/// Reads a name such as `2d_array_depth_ro`.
fn image_type(name: &str) -> Option<Type> {
    let (shape, access) = name.rsplit_once('_')?;
    let access = ["ro", "wo", "rw"].iter().position(|known| *known == access)? as u32;
    let has = |property| u32::from(shape.contains(property));
    let dim = match shape.split('_').next()? {
        "1d" if shape.ends_with("buffer") => Dim::DimBuffer,
        "1d" => Dim::Dim1D,
        "2d" => Dim::Dim2D,
        "3d" => Dim::Dim3D,
        _ => return None,
    };
    Some(Type::target(
        "spirv.Image",
        &[Type::VOID],
        &[dim as u32, has("depth"), has("array"), has("msaa"), 0, 0, access],
    ))
}
