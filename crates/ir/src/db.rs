//! The database trait, the inputs, and the queries that later crates read the module through.

use std::ops::Range;
use std::sync::Arc;

use crate::{Definition, Diagnostic, Header, Metadata, Place, PointerWidth, Symbol, Target, Type};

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
}

/// Creates the empty module. Call it once for each database.
pub fn initialize(db: &mut dyn Db) {
    Module::new(db, Vec::new(), Target::default());
}

/// Replaces the module's text, and changes only the inputs whose own text changed.
pub fn set_text(_db: &mut dyn Db, _text: Arc<str>) {
    unimplemented!()
}

/// The verified definition of an item; `None` if it has an error.
pub fn definition(_db: &dyn Db, _item: Item) -> Option<&Arc<Definition>> {
    unimplemented!()
}

pub fn find_item(_db: &dyn Db, _name: Symbol) -> Option<Item> {
    unimplemented!()
}

/// The header of a symbol as it was parsed. It does not change with the body, and survives an error there.
pub fn header(_db: &dyn Db, _name: Symbol) -> Option<&Arc<Header>> {
    unimplemented!()
}

pub fn named_type(_db: &dyn Db, _name: Symbol) -> Option<Type> {
    unimplemented!()
}

/// The tuple of a named metadata node, such as `opencl.ocl.version`.
pub fn named_metadata(_db: &dyn Db, _name: Symbol) -> Option<&Metadata> {
    unimplemented!()
}

pub fn triple(_db: &dyn Db) -> Option<Symbol> {
    unimplemented!()
}

/// The `target datalayout` string.
pub fn data_layout(_db: &dyn Db) -> Option<Symbol> {
    unimplemented!()
}

pub fn pointer_width(_db: &dyn Db) -> PointerWidth {
    unimplemented!()
}

/// The syntax and verification errors of the whole module.
pub fn source_diagnostics(_db: &dyn Db) -> Vec<Diagnostic> {
    unimplemented!()
}

/// The bytes of the text that a place covers.
pub fn locate(_db: &dyn Db, _place: &Place) -> Range<usize> {
    unimplemented!()
}
