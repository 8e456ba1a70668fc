//! Predecessors and dominators of a body's live blocks.

use spirv::graph::{self, Node};

use crate::{Block, Body};

pub type Predecessors = graph::Predecessors<Block>;
pub type Dominators = graph::Dominators<Block>;

impl Node for Block {
    fn index(self) -> usize {
        Block::index(self)
    }
}

impl Body {
    pub fn predecessors(&self) -> Predecessors {
        let mut edges = Vec::with_capacity(2 * self.layout.len());
        self.layout.iter().for_each(|&from| self.successors(from).for_each(|to| edges.push((to, from))));
        Predecessors::new(self.block_count(), edges)
    }

    pub fn dominators(&self, predecessors: &Predecessors) -> Dominators {
        Dominators::new(self.layout.first().copied(), predecessors, |block| self.successors(block))
    }
}
