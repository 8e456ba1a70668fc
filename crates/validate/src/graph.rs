//! The control-flow graph of each function. Blocks are known by their number in the function.
//!
//! The analyses are those of the compiler's IR, run on a body that has only labels and branches.

use pointee_ir::{Block, Body, Dominators, Flags, Predecessors, Type};
use rspirv::grammar::reflect::is_branch;
use rustc_hash::FxHashMap;
use spirv::Op;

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
    blocks: Vec<Block>,
    predecessors: Predecessors,
    dominators: Dominators,
}

impl<'m> Graph<'m> {
    fn new(function: Instruction<'m>) -> Self {
        let labels: Vec<_> = function.body().filter(|instruction| instruction.op() == Op::Label).collect();
        let mut body = Body::default();
        body.layout = labels.iter().map(|_| body.add_block()).collect();
        for branch in function.body().filter(|instruction| is_branch(instruction.op())) {
            let Some(from) = branch.block().map(|block| body.layout[block]) else { continue };
            let mut targets: Vec<_> = branch.inputs().filter_map(|target| branch.block_named(target)).collect();
            targets.sort_unstable();
            targets.dedup();
            let targets: Vec<_> = targets.into_iter().map(|target| body[body.layout[target]].label).collect();
            let terminator = body.add(pointee_ir::Op::Switch, Type::VOID, Flags::empty(), &targets);
            body[from].instructions.push(terminator);
        }
        let predecessors = Predecessors::new(&body);
        Self { labels, dominators: Dominators::new(&body, &predecessors), predecessors, blocks: body.layout }
    }

    pub(crate) fn label(&self, block: usize) -> Instruction<'m> {
        self.labels[block]
    }

    /// Each once, in ascending order.
    pub(crate) fn predecessors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.predecessors.of(self.blocks[block]).iter().map(|from| from.index())
    }

    pub(crate) fn immediate_dominator(&self, block: usize) -> Option<usize> {
        self.dominators.immediate(self.blocks[block]).map(Block::index)
    }

    /// Every block dominates an unreachable one.
    pub(crate) fn dominates(&self, dominator: usize, block: usize) -> bool {
        self.dominators.dominates(self.blocks[dominator], self.blocks[block])
    }
}

impl Instruction<'_> {
    /// The block that an operand names, if that is a label of the same function.
    pub(crate) fn block_named(self, operand: Self) -> Option<usize> {
        operand.block().filter(|_| operand.op() == Op::Label && operand.function() == self.function())
    }
}
