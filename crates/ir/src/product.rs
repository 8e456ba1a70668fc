//! Where a definition waits for those who want it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::Definition;

/// A definition that a reader or a pass has made. Unless it is kept, the next step takes it away and edits it in place,
/// and whoever comes later makes it again. Most of a build's memory would otherwise be IR that nothing reads any more.
#[derive(Debug)]
pub struct Product {
    kept: OnceLock<Arc<Definition>>,
    passing: Mutex<Option<Arc<Definition>>>,
}

/// How a reader that has no need of a definition afterwards gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loan {
    /// It leaves the definition for the next step.
    Peek,
    /// It is the next step.
    Take,
}

impl Product {
    pub fn new(mut definition: Arc<Definition>, is_kept: bool) -> Self {
        if is_kept {
            return Self { kept: sealed(definition).into(), passing: Mutex::default() };
        }
        Arc::get_mut(&mut definition).into_iter().for_each(|own| own.body.trim());
        Self { kept: OnceLock::new(), passing: Some(definition).into() }
    }

    /// Keeps it from now on. `remake` runs outside any lock, since it may wait for other queries.
    pub fn keep(&self, remake: impl FnOnce() -> Arc<Definition>) -> &Arc<Definition> {
        self.kept.get().unwrap_or_else(|| {
            let definition = sealed(self.lend(Loan::Take, remake));
            self.kept.get_or_init(|| definition)
        })
    }

    pub fn lend(&self, loan: Loan, remake: impl FnOnce() -> Arc<Definition>) -> Arc<Definition> {
        let passing = || {
            let mut passing = self.passing.lock().unwrap_or_else(PoisonError::into_inner);
            if loan == Loan::Take { passing.take() } else { passing.clone() }
        };
        self.kept.get().cloned().or_else(passing).unwrap_or_else(remake)
    }
}

fn sealed(mut definition: Arc<Definition>) -> Arc<Definition> {
    Arc::get_mut(&mut definition).into_iter().for_each(|own| own.body.shrink());
    definition
}

/// One that is not kept counts as changed.
impl PartialEq for Product {
    fn eq(&self, other: &Self) -> bool {
        self.kept.get().is_some_and(|kept| Some(kept) == other.kept.get())
    }
}
