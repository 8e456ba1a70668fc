//! The salsa database, and its log of the queries that execute.

use std::sync::{Arc, Mutex, PoisonError};

use pointee_ir::Item;
use pointee_pass::{Pipeline, Step};
use salsa::plumbing::{FromId, ZalsaDatabase};
use salsa::{Database as _, DatabaseKeyIndex, Event, EventKind, Storage};

/// A query that was computed, because it had no result or its result may have been out of date.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Execution {
    /// The name of the query's function, or of the pass.
    pub query: String,
    /// The function, variable or alias, without its `@`, if the query is about one.
    pub item: Option<String>,
}

#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: Storage<Self>,
    executed: Arc<Mutex<Vec<DatabaseKeyIndex>>>,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl pointee_ir::Db for Database {}

impl Database {
    /// A database without a log, whose queries pay nothing for events.
    pub(crate) fn new() -> Self {
        Self { storage: Storage::new(None), executed: Arc::default() }
    }

    pub(crate) fn with_log() -> Self {
        let executed = Arc::<Mutex<Vec<_>>>::default();
        let log = executed.clone();
        let record = move |event: Event| {
            if let EventKind::WillExecute { database_key } = event.kind {
                log.lock().unwrap_or_else(PoisonError::into_inner).push(database_key);
            }
        };
        Self { storage: Storage::new(Some(Box::new(record))), executed }
    }

    /// Keys get their names here and not in the event, where a read would become a dependency of the running query.
    pub(crate) fn take_executions(&self) -> Vec<Execution> {
        let keys = std::mem::take(&mut *self.executed.lock().unwrap_or_else(PoisonError::into_inner));
        let mut executions: Vec<_> = keys.into_iter().map(|key| self.describe(key)).collect();
        executions.sort_unstable();
        executions
    }

    fn describe(&self, key: DatabaseKeyIndex) -> Execution {
        let id = key.key_index();
        let mut query = self.ingredient_debug_name(key.ingredient_index()).into_owned();
        let item = match &*self.ingredient_debug_name(self.zalsa().ingredient_index(id)) {
            "Item" => Some(Item::from_id(id)),
            "Step" => {
                let step = Step::from_id(id);
                query = Pipeline::get(self).passes(self, step.stage(self))[step.index(self)].name().to_owned();
                Some(step.item(self))
            }
            _ => None,
        };
        Execution { query, item: item.map(|item| item.name(self).to_string()) }
    }
}
