//! The database trait, the inputs, and the queries that later crates read the module through.

use std::sync::Arc;

use salsa::Durability;

use crate::module::check::{check_item, parse_item};
use crate::module::inputs::{Lookup, SectionKind, Tables, contents};
use crate::module::metadata::resolved;
use crate::module::settings::settings;
use crate::module::text::Text;
use crate::module::types::{NamedType, lookup_type};
use crate::{Definition, Header, Key, Metadata, Symbol, Target, Type};

#[salsa::db]
pub trait Db: salsa::Database {}

/// The one module of a database.
#[salsa::input(singleton, debug)]
pub struct Module {
    /// The functions, variables and aliases, in the order of the text.
    #[returns(deref)]
    pub items: Vec<Item>,
    pub target: Target,
}

/// A function, variable or alias. It keeps its identity while its name stays.
#[salsa::input(debug)]
pub struct Item {
    #[returns(copy)]
    pub name: Symbol,
    pub(crate) source: Text,
}

impl Item {
    /// From its first token to its last.
    pub fn text(self, db: &dyn Db) -> &str {
        self.source(db)
    }
}

/// Creates the empty module. Call it once for each database.
pub fn initialize(db: &mut dyn Db) {
    // Most edits change only the text of items. What rests on other inputs then needs no check.
    let _ = Module::builder(Vec::new(), Target::default()).durability(Durability::HIGH).new(db);
    let (items, sections, defined, outline) = Default::default();
    let _ = Tables::builder(items, sections, defined, outline)
        .durability(Durability::HIGH)
        .outline_durability(Durability::LOW)
        .new(db);
}

/// The verified definition of an item; `None` if it has an error.
pub fn definition(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    check_item(db, item).definition.as_ref()
}

pub fn find_item(db: &dyn Db, name: Symbol) -> Option<Item> {
    lookup_item(db, Lookup::new(db, Key::Item(name)))
}

#[salsa::tracked(returns(copy))]
fn lookup_item<'db>(db: &'db dyn Db, lookup: Lookup<'db>) -> Option<Item> {
    let Key::Item(name) = lookup.key(db) else { return None };
    Tables::get(db).items(db).get(&name).copied()
}

/// The header of a symbol as it was parsed. It does not change with the body, and survives an error there.
pub fn header(db: &dyn Db, name: Symbol) -> Option<&Arc<Header>> {
    lookup_header(db, Lookup::new(db, Key::Item(name)))
}

#[salsa::tracked(returns(as_ref))]
fn lookup_header<'db>(db: &'db dyn Db, lookup: Lookup<'db>) -> Option<Arc<Header>> {
    Some(parse_item(db, lookup_item(db, lookup)?).definition.as_ref()?.header.clone())
}

pub fn named_type(db: &dyn Db, name: Symbol) -> Option<Type> {
    if let NamedType::Resolved(ty) = lookup_type(db, Lookup::new(db, Key::Type(name))) { Some(ty) } else { None }
}

/// The tuple of a named metadata node, such as `opencl.ocl.version`.
pub fn named_metadata(db: &dyn Db, name: Symbol) -> Option<&Metadata> {
    resolved(db, Lookup::new(db, Key::NamedMetadata(name)))
}

/// The names of all named metadata.
pub fn metadata_names(db: &dyn Db) -> impl Iterator<Item = Symbol> {
    let entities = contents(db, SectionKind::NamedMetadata).entities.iter();
    entities.filter_map(|entity| if let Key::NamedMetadata(name) = entity.key { Some(name) } else { None })
}

/// Whether the module has `module asm` that is not blank.
pub fn has_assembly(db: &dyn Db) -> bool {
    settings(db).has_assembly
}

pub fn triple(db: &dyn Db) -> Option<Symbol> {
    settings(db).triple
}

/// The `target datalayout` string.
pub fn data_layout(db: &dyn Db) -> Option<Symbol> {
    settings(db).data_layout
}
