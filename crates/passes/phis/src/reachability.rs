//! Removing unreachable blocks, and ordering the rest.

use pointee_ir::{Definition, Values};
use pointee_pass::{Context, Pass, Stage};

/// Drops unreachable blocks and their entries in phis, and puts the blocks in reverse postorder. Later passes therefore
/// meet definitions before uses, and cannot depend on the order of blocks in the text.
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

    fn run(&self, _: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        let order = definition.body.reverse_postorder();
        if order == definition.body.layout {
            return None;
        }
        let mut definition = definition.clone();
        let body = &mut definition.body;
        if order.len() < body.layout.len() {
            let mut is_reachable = vec![false; body.block_count()];
            order.iter().for_each(|block| is_reachable[block.index()] = true);
            for &block in &order {
                for phi in body.phis(block).to_vec() {
                    let edges = body.operands(phi).chunks_exact(2);
                    let live =
                        edges.filter(|edge| body.as_block(edge[1]).is_some_and(|from| is_reachable[from.index()]));
                    let operands: Values = live.flatten().copied().collect();
                    body.set_operands(phi, &operands);
                }
            }
        }
        body.layout = order;
        Some(definition)
    }
}
