//! The order of a body's blocks.

use crate::{Block, Body, Values};

impl Body {
    /// The reachable blocks, each after all that dominate it. The order follows from the branches alone, not from
    /// where the blocks stand in the text.
    pub fn reverse_postorder(&self) -> Vec<Block> {
        let mut order = Vec::with_capacity(self.layout.len());
        let Some(&entry) = self.layout.first() else { return order };
        let mut seen = vec![false; self.block_count()];
        seen[entry.index()] = true;
        let mut path = vec![(entry, self.successors(entry))];
        while let Some((block, successors)) = path.last_mut() {
            // The last successor is visited first, so that the first one comes first.
            match successors.rfind(|next| !seen[next.index()]) {
                Some(next) => {
                    seen[next.index()] = true;
                    path.push((next, self.successors(next)));
                }
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
        order.reverse();
        order
    }

    /// Drops unreachable blocks and their entries in phis, and lays out the rest in reverse postorder.
    pub fn keep_reachable_blocks(&mut self) {
        let order = self.reverse_postorder();
        if order.len() < self.layout.len() {
            let mut is_reachable = vec![false; self.block_count()];
            order.iter().for_each(|block| is_reachable[block.index()] = true);
            for &block in &order {
                for phi in self.phis(block).to_vec() {
                    let edges = self.operands(phi).chunks_exact(2);
                    let live =
                        edges.filter(|edge| self.as_block(edge[1]).is_some_and(|from| is_reachable[from.index()]));
                    let operands: Values = live.flatten().copied().collect();
                    self.set_operands(phi, &operands);
                }
            }
        }
        self.layout = order;
    }
}
