//! The control-flow graph of each function. Blocks are known by their number in the function.

use rustc_hash::FxHashMap;
use spirv::Op;
use spirv::graph::{Dominators, Predecessors};

use crate::module::{Instruction, Module};

pub(crate) struct Graphs<'m>(FxHashMap<usize, Graph<'m>>);

impl<'m> Graphs<'m> {
    pub(crate) fn new(module: &'m Module) -> Self {
        Self(module.all(Op::Function).map(|function| (function.index, Graph::new(function))).collect())
    }

    /// The graph and the block that an instruction is in.
    pub(crate) fn around(&self, instruction: Instruction<'_>) -> Option<(&Graph<'m>, usize)> {
        self.0.get(&instruction.function()?.index).zip(instruction.block())
    }
}

pub(crate) struct Graph<'m> {
    labels: Vec<Instruction<'m>>,
    predecessors: Predecessors<usize>,
    dominators: Dominators<usize>,
}

impl<'m> Graph<'m> {
    fn new(function: Instruction<'m>) -> Self {
        let labels: Vec<_> = function.body().filter(|instruction| instruction.op() == Op::Label).collect();
        let mut successors = vec![Vec::new(); labels.len()];
        for branch in function.body().filter(|instruction| instruction.op().is_branch()) {
            let Some(from) = branch.block() else { continue };
            let mut targets: Vec<_> = branch.inputs().filter_map(|target| branch.block_named(target)).collect();
            targets.sort_unstable();
            targets.dedup();
            successors[from] = targets;
        }
        let edges = successors.iter().enumerate().flat_map(|(from, targets)| targets.iter().map(move |&to| (to, from)));
        let predecessors = Predecessors::new(labels.len(), edges.collect());
        let entry = labels.first().map(|_| 0);
        let dominators = Dominators::new(entry, &predecessors, |from| successors[from].iter().copied());
        Self { labels, predecessors, dominators }
    }

    pub(crate) fn label(&self, block: usize) -> Instruction<'m> {
        self.labels[block]
    }

    /// Each once, in ascending order.
    pub(crate) fn predecessors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.predecessors.of(block).iter().copied()
    }

    pub(crate) fn immediate_dominator(&self, block: usize) -> Option<usize> {
        self.dominators.immediate(block)
    }

    /// Every block dominates an unreachable one.
    pub(crate) fn dominates(&self, dominator: usize, block: usize) -> bool {
        self.dominators.dominates(dominator, block)
    }
}

impl Instruction<'_> {
    /// The block that an operand names, if that is a label of the same function.
    pub(crate) fn block_named(self, operand: Self) -> Option<usize> {
        operand.block().filter(|_| operand.op() == Op::Label && operand.function() == self.function())
    }
}
