//! Runs the checks of one stage, and gathers their faults.

use std::sync::atomic::{AtomicUsize, Ordering};

use pointee_threads::Crew;

use crate::fault::{Checked, Fault, MAX_FAULTS};
use crate::module::{Instruction, Module};

fn fault_of(checked: Checked) -> Option<Fault> {
    checked.err().map(|fault| *fault)
}

/// The faults of one stage.
pub(crate) struct Faults {
    found: Vec<Fault>,
    crew: Crew,
}

impl Faults {
    pub(crate) fn gather(crew: &Crew, stage: impl FnOnce(&mut Self)) -> Result<(), Vec<Fault>> {
        let mut faults = Self { found: Vec::new(), crew: crew.clone() };
        stage(&mut faults);
        faults.found.sort_by_key(|fault| fault.location.as_ref().map(|location| location.offset));
        if faults.found.is_empty() { Ok(()) } else { Err(faults.found) }
    }

    /// Runs checks that keep a state, and so have one thread, beside those that threads share.
    pub(crate) fn beside(
        &mut self,
        module: &Module,
        alone: impl FnOnce(&mut Self) + Send,
        shared: impl FnOnce(&mut Self),
    ) {
        let crew = &self.crew;
        let (shared, alone) = crew.both(module.threads(), || Self::gather(crew, shared), || Self::gather(crew, alone));
        let all = [alone, shared].into_iter().filter_map(Result::err).flatten();
        self.found.extend(all.take(MAX_FAULTS - self.found.len()));
    }

    /// Checks each instruction, until there are [`MAX_FAULTS`].
    pub(crate) fn check_each<'m>(&mut self, module: &'m Module, check: impl FnMut(Instruction<'m>) -> Checked) {
        let room = MAX_FAULTS - self.found.len();
        self.found.extend(module.instructions().map(check).filter_map(fault_of).take(room));
    }

    /// The same for a check that keeps no state, which threads share.
    pub(crate) fn check_apart<'m>(&mut self, module: &'m Module, check: impl Fn(Instruction<'m>) -> Checked + Sync) {
        const PART: usize = 2048;
        let room = MAX_FAULTS - self.found.len();
        let parts = module.instructions().count().div_ceil(PART);
        // A part that is full by itself ends the search there: those after it cannot be among the first faults.
        let full = AtomicUsize::new(usize::MAX);
        let faults = self.crew.map(module.threads(), parts, |part| {
            let indices = (part * PART..(part + 1) * PART).filter(|_| part < full.load(Ordering::Relaxed));
            let faults =
                Vec::from_iter(indices.map_while(|index| module.at(index)).map(&check).filter_map(fault_of).take(room));
            if faults.len() == room {
                full.fetch_min(part, Ordering::Relaxed);
            }
            faults
        });
        self.found.extend(faults.into_iter().flatten().take(room));
    }
}
