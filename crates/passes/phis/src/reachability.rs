//! Removing unreachable blocks, and ordering the rest.

use pointee_ir::{Body, Definition};
use pointee_pass::{Context, Pass, Stage};

use crate::unwinding;

/// Drops unreachable blocks and their entries in phis, and puts each block after those that dominate it. Later passes
/// therefore meet definitions before uses. The handlers of exceptions that nothing throws are unreachable too.
pub struct Reachability;

impl Pass for Reachability {
    fn name(&self) -> &'static str {
        "reachability"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        let has_dead_handlers = unwinding::has_dead_handlers(ctx.view(), &definition.body);
        if !has_dead_handlers && is_in_order(&definition.body) {
            return None;
        }
        let mut definition = definition.clone();
        if has_dead_handlers {
            unwinding::call_plainly(&mut definition.body);
        }
        definition.body.keep_reachable_blocks();
        Some(definition)
    }
}

/// Whether each block has a predecessor before it. A path from the entry then leads to it through earlier blocks only,
/// and its dominators are all on that path.
pub fn is_in_order(body: &Body) -> bool {
    let mut is_entered = vec![false; body.block_count()];
    body.layout.iter().enumerate().all(|(at, &block)| {
        let was_entered = at == 0 || is_entered[block.index()];
        body.successors(block).for_each(|next| is_entered[next.index()] = true);
        was_entered
    })
}
