//! Editing a body: [`Body::rewrite`] visits each instruction, and a [`Builder`] puts new ones before it.

use crate::{Block, Body, Builder, Flags, Value};

/// What becomes of a visited instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// It stays, after what was built, with any change made to it in place.
    Keep,
    /// Its uses get this value.
    Replace(Value),
    /// It goes. Nothing that stays may use it.
    Remove,
}

impl Body {
    /// Visits the instructions in the order of the layout, which must have definitions before their uses. The operands
    /// of an instruction are already replaced when it is visited, except for those of a phi.
    ///
    /// `visit` may continue in new blocks. Phis in the old blocks then learn their new predecessors; phis in the new
    /// blocks keep the blocks that they were built with.
    pub fn rewrite(&mut self, visit: impl FnMut(&mut Builder<'_>, Value) -> Rewrite) {
        self.rewrite_where(|_, _| true, visit);
    }

    /// Like [`Body::rewrite`], but much faster if few instructions are wanted. The others are kept, and their operands
    /// are replaced only at the end.
    pub fn rewrite_where(
        &mut self,
        is_wanted: impl Fn(&Body, Value) -> bool,
        mut visit: impl FnMut(&mut Builder<'_>, Value) -> Rewrite,
    ) {
        let old_blocks = std::mem::take(&mut self.layout);
        self.layout.reserve_exact(old_blocks.len());
        let mut replacements = Replacements { of_values: Vec::new(), value_count: self.value_count() };
        let mut split_blocks = Vec::new();
        let mut instructions = Vec::new();
        for &block in &old_blocks {
            let Some(first) = self[block].instructions.iter().position(|&value| is_wanted(self, value)) else {
                self.layout.push(block);
                continue;
            };
            instructions.clear();
            instructions.extend_from_slice(&self[block].instructions[first..]);
            self[block].instructions.truncate(first);
            let mut builder = Builder::constants(self, self[block].label);
            builder.start_block(block);
            let mut rest = &instructions[..];
            while let Some(&value) = rest.split_off_first() {
                replacements.visit(&mut builder, value, &mut visit);
                let current = builder.block();
                while let Some(&kept) = rest.first().filter(|&&next| !is_wanted(&builder, next)) {
                    builder[current].instructions.push(kept);
                    rest = &rest[1..];
                }
            }
            split_blocks.extend((builder.block() != block).then(|| (block, builder.block())));
        }
        replacements.apply(self.all_operands_mut());
        if !split_blocks.is_empty() {
            self.move_edges(&old_blocks, &split_blocks);
        }
    }

    /// Tells the phis of `blocks` that each split block now ends in another.
    fn move_edges(&mut self, blocks: &[Block], split_blocks: &[(Block, Block)]) {
        let mut last_labels: Vec<Value> = (0..self.block_count()).map(|at| self[Block::new(at)].label).collect();
        split_blocks.iter().for_each(|&(first, last)| last_labels[first.index()] = self[last].label);
        for phi in blocks.iter().flat_map(|&block| self.phis(block)).copied().collect::<Vec<_>>() {
            for at in (1..self.operands(phi).len()).step_by(2) {
                if let Some(from) = self.as_block(self.operands(phi)[at]) {
                    self.operands_mut(phi)[at] = last_labels[from.index()];
                }
            }
        }
    }
}

struct Replacements {
    /// Empty until the first value is replaced.
    of_values: Vec<Value>,
    value_count: usize,
}

impl Replacements {
    #[inline]
    fn of(&self, value: Value) -> Value {
        self.of_values.get(value.index()).copied().unwrap_or(value)
    }

    #[inline]
    fn apply(&self, operands: &mut [Value]) {
        if !self.of_values.is_empty() {
            operands.iter_mut().for_each(|operand| *operand = self.of(*operand));
        }
    }

    #[inline]
    fn visit(
        &mut self,
        builder: &mut Builder<'_>,
        value: Value,
        visit: impl FnOnce(&mut Builder<'_>, Value) -> Rewrite,
    ) {
        self.apply(builder.operands_mut(value));
        builder.origin = builder[value].origin;
        let first_new = builder.value_count();
        match visit(builder, value) {
            Rewrite::Keep => builder.place(value),
            Rewrite::Replace(new) => {
                if new.index() >= first_new && builder.source_value(value).is_some() {
                    builder[new].flags |= Flags::PRINCIPAL;
                }
                self.of_values.extend((self.of_values.len()..self.value_count).map(Value::new));
                self.of_values[value.index()] = self.of(new);
            }
            Rewrite::Remove => {}
        }
    }
}
