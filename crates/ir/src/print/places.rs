//! Where places are: in the module's own text, or else in a [`Listing`] that is printed when the first is asked for.

use std::ops::Range;
use std::sync::Arc;

use crate::module::properties::settings;
use crate::module::read::unverified;
use crate::text::item::parsed_map;
use crate::{Db, Item, Listing, Module, Place, SourceMap, items, metadata_names};

/// The text that [`locate`] gives bytes of: the module's own, or else one that is printed from it.
pub fn listing(db: &dyn Db) -> Arc<String> {
    Module::get(db).reader(db).listing(db).unwrap_or_else(|| printed(db).text.clone())
}

/// The positions within an item, also one with errors. If it was no text, they are in the [`listing`].
pub fn source_map(db: &dyn Db, item: Item) -> &SourceMap {
    let is_listed = item.source(db).is_some() && item.text(db).is_none();
    let listed = |name| Module::get(db).reader(db).source_map(db, name).or_else(|| printed(db).source_map(name));
    is_listed.then(|| listed(item.name(db))).flatten().unwrap_or_else(|| parsed_map(db, item))
}

/// The bytes of the [`listing`] that a place covers.
pub fn locate(db: &dyn Db, place: &Place) -> Range<usize> {
    Module::get(db).reader(db).locate(db, place).unwrap_or_else(|| printed(db).locate(place))
}

#[salsa::tracked(no_eq)]
fn printed(db: &dyn Db) -> Listing {
    let definitions: Vec<_> =
        items(db).iter().filter_map(|&item| Some((item.name(db), &**unverified(db, item)?))).collect();
    Listing::of(settings(db), metadata_names(db), &definitions)
}
