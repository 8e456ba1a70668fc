//! Runs a query for every unit of work, on several threads when there is enough to do.
//!
//! The work only fills the database's caches. Results are read afterwards in the module's order, so they cannot depend on
//! which thread was first.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::{Duration, Instant};
use std::{panic, thread};

use crate::database::Database;

/// As much as a main thread has. It is address space only, until it is used.
const STACK_BYTES: usize = 8 << 20;
/// More threads than this gain nothing, and their stacks would count against a limit on address space.
const MAX_THREADS: usize = 64;
/// The text that pays for starting one more thread.
const BYTES_FOR_A_THREAD: usize = 32 << 10;
/// The items whose cached results take as long to read as a thread takes to start.
const ITEMS_FOR_A_THREAD: usize = 256;
/// How long the caller works alone after an edit, and how much longer for each unit that it finishes. Most units are
/// cached then, nothing tells how many are not, and threads that only check caches wait for each other's locks.
const PATIENCE: Duration = Duration::from_millis(1);
const PATIENCE_FOR_A_UNIT: Duration = Duration::from_micros(50);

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

    /// `size` estimates the work on a unit, in bytes of text.
    pub(crate) fn for_each<Unit: Copy + Sync>(
        self,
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
        let threads = self.threads((bytes / BYTES_FOR_A_THREAD).min(queue.len()));

        let next = AtomicUsize::new(0);
        on_threads(db, threads, |db| {
            while let Some(&(_, unit)) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                query(db, unit);
            }
        });
    }

    /// Runs two small jobs that each look at every item, side by side if there are many.
    pub(crate) fn both<A, B: Send>(
        self,
        db: &Database,
        first: impl FnOnce(&Database) -> A,
        second: impl Fn(&Database) -> B + Sync,
    ) -> (A, B) {
        thread::scope(|scope| {
            let threads = self.threads(pointee_ir::items(db).len() / ITEMS_FOR_A_THREAD);
            let helper = (threads > 1).then(|| spawn(scope, db, &second)).flatten();
            (first(db), helper.map_or_else(|| second(db), join))
        })
    }

    fn threads(self, wanted: usize) -> usize {
        // Counting the cores reads several files, which a small module should not wait for.
        if wanted <= 1 {
            return 1;
        }
        static CORES: LazyLock<Option<NonZeroUsize>> = LazyLock::new(|| thread::available_parallelism().ok());
        let jobs = self.jobs.or_else(|| *CORES).map_or(1, NonZeroUsize::get);
        wanted.min(jobs).min(MAX_THREADS)
    }
}

/// Runs `work` on this thread and on more, up to `threads` in all. If the system refuses one, the rest do its share.
fn on_threads(db: &Database, threads: usize, work: impl Fn(&Database) + Sync) {
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map_while(|_| spawn(scope, db, &work)).collect();
        work(db);
        helpers.into_iter().for_each(join);
    });
}

fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    db: &Database,
    work: impl FnOnce(&Database) -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    let db = db.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(&db)).ok()
}

/// The payload of a panic must survive: it is how salsa tells a cancellation from a fault.
fn join<T>(helper: ScopedJoinHandle<'_, T>) -> T {
    helper.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}
