//! Address spaces as SPIR-V storage classes.

use pointee_ir::Space;
use spirv::StorageClass;

/// The storage class of an address space, if SPIR-V for OpenCL has one.
pub fn storage_class(space: Space) -> Option<StorageClass> {
    Some(match space {
        Space::PRIVATE => StorageClass::Function,
        // SYCL splits global memory into that of the device and that of the host.
        Space::GLOBAL | Space(5 | 6) => StorageClass::CrossWorkgroup,
        Space::CONSTANT => StorageClass::UniformConstant,
        Space::LOCAL => StorageClass::Workgroup,
        Space::GENERIC => StorageClass::Generic,
        Space::INPUT => StorageClass::Input,
        Space::CODE => StorageClass::CodeSectionINTEL,
        _ => return None,
    })
}
