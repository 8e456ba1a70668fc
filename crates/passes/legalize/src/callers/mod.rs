//! Stops the callers of a function that trapped.
//!
//! SPIR-V has no trap, and a work-item no variable of its own that all functions see. So a function that may trap gets a
//! *reporting* form, whose result also says whether it did, and each call of that form is followed by a test. Whatever
//! others can call, a kernel or a function that is exported or has its address taken, keeps its type beside a copy.

mod plan;
mod rewrite;
mod summary;

use pointee_ir::{Definition, Symbol};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};

use self::plan::{Form, Part};
use self::summary::Calls;

/// The module pass that carries a trap up to the kernel.
pub struct Traps;

impl ModulePass for Traps {
    type Fragment = Calls;
    type Part = Part;
    type Notes = ();

    fn name(&self) -> &'static str {
        "traps"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn adds_items(&self) -> bool {
        true
    }

    fn is_needed_for(&self, view: View<'_>, definition: &Definition) -> bool {
        summary::traps(view, &definition.body)
    }

    fn summarize(&self, view: View<'_>, definition: &Definition) -> Summary<Calls> {
        definition.header.is_defined.then(|| Calls::of(view, definition)).into_iter().collect()
    }

    fn links(&self, calls: &Calls) -> impl IntoIterator<Item = Link> {
        let names = [&calls.name].into_iter().chain(&calls.callees).chain(calls.taken.iter().map(|(name, _)| name));
        let types = calls.indirect.iter().chain(calls.taken.iter().map(|(_, ty)| ty));
        names.map(Link::to).chain(types.map(Link::to))
    }

    fn plan(&self, view: View<'_>, fragments: &[(Symbol, &Calls)]) -> Vec<Part> {
        plan::plan(view, &Vec::from_iter(fragments.iter().map(|&(_, calls)| calls)))
    }

    fn rewrite(&self, ctx: &mut Context<'_>, definition: &Definition, _: &(), parts: &[&Part]) -> Option<Definition> {
        let part = parts.first()?;
        let tested = rewrite::test_calls(ctx, definition, part);
        let reporting = |name| rewrite::reporting(tested.as_ref().unwrap_or(definition), name);
        match part.form {
            Form::Own => tested,
            Form::Reporting => Some(reporting(definition.name())),
            Form::WithCopy(name) => {
                ctx.add_copy(reporting(name));
                tested
            }
        }
    }
}
