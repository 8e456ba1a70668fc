//! The target types behind the names that clang gives OpenCL's opaque types, in symbols and in metadata.

use pointee_ir::{Header, Metadata, Symbol, Type};
use pointee_target::handles;
use spirv::Dim;

use super::flow::Node;
use crate::class::handle;
use crate::mangling;

/// The builtins that return a handle, which their mangling does not say.
const RESULTS: [(&str, &str); 6] = [
    ("__spirv_GroupAsyncCopy", handles::EVENT),
    ("__translate_sampler_initializer", handles::SAMPLER),
    ("async_work_group_copy", handles::EVENT),
    ("async_work_group_strided_copy", handles::EVENT),
    ("create_user_event", handles::DEVICE_EVENT),
    ("get_default_queue", handles::QUEUE),
];

/// The type that a name such as `ocl_event` or `ocl_image2d_ro` stands for.
pub(crate) fn mangled_handle(name: &str) -> Option<Type> {
    if let Some(shape) = name.strip_prefix("ocl_image") {
        return image(shape, ["_ro", "_wo", "_rw"].iter().position(|access| shape.ends_with(access)));
    }
    handles::in_symbol(name).map(|handle| Type::target(handle.name, &[], &[]))
}

/// The type that a kernel's metadata gives as, say, `image2d_t` and `write_only`.
fn source_handle(name: &str, access: Option<&str>) -> Option<Type> {
    if let Some(shape) = name.strip_prefix("image").filter(|shape| shape.ends_with("_t")) {
        return image(shape, ["read_only", "write_only", "read_write"].iter().position(|&it| Some(it) == access));
    }
    handles::in_source(name).map(|handle| Type::target(handle.name, &[], &[]))
}

/// Reads a shape such as `2d_array_depth`. An image is read-only unless it says otherwise.
fn image(shape: &str, access: Option<usize>) -> Option<Type> {
    let has = |property| u32::from(shape.contains(property));
    let dim = match shape.get(..2)? {
        "1d" if shape.contains("buffer") => Dim::DimBuffer,
        "1d" => Dim::Dim1D,
        "2d" => Dim::Dim2D,
        "3d" => Dim::Dim3D,
        _ => return None,
    };
    let integers = [dim.0, has("depth"), has("array"), has("msaa"), 0, 0, access.unwrap_or(0) as u32];
    Some(Type::target(handles::IMAGE, &[Type::VOID], &integers))
}

pub(super) fn has_null(ty: Type) -> bool {
    handle(ty, handles::IMAGE).or(handle(ty, handles::SAMPLER)).is_none()
}

/// A quick test that every symbol with a handle for a parameter passes.
pub(super) fn mentions_handle(symbol: Symbol) -> bool {
    symbol.as_str().starts_with("_Z") && symbol.as_str().contains("ocl_")
}

/// The pointers of a signature that the function's name says are handles.
pub(super) fn declared_handles(header: &Header) -> Vec<(Node, Type)> {
    let Some((result, parameters)) = header.signature() else { return Vec::new() };
    let symbol = header.name.as_str();
    let mangled = mangling::parameters(symbol).filter(|mangled| mangled.len() == parameters.len()).unwrap_or_default();
    let mut handles = pointer_parameters(header, |at| mangled.get(at)?.handle());
    let name = mangling::plain_name(symbol).unwrap_or(symbol);
    let returned = RESULTS.iter().find(|row| row.0 == name && result.is_pointer());
    handles.extend(returned.map(|row| (Node::Result(header.name), Type::target(row.1, &[], &[]))));
    handles
}

/// The pointer parameters that a kernel's metadata says are handles.
pub(super) fn kernel_handles(header: &Header) -> Vec<(Node, Type)> {
    let entry = |kind, at: usize| header.attachment(kind)?.members().get(at).and_then(Metadata::as_str);
    pointer_parameters(header, |at| {
        let name = entry("kernel_arg_base_type", at).or_else(|| entry("kernel_arg_type", at))?;
        source_handle(name, entry("kernel_arg_access_qual", at))
    })
}

fn pointer_parameters(header: &Header, handle_at: impl Fn(usize) -> Option<Type>) -> Vec<(Node, Type)> {
    let parameters = header.signature().map_or(&[][..], |(_, parameters)| parameters);
    let pointers = (0..parameters.len()).filter(|&at| parameters[at].is_pointer());
    pointers.filter_map(|at| Some((Node::parameter(header.name, at), handle_at(at)?))).collect()
}
