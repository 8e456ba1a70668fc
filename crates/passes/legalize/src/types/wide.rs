//! The answers about wide types, which are found once for the module and not in each function that uses one.

use std::sync::Arc;

use pointee_ir::{Db, Type};

use super::{DataLayout, Storage, Types};
use crate::scan::Needs;

#[salsa::interned]
struct Wide<'db> {
    #[returns(copy)]
    ty: Type,
}

pub(super) fn needs(db: &dyn Db, ty: Type) -> Needs {
    needs_of(db, Wide::new(db, ty))
}

pub(super) fn after(db: &dyn Db, step: Needs, ty: Type) -> Type {
    replacement_of(db, Wide::new(db, ty), step)
}

pub(super) fn storage(db: &dyn Db, ty: Type) -> Arc<Storage> {
    storage_of(db, Wide::new(db, ty))
}

#[salsa::tracked(returns(copy))]
fn needs_of<'db>(db: &'db dyn Db, wide: Wide<'db>) -> Needs {
    types(db).needs_of_members(wide.ty(db))
}

#[salsa::tracked(returns(copy))]
fn replacement_of<'db>(db: &'db dyn Db, wide: Wide<'db>, step: Needs) -> Type {
    types(db).members_after(step, wide.ty(db))
}

#[salsa::tracked(returns(clone))]
fn storage_of<'db>(db: &'db dyn Db, wide: Wide<'db>) -> Arc<Storage> {
    Arc::new(types(db).lay_out(wide.ty(db)))
}

fn types(db: &dyn Db) -> Types<'_> {
    Types::new(db, DataLayout::of_module(db).as_ref().expect("whoever asks has the module's layout"))
}
