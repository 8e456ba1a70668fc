//! A module that has passed the validator, for whoever goes on with it.

use pointee_threads::Crew;
use std::ops::Deref;

use spirv::Code;

use crate::module::Module;
use crate::{Fault, Rules, Strictness};

/// A binary that breaks none of the [rules](Rules::All) that its meaning rests on. It derefs to its instructions.
///
/// Producers break three others, which `spirv-val` does not check and drivers forgive: the types in an `OpSpecConstantOp`,
/// the targets of decorations, and the capabilities of images.
pub struct Valid(pub(crate) Module);

impl Valid {
    /// Reads and checks a binary of either endianness.
    pub fn read(binary: &[u8]) -> Result<Self, Vec<Fault>> {
        Self::read_on(binary, &Crew::default())
    }

    /// The same, on these threads.
    pub fn read_on(binary: &[u8], crew: &Crew) -> Result<Self, Vec<Fault>> {
        crate::run_stages(binary, Rules::All, Strictness::Forgiving, crew).map(Self)
    }

    /// As many threads as work on all of it pays for.
    pub fn threads(&self) -> usize {
        self.0.threads()
    }

    /// A fault of the instruction that has this index, or of the whole module.
    pub fn fault(&self, code: &'static Code, message: String, index: Option<usize>) -> Fault {
        match index.and_then(|index| self.0.at(index)) {
            Some(instruction) => *instruction.fault(code, message),
            None => Fault::of_module(code, message),
        }
    }
}

impl Deref for Valid {
    type Target = spirv::Module;

    fn deref(&self) -> &spirv::Module {
        &self.0
    }
}
