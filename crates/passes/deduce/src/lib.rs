//! Type deduction for opaque pointers. Its result is typed IR with explicit casts.
//!
//! | Query | Grain | Why this grain |
//! | --- | --- | --- |
//! | `constraints` | item | Any edit of the item changes it. |
//! | `summary` | item | Holds only what other items can see, so most body edits stop here. |
//! | `pointer_groups` | module | Connects the summaries. It compares and solves nothing. |
//! | `solution` | group | An edit leaves unconnected pointers alone. |
//! | `shared_facts` | item | A new solution stops here for the items whose types it kept. |
//! | [`typed`] | item | Solves the pointers that stay inside the item, and applies all types. |
//!
//! No answer of the solver can make the code wrong or invalid: a use that disagrees with its pointer gets a cast.

mod apply;
mod collect;
mod declared;
mod explain;
mod facts;
mod graph;
mod groups;
mod held;
mod solve;
mod summary;

use std::sync::Arc;

use pointee_ir::{Code, Db, Diagnostic, Item, Place, Type};
use pointee_pass::Outcome;
use pointee_types::MAX_POINTER_MEMBERS;

pub use crate::explain::explain;
pub use crate::facts::type_facts;
pub use crate::held::{hold_summaries, initialize, refresh_summary, release_summaries};

/// Runs all the work on an item that comes before the solve. It is only a way to spread that work over threads.
pub fn prepare(db: &dyn Db, item: Item) {
    summary::summary(db, item);
}

/// The item with a pointee in every pointer type. Its phis may still have operands of other pointees.
#[salsa::tracked]
pub fn typed(db: &dyn Db, item: Item) -> Outcome {
    let (Some(definition), Some(constraints)) = (pointee_pass::untyped(db, item), summary::constraints(db, item))
    else {
        return Outcome::default();
    };
    if let Some(ty) = constraints.roles.oversized {
        let message = format!("`{ty}` has more than {MAX_POINTER_MEMBERS} pointer members");
        let error = Diagnostic::new(&Code::LIMIT, Place::Definition(definition.name()), message);
        return Outcome { definition: None, diagnostics: vec![error.with_help("hold the pointers in an array")] };
    }
    if constraints.roles.is_free_of_pointers {
        return Outcome { definition: Some(definition.clone()), diagnostics: Vec::new() };
    }

    let width = pointee_ir::pointer_width(db);
    let mut types = vec![Type::I8; constraints.node_count];
    let local = solve::solve(constraints.local.nodes.len(), &constraints.local.constraints, width);
    let shared = constraints.shared.iter().map(|(nodes, _)| nodes).zip(groups::shared_facts(db, item));
    for (nodes, solved) in shared.chain([(&constraints.local.nodes, &local)]) {
        nodes.iter().zip(solved).for_each(|(&node, &ty)| types[node as usize] = ty);
    }
    let typed = apply::apply(definition, &constraints.roles, &types, width);
    Outcome { definition: Some(Arc::new(typed)), diagnostics: Vec::new() }
}
