//! Checks a SPIR-V kernel module from any producer. `docs/validator.md` lists the rules.
//!
//! ```
//! use pointee_validate::{Rules, validate};
//!
//! let faults = validate(b"not a module", Rules::All);
//! assert_eq!(faults[0].code.name, "spirv-header");
//! ```
//!
//! The checks run in stages, and the first stage that finds faults is the last. So each stage relies on those before
//! it, and one mistake is not reported again through its consequences.

mod decorations;
mod display;
mod fault;
mod flow;
mod graph;
mod ids;
mod interface;
mod layout;
mod module;
mod needs;
mod reach;
mod requirements;
mod stage;
mod survey;
mod ty;
mod typing;
mod valid;

use pointee_threads::Crew;

pub use fault::{CODES, Fault, Location, MAX_FAULTS};
pub use spirv::{Code, MAX_BYTES, has_magic_number};
pub use survey::{Cause, Declarations, Declared, Objection, SourceLine};
pub use valid::Valid;

use crate::graph::Graphs;
use crate::module::Module;
use crate::stage::Faults;

/// Which rules to check. A binary that cannot be read as a kernel module fails either choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rules {
    #[default]
    All,
    /// Each id is defined once, and is used only where its definition is visible.
    Ids,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Strictness {
    Full,
    /// See [`Valid`].
    Forgiving,
}

/// The faults of a binary of either endianness, in the order of its instructions; none if it is valid.
pub fn validate(binary: &[u8], rules: Rules) -> Vec<Fault> {
    run_stages(binary, rules, Strictness::Full, &Crew::default()).err().unwrap_or_default()
}

fn run_stages(binary: &[u8], rules: Rules, strictness: Strictness, crew: &Crew) -> Result<Module, Vec<Fault>> {
    let read = spirv::Module::read(binary).map_err(|error| vec![Fault::of_module(error.code, error.message)])?;
    let module = Module::new(read);
    let check_layout = || if rules == Rules::All { layout::check(&module) } else { Ok(()) };
    let (graphs, layout) = crew.both(module.threads(), || Graphs::new(&module), check_layout);
    layout.map_err(|fault| vec![*fault])?;
    Faults::gather(crew, |faults| ids::check(&module, &graphs, faults))?;
    if rules == Rules::Ids {
        return Ok(module);
    }
    Faults::gather(crew, |faults| {
        let of_module = |faults: &mut Faults| {
            requirements::check(&module, strictness, faults);
            interface::check(&module, faults);
        };
        faults.beside(&module, of_module, |faults| {
            typing::check(&module, strictness, faults);
            flow::check(&module, &graphs, faults);
        });
        if strictness == Strictness::Full {
            decorations::check(&module, faults);
        }
    })?;
    Ok(module)
}
