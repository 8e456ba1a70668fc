//! The order of a body's blocks.

use crate::{Block, Body};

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
}
