//! Runs a query for every item, on several threads when there is enough to do.
//!
//! The work only fills the database's caches. Results are read afterwards in the module's order, so they cannot depend on
//! which thread was first.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pointee_ir::{Item, Module};

use crate::database::Database;

/// As much as a main thread has. It is address space only, until it is used.
const STACK_BYTES: usize = 8 << 20;
/// More threads than this gain nothing, and their stacks would count against a limit on address space.
const MAX_THREADS: usize = 64;
/// The text that pays for starting one more thread.
const BYTES_FOR_A_THREAD: usize = 32 << 10;
/// How long the caller works alone after an edit. Most items are cached then, and nothing tells how many are not.
const PATIENCE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub(crate) struct Workers {
    jobs: Option<NonZeroUsize>,
    /// Whether the database has results for an earlier text.
    pub(crate) is_warm: bool,
}

impl Workers {
    pub(crate) fn new(jobs: Option<NonZeroUsize>) -> Self {
        Self { jobs, is_warm: false }
    }

    pub(crate) fn for_each_item(self, db: &Database, query: impl Fn(&Database, Item) + Sync) {
        self.for_each(db, Module::get(db).items(db).iter().copied(), |item| item.text(db).len(), query);
    }

    /// `size` estimates the work on a unit, in bytes of text.
    pub(crate) fn for_each<Unit: Copy + Sync>(
        self,
        db: &Database,
        mut units: impl Iterator<Item = Unit>,
        size: impl Fn(Unit) -> usize,
        query: impl Fn(&Database, Unit) + Sync,
    ) {
        if self.is_warm {
            let start = Instant::now();
            while start.elapsed() < PATIENCE {
                let Some(unit) = units.next() else { return };
                query(db, unit);
            }
        }
        let mut queue: Vec<_> = units.map(|unit| (size(unit), unit)).collect();
        // A big unit that came last would leave the other threads idle.
        queue.sort_by_key(|&(size, _)| std::cmp::Reverse(size));
        let bytes: usize = queue.iter().map(|(size, _)| size).sum();
        let threads = self.threads((bytes / BYTES_FOR_A_THREAD).min(queue.len()));

        let next = AtomicUsize::new(0);
        on_threads(db, threads, |db| {
            while let Some(&(_, unit)) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                query(db, unit);
            }
        });
    }

    fn threads(self, wanted: usize) -> usize {
        // Counting the cores reads several files, which a small module should not wait for.
        if wanted <= 1 {
            return 1;
        }
        let jobs = self.jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        wanted.min(jobs).min(MAX_THREADS)
    }
}

/// Runs `work` on this thread and on more, up to `threads` in all. If the system refuses one, the others do its share.
fn on_threads(db: &Database, threads: usize, work: impl Fn(&Database) + Sync) {
    thread::scope(|scope| {
        let spawn = |_| {
            let (db, work) = (db.clone(), &work);
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(&db)).ok()
        };
        let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
        work(db);
        for helper in helpers {
            // The payload must survive: it is how salsa tells a cancellation from a panic.
            helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
    });
}
