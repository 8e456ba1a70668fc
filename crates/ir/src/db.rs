//! The database trait, and its first inputs.

use crate::Editing;

#[salsa::db]
pub trait Db: salsa::Database {}

/// Creates the module, whose text is empty. Call it once for each database.
pub fn initialize(db: &mut dyn Db, editing: Editing) {
    crate::text::inputs::initialize(db);
    crate::module::supply::initialize(db, std::sync::Arc::new(crate::text::TextReader), editing);
}
