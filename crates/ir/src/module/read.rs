//! Each item as it was read, before it is verified.

use std::sync::Arc;

use super::lookup::{Lookup, lookup_item};
use crate::{Db, Definition, Diagnostic, Editing, Header, Item, Key, Loan, Module, Product, Reading, Symbol};

/// A [`Reading`], whose definition may pass on.
pub(crate) struct ReadItem {
    definition: Option<Product>,
    header: Option<Arc<Header>>,
    pub(crate) is_whole: bool,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) references: Vec<Key>,
}

impl ReadItem {
    pub(crate) fn take(&self, db: &dyn Db, item: Item) -> Option<Arc<Definition>> {
        Some(self.definition.as_ref()?.lend(Loan::Take, || read_again(db, item)))
    }
}

/// Whether each item stays cached as it was read. Debug information reads it again in the end.
pub(crate) fn keeps_definitions(db: &dyn Db) -> bool {
    let module = Module::get(db);
    module.editing(db) != Editing::Never || module.target(db).debug
}

fn read(db: &dyn Db, item: Item) -> Reading {
    item.source(db).map(|source| source.read(db, item.name(db))).unwrap_or_default()
}

#[cold]
pub(crate) fn read_again(db: &dyn Db, item: Item) -> Arc<Definition> {
    read(db, item).definition.expect("the same source gave one")
}

#[salsa::tracked(no_eq)]
pub(crate) fn read_item(db: &dyn Db, item: Item) -> ReadItem {
    let Reading { definition, is_whole, diagnostics, references } = read(db, item);
    let header = definition.as_ref().map(|definition| definition.header.clone());
    let definition = definition.map(|definition| Product::new(definition, keeps_definitions(db)));
    ReadItem { definition, header, is_whole, diagnostics, references }
}

/// The definition of an item as it was read, whatever its errors, and even if it is left out.
pub fn unverified(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    Some(read_item(db, item).definition.as_ref()?.keep(|| read_again(db, item)))
}

/// What the reader reports about an item.
pub fn reader_diagnostics(db: &dyn Db, item: Item) -> &[Diagnostic] {
    &read_item(db, item).diagnostics
}

/// The header of a symbol as it was read. It does not change with the body, and survives an error there.
pub fn header(db: &dyn Db, name: Symbol) -> Option<&Arc<Header>> {
    lookup_header(db, Lookup::new(db, Key::Item(name)))
}

#[salsa::tracked(returns(as_ref))]
fn lookup_header<'db>(db: &'db dyn Db, lookup: Lookup<'db>) -> Option<Arc<Header>> {
    read_item(db, lookup_item(db, lookup)?).header.clone()
}
