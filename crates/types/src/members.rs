//! The pointers inside a type.

use pointee_ir::{PointerWidth, Type, TypeKind};

/// The most pointer members that a type may have. An array counts once.
pub const MAX_POINTER_MEMBERS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointerMember {
    /// For a member of an array, that of the first element.
    pub offset: u64,
    /// The innermost named struct that holds the pointer, and the offset in it.
    pub field: Option<(Type, u64)>,
}

/// The pointers in a type, in order; `None` if there are more than [`MAX_POINTER_MEMBERS`].
pub fn pointer_members(ty: Type, width: PointerWidth) -> Option<Vec<PointerMember>> {
    let mut members = Vec::new();
    visit(ty, PointerMember { offset: 0, field: None }, width, &mut members)?;
    Some(members)
}

fn visit(ty: Type, at: PointerMember, width: PointerWidth, members: &mut Vec<PointerMember>) -> Option<()> {
    match *ty.kind() {
        _ if !ty.has_pointers() => {}
        TypeKind::Pointer { .. } => members.push(at),
        TypeKind::Struct { name, fields, .. } => {
            let holder = if name.is_some() { Some((ty, 0)) } else { at.field };
            for (&field, &offset) in fields.iter().zip(ty.offsets(width)) {
                let holder = holder.map(|(named, start)| (named, start + offset));
                visit(field, PointerMember { offset: at.offset + offset, field: holder }, width, members)?;
            }
        }
        _ => visit(ty.member(0)?, at, width, members)?,
    }
    (members.len() <= MAX_POINTER_MEMBERS).then_some(())
}
