//! Spreads spaces along edges, and remembers where each came from.

use std::collections::VecDeque;

use pointee_ir::Space;
use smallvec::SmallVec;

use super::aliasing::Member;
use crate::graph::{Node, Reason};
use crate::set::Spaces;

/// A node of one instance of an item, or a cell.
pub(super) type Variable = usize;

#[derive(Clone, Copy)]
pub(super) struct Seed {
    pub(super) member: Member,
    pub(super) node: Node,
    pub(super) reason: Reason,
}

#[derive(Clone, Default)]
struct State {
    spaces: Spaces,
    /// For each of the spaces, the first seed that brought it.
    seeds: [u32; Spaces::COUNT],
    successors: SmallVec<[u32; 2]>,
}

#[derive(Default)]
pub(super) struct Flow {
    states: Vec<State>,
    seeds: Vec<Seed>,
    pending: VecDeque<Variable>,
    /// The variables that have several spaces, in the order in which those met.
    pub(super) mixed: Vec<Variable>,
}

impl Flow {
    /// Adds variables, and gives the first.
    pub(super) fn add(&mut self, count: usize) -> Variable {
        self.states.resize(self.states.len() + count, State::default());
        self.states.len() - count
    }

    pub(super) fn spaces(&self, variable: Variable) -> Spaces {
        self.states[variable].spaces
    }

    pub(super) fn seeds(&self, variable: Variable) -> impl Iterator<Item = (Space, Seed)> {
        let state = &self.states[variable];
        state.spaces.iter().map(|space| (space, self.seeds[state.seeds[space.0 as usize] as usize]))
    }

    pub(super) fn seed(&mut self, variable: Variable, space: Space, seed: Seed) {
        self.seeds.push(seed);
        self.grow(variable, Spaces::of(space), [self.seeds.len() as u32 - 1; Spaces::COUNT]);
    }

    pub(super) fn connect(&mut self, from: Variable, to: Variable) {
        self.states[from].successors.push(to as u32);
        self.grow(to, self.states[from].spaces, self.states[from].seeds);
    }

    /// The two have the same spaces.
    pub(super) fn tie(&mut self, first: Variable, second: Variable) {
        self.connect(first, second);
        self.connect(second, first);
    }

    /// Passes on the spaces of one variable that has gained some, and gives that variable.
    pub(super) fn advance(&mut self) -> Option<Variable> {
        let from = self.pending.pop_front()?;
        for at in 0..self.states[from].successors.len() {
            let state = &self.states[from];
            self.grow(state.successors[at] as usize, state.spaces, state.seeds);
        }
        Some(from)
    }

    fn grow(&mut self, variable: Variable, spaces: Spaces, seeds: [u32; Spaces::COUNT]) {
        let state = &mut self.states[variable];
        let (old, new) = (state.spaces, spaces.without(state.spaces));
        if !new.is_empty() {
            new.iter().for_each(|space| state.seeds[space.0 as usize] = seeds[space.0 as usize]);
            state.spaces = old.union(new);
            self.mixed.extend((state.spaces.is_mixed() && !old.is_mixed()).then_some(variable));
            self.pending.push_back(variable);
        }
    }
}
