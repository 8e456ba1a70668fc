//! Lifts an OpenCL SPIR-V module from any producer into the IR, and writes that as bitcode. `docs/lifting.md` says what
//! becomes of each part.
//!
//! ```
//! use pointee_lift::{Options, to_bitcode};
//!
//! let faults = to_bitcode(b"not a module", &Options::default()).unwrap_err();
//! assert_eq!(faults[0].code.name, "spirv-header");
//! ```
//!
//! Any bytes may be passed. The validator reads them first, one walk then makes the `tables` of types, symbols and debug
//! nodes, and each function and variable is lifted and verified by itself, on any thread.

mod builtins;
mod code;
mod debug;
mod decorations;
mod half;
mod item;
mod module;
mod options;
mod refusal;
mod specialization;
mod tables;

pub use options::{Builtins, Options};
use pointee_bitcode::Writer;
use pointee_ir::Definitions;
use pointee_threads::Crew;
pub use pointee_validate::{Fault, Location, Valid, has_magic_number};
pub use refusal::CODES;
pub use specialization::{Scalar, SpecConstant, Specialization, spec_constants};

/// The IR of a binary, or the reasons why it has none.
pub fn lift(binary: &[u8], options: &Options) -> Result<Definitions, Vec<Fault>> {
    let crew = Crew::new(options.jobs);
    module::lift(&Valid::read_on(binary, &crew)?, options, &crew)
}

/// The IR of a binary as bitcode that LLVM 17 to 23 read.
pub fn to_bitcode(binary: &[u8], options: &Options) -> Result<Vec<u8>, Vec<Fault>> {
    let crew = Crew::new(options.jobs);
    let valid = Valid::read_on(binary, &crew)?;
    let (module, threads) = (module::lift(&valid, options, &crew)?, valid.threads());
    drop(valid);
    let writer = Writer::new(&module);
    let code = crew.map(threads, module.definitions.len(), |index| writer.encode(index));
    Ok(writer.finish(code))
}
