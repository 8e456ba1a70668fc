//! The threads of one call. They start with its first large job, and serve all later ones.
//!
//! A build has several waves of work, each a few milliseconds long. A system often starts a thread on the core of its
//! parent, and takes that long to move it, so new threads for each wave would spend much of it taking turns.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

/// As much as a main thread has. It is address space only, until it is used.
const STACK_BYTES: usize = 8 << 20;
/// More threads than this gain nothing, and their stacks would count against a limit on address space.
const MAX_THREADS: usize = 64;

/// The caller's thread and its helpers, which end with the last clone.
#[derive(Clone, Default)]
pub struct Crew {
    jobs: Option<NonZeroUsize>,
    helpers: Arc<Mutex<Option<Arc<ThreadPool>>>>,
}

impl Crew {
    /// Of at most so many threads; `None` is one for each core.
    pub fn new(jobs: Option<NonZeroUsize>) -> Self {
        Self { jobs, ..Self::default() }
    }

    /// Runs `own` on this thread, and beside it a job on each further one, up to `wanted` threads in all. The system may
    /// give fewer or none, so `own` must be able to do all. A panic keeps its payload.
    pub fn run<Job: FnOnce() + Send, T>(&self, wanted: usize, job: impl Fn() -> Job, own: impl FnOnce() -> T) -> T {
        let count = self.threads(wanted) - 1;
        let Some(helpers) = (count > 0).then(|| self.helpers(count)).flatten() else { return own() };
        helpers.in_place_scope(|scope| {
            for job in std::iter::repeat_with(job).take(count.min(helpers.current_num_threads())) {
                scope.spawn(|_| job());
            }
            own()
        })
    }

    /// The results of two jobs, which run side by side if more than one thread is `wanted`. The first may use the crew.
    pub fn both<A, B: Send + Sync>(
        &self,
        wanted: usize,
        first: impl FnOnce() -> A,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        let (waiting, done) = (Mutex::new(Some(second)), OnceLock::new());
        let run_second = || {
            let second = waiting.lock().unwrap_or_else(PoisonError::into_inner).take();
            second.into_iter().for_each(|second| _ = done.set(second()));
        };
        let first = self.run(wanted.min(2), || run_second, || (first(), run_second()).0);
        (first, done.into_inner().expect("one of the threads has run it"))
    }

    /// The result for each index below `count`, in order.
    pub fn map<T: Send>(&self, wanted: usize, count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let (next, all) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(count)));
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < count);
        let share = || {
            let done = Vec::from_iter(std::iter::from_fn(take).map(|index| (index, work(index))));
            all.lock().unwrap_or_else(PoisonError::into_inner).extend(done);
        };
        self.run(wanted.min(count), || share, share);
        let mut all = all.into_inner().unwrap_or_else(PoisonError::into_inner);
        all.sort_by_key(|(index, _)| *index);
        all.into_iter().map(|(_, result)| result).collect()
    }

    fn threads(&self, wanted: usize) -> usize {
        // Counting the cores reads several files, which a small module should not wait for.
        if wanted <= 1 {
            return 1;
        }
        static CORES: LazyLock<Option<NonZeroUsize>> = LazyLock::new(|| thread::available_parallelism().ok());
        wanted.min(self.jobs.or_else(|| *CORES).map_or(1, NonZeroUsize::get)).min(MAX_THREADS)
    }

    /// Fewer than `count` if the system refuses so many.
    fn helpers(&self, count: usize) -> Option<Arc<ThreadPool>> {
        let mut helpers = self.helpers.lock().unwrap_or_else(PoisonError::into_inner);
        if helpers.as_ref().is_none_or(|pool| pool.current_num_threads() < count)
            && let Ok(pool) = ThreadPoolBuilder::new().num_threads(count).stack_size(STACK_BYTES).build()
        {
            *helpers = Some(Arc::new(pool));
        }
        helpers.clone()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn one_helper_serves_every_wave() {
        let (crew, seen) = (Crew::new(NonZeroUsize::new(2)), Mutex::new(HashSet::new()));
        let note = || _ = seen.lock().unwrap().insert(thread::current().id());
        (0..3).for_each(|_| crew.run(8, || note, note));
        assert_eq!(seen.into_inner().unwrap().len(), 2);
    }

    #[test]
    fn the_first_of_two_jobs_may_share_its_own_work() {
        for crew in [1, 2, 5].map(|jobs| Crew::new(NonZeroUsize::new(jobs))) {
            assert_eq!(crew.both(2, || crew.map(5, 3, |at| at), || 7), (vec![0, 1, 2], 7));
        }
    }

    #[test]
    fn results_come_in_the_order_of_their_indices() {
        assert_eq!(Crew::new(NonZeroUsize::new(3)).map(3, 500, |at| at), Vec::from_iter(0..500));
    }
}
