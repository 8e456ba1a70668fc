//! Turns the builtins of OpenCL C and their `__spirv_` forms into SPIR-V instructions.

mod mangling;

pub use mangling::{demangle, mangled_pointees};
use pointee_ir::{Code, Definition};
use pointee_pass::{Context, Pass, Stage};

/// The diagnostics that this crate declares.
pub const CODES: &[&Code] = &[];

/// The pass that lowers builtins.
pub struct Builtins;

impl Pass for Builtins {
    fn name(&self) -> &'static str {
        "builtins"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn run(&self, _: &mut Context<'_>, _: &Definition) -> Option<Definition> {
        None
    }
}
