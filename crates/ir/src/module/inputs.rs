//! The module's inputs.
//!
//! Salsa skips a query without a look at its parts only if all that it read is more durable than what changed. So every
//! input is durable, until someone types in it. The first key in a place then has salsa check the whole module, and each
//! later one only what rests on the places that were typed in.

use std::sync::Arc;

use pointee_target::Target;
use rustc_hash::{FxHashMap, FxHashSet};
use salsa::Durability;

use super::item::Slot;
use crate::{Db, Item, Reader, Symbol};

/// How a module will be changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editing {
    /// Not at all, most likely: one build follows, whose steps hand on each [`Product`](crate::Product).
    Never,
    /// Anywhere, as by a front end.
    Batch,
    /// Key by key, mostly where the last key was.
    Live,
}

/// The one module of a database.
///
/// A query that every item asks takes it as its key. For one without a key salsa interns `()` at each call, under one lock.
#[salsa::input(singleton)]
pub struct Module {
    pub target: Target,
    /// See [`is_hint`](crate::reading::is_hint).
    pub hint_attributes: Vec<String>,
    #[returns(copy)]
    pub editing: Editing,
    pub reader: Arc<dyn Reader>,
    #[returns(deref)]
    pub(crate) buckets: Vec<Bucket>,
    pub(super) names: Names,
    /// The names that were typed. Only a search that misses `names` depends on them.
    pub(super) typed_names: Names,
    pub(super) spare: Vec<Entry>,
    /// See [`leave_out`](crate::leave_out).
    pub left_out: FxHashSet<Item>,
}

/// A share of the items. A question about the whole module is a query for each bucket, so that salsa can skip the
/// buckets that no edit has reached without a look at their items.
#[salsa::input(debug)]
pub struct Bucket {
    /// In the order of the module.
    #[returns(deref)]
    pub items: Vec<Item>,
}

pub(super) type Names = FxHashMap<Symbol, Entry>;

#[derive(Clone, Copy)]
pub struct Entry {
    pub(super) item: Item,
    pub(super) slot: Slot,
    pub(super) bucket: Bucket,
}

impl Module {
    pub(crate) fn create(db: &mut dyn Db, reader: Arc<dyn Reader>, editing: Editing) {
        let (target, hints, buckets, names, typed_names, spare, left_out) = Default::default();
        let _ = Self::builder(target, hints, editing, reader, buckets, names, typed_names, spare, left_out)
            .durability(Durability::HIGH)
            .typed_names_durability(Durability::LOW)
            .spare_durability(Durability::LOW)
            .new(db);
    }

    pub(super) fn entry(self, db: &dyn Db, name: Symbol) -> Option<Entry> {
        self.names(db).get(&name).or_else(|| self.typed_names(db).get(&name)).copied()
    }

    /// Like [`find_item`](crate::find_item), also for one that is left out. A query that calls this depends on all names.
    pub fn item(self, db: &dyn Db, name: Symbol) -> Option<Item> {
        self.entry(db, name).map(|entry| entry.item)
    }

    /// All that the reader supplied, in no order.
    pub fn supplied(self, db: &dyn Db) -> impl Iterator<Item = (Symbol, Item)> {
        self.names(db).iter().chain(self.typed_names(db)).map(|(&name, entry)| (name, entry.item))
    }
}
