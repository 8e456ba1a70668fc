//! The salsa database, and its log of the queries that execute.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use pointee_ir::Item;
use pointee_pass::{Schedule, Step};
use salsa::plumbing::{FromId, ZalsaDatabase};
use salsa::{Database as _, DatabaseKeyIndex, Event, EventKind, Storage};

/// A query that was computed, because it had no result or its result may have been out of date.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Execution {
    /// The name of the query's function, or of the pass, or both as in `deduce/summary`.
    pub query: String,
    /// The function, variable or alias, without its `@`, if the query is about one.
    pub item: Option<String>,
}

#[salsa::db]
#[derive(Clone)]
pub(crate) struct Database {
    storage: Storage<Self>,
    log: Arc<Log>,
}

#[derive(Default)]
struct Log {
    executed: Mutex<Vec<DatabaseKeyIndex>>,
    checked: AtomicUsize,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl pointee_ir::Db for Database {}

impl Database {
    /// A database without a log, whose queries pay nothing for events.
    pub(crate) fn new() -> Self {
        Self { storage: Storage::new(None), log: Arc::default() }
    }

    pub(crate) fn with_log() -> Self {
        let log = Arc::<Log>::default();
        let hook = log.clone();
        let record = move |event: Event| match event.kind {
            EventKind::WillExecute { database_key } => {
                hook.executed.lock().unwrap_or_else(PoisonError::into_inner).push(database_key);
            }
            EventKind::DidValidateMemoizedValue { .. } => _ = hook.checked.fetch_add(1, Ordering::Relaxed),
            _ => {}
        };
        Self { storage: Storage::new(Some(Box::new(record))), log }
    }

    pub(crate) fn take_check_count(&self) -> usize {
        self.log.checked.swap(0, Ordering::Relaxed)
    }

    /// Keys get their names here and not in the event, where a read would become a dependency of the running query.
    pub(crate) fn take_executions(&self) -> Vec<Execution> {
        let keys = std::mem::take(&mut *self.log.executed.lock().unwrap_or_else(PoisonError::into_inner));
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
                let pass = Schedule::get(self).steps(self)[step.position(self)].pass.name;
                query = if query == "outcome" { pass.to_owned() } else { format!("{pass}/{query}") };
                Some(step.item(self))
            }
            _ => None,
        };
        Execution { query, item: item.map(|item| item.name(self).to_string()) }
    }
}
