//! The [`Pass`] trait, and the queries that run a [`Pipeline`] of passes over one item at a time.
//!
//! Each pass of each item is a salsa query of its own. A pass whose input is equal to that of the last run does not run
//! again, and one whose output is equal stops the work there.

mod context;
mod initializer;
mod pipeline;

pub use context::Context;
pub use initializer::{close_initializer, open_initializer};
pub use pipeline::{Deduction, Outcome, Pipeline, Step, diagnostics, finished, step_outcome, untyped};
use pointee_ir::Definition;

/// Whether a pass sees the IR before or after deduction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Pointers are opaque.
    Untyped,
    /// Every pointer type has a pointee, and every change of pointee is a `bitcast`.
    Typed,
}

/// A rewrite or check of one function, variable or alias.
///
/// It must be pure: its result may depend only on the definition and on what it reads through the [`Context`].
pub trait Pass: Send + Sync + 'static {
    /// The name for `--disable-pass` and `--timings`.
    fn name(&self) -> &'static str;

    fn stage(&self) -> Stage;

    /// Whether the output would be invalid without this pass.
    fn is_required(&self) -> bool {
        false
    }

    /// The rewritten definition, or `None` to leave it as it is. After an error no later pass sees the definition.
    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition>;
}
