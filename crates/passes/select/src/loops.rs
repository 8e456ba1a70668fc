//! Unrolling hints. SPIR-V has them only on `OpLoopMerge`, so a loop whose shape does not fit one loses its hint.

use pointee_ir::{Block, Metadata, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::LoopControl;

use crate::selector::Selector;

const CONTROLS: &[(&str, LoopControl)] = &[
    ("llvm.loop.unroll.disable", LoopControl::DONT_UNROLL),
    ("llvm.loop.unroll.enable", LoopControl::UNROLL),
    ("llvm.loop.unroll.full", LoopControl::UNROLL),
];

/// The operands of an `OpLoopMerge`.
pub(crate) struct LoopMerge {
    pub(crate) labels: [Value; 2],
    pub(crate) control: LoopControl,
}

impl Selector<'_> {
    /// The merge instruction of each loop that has a hint, by the loop's header.
    pub(crate) fn loop_merges(&self) -> FxHashMap<Block, LoopMerge> {
        let body = self.body;
        let hinted = body.layout.iter().filter_map(|&latch| Some((latch, self.loop_control(latch)?)));
        let hinted: Vec<_> = hinted.collect();
        let mut merges = FxHashMap::default();
        if hinted.is_empty() {
            return merges;
        }
        let mut order = vec![0; body.block_count()];
        body.layout.iter().enumerate().for_each(|(at, block)| order[block.index()] = at);
        let mut exits = FxHashSet::default();
        for (latch, control) in hinted {
            let Some(header) = body.successors(latch).find(|next| order[next.index()] <= order[latch.index()]) else {
                continue;
            };
            let mut candidates = body.successors(latch).chain(body.successors(header));
            let exit = candidates.find(|next| order[next.index()] > order[latch.index()]);
            let ends_in_branch = body[header].instructions.last().is_some_and(|&last| body.op(last) == Op::Branch);
            // A block can be the merge block of only one header.
            if let Some(exit) = exit.filter(|&exit| ends_in_branch && exits.insert(exit)) {
                merges.insert(header, LoopMerge { labels: [body[exit].label, body[latch].label], control });
            }
        }
        merges
    }

    fn loop_control(&self, latch: Block) -> Option<LoopControl> {
        let branch = *self.body[latch].instructions.last()?;
        let properties = self.attachment(self.body.source_value(branch)?, "llvm.loop")?.members();
        let mut names = properties.iter().filter_map(|property| property.members().first().and_then(Metadata::as_str));
        names.find_map(|name| CONTROLS.iter().find(|row| row.0 == name)).map(|row| row.1)
    }
}
