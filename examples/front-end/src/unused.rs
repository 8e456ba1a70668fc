//! A module pass: it warns of an internal function or variable that nothing names, and leaves it out.

use std::collections::BTreeSet;

use pointee_compiler::{Code, Context, Link, ModulePass, Stage, Summary, View};
use pointee_ir::{Definition, Diagnostic, Op, Place, Symbol};

const UNUSED: Code = Code::warning("unused", "Nothing uses an internal function or variable.");

pub(crate) struct Unused;

/// One fragment for each name keeps the groups small, so an edit plans again only the names that it touches.
#[derive(PartialEq)]
pub(crate) enum Mention {
    Defines(Symbol),
    Uses(Symbol),
}

impl ModulePass for Unused {
    type Fragment = Mention;
    /// Whether the fragment defines a name that nothing uses.
    type Part = bool;
    type Notes = ();

    fn name(&self) -> &'static str {
        "unused"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn summarize(&self, view: View<'_>, Definition { header, body }: &Definition) -> Summary<Mention> {
        let named = body.values().filter_map(|it| if let Op::Global(name) = body.op(it) { Some(name) } else { None });
        let used: BTreeSet<_> =
            named.filter(|&name| view.header(name).is_some_and(|it| it.linkage.is_local())).collect();
        let defined = (header.linkage.is_local() && !header.is_kernel).then_some(Mention::Defines(header.name));
        defined.into_iter().chain(used.into_iter().map(Mention::Uses)).collect()
    }

    fn links(&self, (Mention::Defines(name) | Mention::Uses(name)): &Mention) -> impl IntoIterator<Item = Link> {
        [Link::to(name)]
    }

    fn plan(&self, _: View<'_>, mentions: &[(Symbol, &Mention)]) -> Vec<bool> {
        let used = mentions.iter().filter_map(|(_, it)| if let Mention::Uses(name) = it { Some(name) } else { None });
        let used: BTreeSet<_> = used.collect();
        mentions.iter().map(|(_, it)| matches!(it, Mention::Defines(name) if !used.contains(name))).collect()
    }

    fn rewrite(&self, ctx: &mut Context<'_>, definition: &Definition, _: &(), parts: &[&bool]) -> Option<Definition> {
        if parts.contains(&&true) {
            ctx.report(Diagnostic::new(&UNUSED, Place::Definition(definition.name()), "nothing uses this"));
            ctx.discard();
        }
        None
    }
}
