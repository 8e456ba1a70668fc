//! Type deduction for opaque pointers, as a module pass. Its result is typed IR with explicit casts.
//!
//! | Step | Grain | Job |
//! | --- | --- | --- |
//! | Summary | item | Collects the constraints. Its fragments hold only what other items can see. |
//! | Plan | group | Solves the fragments that keys connect. |
//! | Rewrite | item | Solves the pointers that stay inside the item, and applies all types. |
//!
//! No answer of the solver can make the code wrong or invalid: a use that disagrees with its pointer gets a cast.
//!
//! If the user names `SPV_KHR_untyped_pointers`, a second typing stage takes the place of all three steps.

mod apply;
mod chosen;
mod collect;
mod declared;
mod explain;
mod facts;
mod graph;
mod solve;
mod summary;
mod untyped;

use std::sync::Arc;

use pointee_ir::{Code, Definition, Diagnostic, Place, Symbol, Type, Value};
use pointee_pass::{Context, Deduction, Link, ModulePass, Stage, Summary, View};
use pointee_types::{Evidence, MAX_POINTER_MEMBERS};

pub use crate::chosen::{Bytes, Pointer, with_pointees};
pub use crate::facts::type_facts;
use crate::graph::Joined;
use crate::summary::{Constraints, Fragment};

/// The deduction that solves for the types with the fewest casts.
pub struct Deduce;

impl ModulePass for Deduce {
    type Fragment = Fragment;
    /// The type of each node of the fragment.
    type Part = Vec<Type>;
    type Notes = Constraints;

    fn name(&self) -> &'static str {
        "deduce"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn summarize(&self, view: View<'_>, definition: &Definition) -> Summary<Fragment, Constraints> {
        if untyped::is_chosen(view) {
            return Summary { fragments: Vec::new(), notes: Constraints::default() };
        }
        summary::summarize(view, definition)
    }

    fn links(&self, fragment: &Fragment) -> impl IntoIterator<Item = Link> {
        fragment.keys.iter().flatten().map(Link::to)
    }

    fn plan(&self, view: View<'_>, fragments: &[(Symbol, &Fragment)]) -> Vec<Vec<Type>> {
        let mut joined = Joined::default();
        let add = |(_, fragment): &(_, &Fragment)| joined.add(&fragment.keys, fragment.constraints.iter().copied());
        let numbers: Vec<_> = fragments.iter().map(add).collect();
        let types = solve::solve(joined.node_count, &joined.constraints, view.pointer_width());
        numbers.iter().map(|nodes| nodes.iter().map(|&node| types[node as usize]).collect()).collect()
    }

    fn rewrite(
        &self,
        ctx: &mut Context<'_>,
        definition: &Definition,
        constraints: &Constraints,
        parts: &[&Vec<Type>],
    ) -> Option<Definition> {
        let mut copy = Arc::new(definition.clone());
        self.edit(ctx, &mut copy, constraints, parts);
        Arc::into_inner(copy)
    }

    fn edit(
        &self,
        ctx: &mut Context<'_>,
        definition: &mut Arc<Definition>,
        constraints: &Constraints,
        parts: &[&Vec<Type>],
    ) {
        if untyped::is_chosen(ctx.view()) {
            *definition = Arc::new(untyped::apply(ctx.view(), definition));
            return;
        }
        if let Some(ty) = constraints.roles.oversized {
            let message = format!("`{ty}` has more than {MAX_POINTER_MEMBERS} pointer members");
            let error = Diagnostic::new(&Code::LIMIT, Place::Definition(definition.name()), message);
            return ctx.report(error.with_help("hold the pointers in an array"));
        }
        if constraints.roles.is_free_of_pointers {
            return;
        }
        let width = ctx.pointer_width();
        let mut types = vec![Type::I8; constraints.node_count];
        let local = solve::solve(constraints.local.nodes.len(), &constraints.local.constraints, width);
        let shared = constraints.shared.iter().zip(parts.iter().copied());
        for (nodes, solved) in shared.chain([(&constraints.local.nodes, &local)]) {
            nodes.iter().zip(solved).for_each(|(&node, &ty)| types[node as usize] = ty);
        }
        apply::apply(Arc::make_mut(definition), &constraints.roles, &types, width);
    }
}

impl Deduction for Deduce {
    fn explain(&self, view: View<'_>, definition: &Definition, value: Option<Value>) -> Vec<Evidence> {
        if untyped::is_chosen(view) { Vec::new() } else { explain::explain(view, definition, value) }
    }
}
