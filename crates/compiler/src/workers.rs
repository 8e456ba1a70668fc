//! Runs a query for every unit of work, on several threads when there is enough to do.
//!
//! The work only fills the database's caches. Results are read afterwards in the module's order, so they cannot depend on
//! which thread was first.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use pointee_threads::Crew;

use crate::database::Database;

/// The text that pays for one more thread.
const BYTES_FOR_A_THREAD: usize = 32 << 10;
/// The items whose cached results take as long to read as a thread takes to start.
const ITEMS_FOR_A_THREAD: usize = 256;
/// How long the caller works alone after an edit, and how much longer for each unit that it finishes. Most units are
/// cached then, nothing tells how many are not, and threads that only check caches wait for each other's locks.
const PATIENCE: Duration = Duration::from_millis(1);
const PATIENCE_FOR_A_UNIT: Duration = Duration::from_micros(50);

/// Those of one call.
pub(crate) struct Workers {
    pub(crate) crew: Crew,
    /// Whether the database has results for an earlier text.
    pub(crate) is_warm: bool,
}

impl Workers {
    /// `size` estimates the work on a unit, in bytes of text.
    pub(crate) fn for_each<Unit: Copy + Sync>(
        &self,
        db: &Database,
        mut units: impl Iterator<Item = Unit>,
        size: impl Fn(Unit) -> usize,
        query: impl Fn(&Database, Unit) + Sync,
    ) {
        if self.is_warm {
            let mut deadline = Instant::now() + PATIENCE;
            while Instant::now() < deadline {
                deadline += PATIENCE_FOR_A_UNIT;
                let Some(unit) = units.next() else { return };
                query(db, unit);
            }
        }
        let mut queue: Vec<_> = units.map(|unit| (size(unit), unit)).collect();
        // A big unit that came last would leave the other threads idle.
        queue.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let bytes: usize = queue.iter().map(|(size, _)| size).sum();
        let next = AtomicUsize::new(0);
        let work = |db: &Database| {
            while let Some(&(_, unit)) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                query(db, unit);
            }
        };
        self.crew.run((bytes / BYTES_FOR_A_THREAD).min(queue.len()), || on_clone(db, work), || work(db));
    }

    /// Runs two small jobs that each look at every item, side by side if there are many.
    pub(crate) fn both<A, B: Send + Sync>(
        &self,
        db: &Database,
        first: impl FnOnce(&Database) -> A,
        second: impl FnOnce(&Database) -> B + Send,
    ) -> (A, B) {
        self.crew.both(pointee_ir::items(db).len() / ITEMS_FOR_A_THREAD, || first(db), on_clone(db, second))
    }
}

/// Each thread needs a database of its own.
fn on_clone<T, Work: FnOnce(&Database) -> T + Send>(
    db: &Database,
    work: Work,
) -> impl FnOnce() -> T + Send + use<T, Work> {
    let db = db.clone();
    move || work(&db)
}
