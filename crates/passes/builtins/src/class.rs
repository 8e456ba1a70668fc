//! The classes of types, and the parts of a handle or cooperative matrix.

use pointee_ir::{Type, TypeKind};
pub(crate) use pointee_target::class::*;
use pointee_target::handles;

/// The type and integer parameters of `ty`, if it is the target type of this name.
pub(crate) fn handle(ty: Type, wanted: &str) -> Option<(&'static [Type], &'static [u32])> {
    match *ty.kind() {
        TypeKind::Target { name, types, integers } if name.as_str() == wanted => Some((types, integers)),
        _ => None,
    }
}

/// The component of a cooperative matrix, and its scope, rows, columns and use.
pub(crate) fn matrix(ty: Type) -> Option<(Type, [u32; 4])> {
    let (&[component], integers) = handle(ty, handles::COOPERATIVE_MATRIX)? else { return None };
    Some((component, integers.try_into().ok()?))
}

/// The element of a vector or cooperative matrix, and any other type itself.
pub(crate) fn component(ty: Type) -> Type {
    matrix(ty).map_or(ty.scalar(), |(component, _)| component)
}

/// Whether two types differ at most in their component.
pub(crate) fn have_one_shape(left: Type, right: Type) -> bool {
    left.lanes() == right.lanes() && matrix(left).map(|(_, shape)| shape) == matrix(right).map(|(_, shape)| shape)
}
