//! Sizes and offsets as the module's data layout has them, for the passes before this one.

use pointee_ir::{Db, Type};

use super::{DataLayout, Types};

pub struct Layouts<'a>(Types<'a>);

impl<'a> Layouts<'a> {
    /// `None` if the data layout is refused.
    pub fn of_module(db: &'a dyn Db) -> Option<Self> {
        DataLayout::of_module(db).as_ref().ok().map(|layout| Self(Types::new(db, layout)))
    }

    /// The distance between array elements of this type.
    pub fn size(&self, ty: Type) -> u64 {
        self.0.size(ty)
    }

    /// The offset of a member of a struct.
    pub fn offset(&self, ty: Type, member: usize) -> u64 {
        self.0.storage(ty).fields.get(member).map_or(0, |field| field.0)
    }
}
