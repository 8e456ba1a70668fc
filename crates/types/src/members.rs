//! The pointers inside a type.

use pointee_ir::{PointerWidth, Type, TypeKind};

/// The most pointer members that a type may have. An array counts once.
pub const MAX_POINTER_MEMBERS: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerMember {
    /// For a member of an array, that of the first element.
    pub offset: u64,
    /// The innermost named struct that holds the pointer, and the offset in it.
    pub field: Option<(Type, u64)>,
}

/// The [wide](Type::is_wide) struct with pointers that a type is, or is an array of. A type without one has no wide
/// struct with pointers anywhere in it.
pub fn wide_struct(mut ty: Type) -> Option<Type> {
    while ty.is_wide() && ty.has_pointers() && !ty.is_struct() {
        ty = ty.member(0)?;
    }
    (ty.is_wide() && ty.has_pointers()).then_some(ty)
}

/// The pointers in a type, in order. Those of a [`wide_struct`] are never listed.
pub fn pointer_members(ty: Type, width: PointerWidth) -> Vec<PointerMember> {
    let mut members = Vec::new();
    visit(ty, PointerMember { offset: 0, field: None }, width, &mut members);
    members
}

fn visit(ty: Type, at: PointerMember, width: PointerWidth, members: &mut Vec<PointerMember>) {
    match *ty.kind() {
        _ if !ty.has_pointers() => {}
        TypeKind::Pointer { .. } => members.push(at),
        TypeKind::Struct { .. } if ty.is_wide() => {}
        TypeKind::Struct { name, fields, .. } => {
            let holder = if name.is_some() { Some((ty, 0)) } else { at.field };
            for (&field, &offset) in fields.iter().zip(ty.offsets(width)) {
                let holder = holder.map(|(named, start)| (named, start + offset));
                visit(field, PointerMember { offset: at.offset + offset, field: holder }, width, members);
            }
        }
        _ => ty.member(0).into_iter().for_each(|element| visit(element, at, width, members)),
    }
}
