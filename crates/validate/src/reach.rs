//! Finds the variables that entry points reach and do not list.
//!
//! A walk from each entry point would repeat the calls that they share. So the variables spread the other way, from
//! callees to callers, as the bits of a word: one pass serves 64 variables and all entry points.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Op;

use crate::module::{Instruction, Module};

/// For the index of a global definition, the callees, variables and constants through which it may reach a variable.
type References<'m> = FxHashMap<usize, Vec<Instruction<'m>>>;

/// For the index of an `OpEntryPoint`, a variable that it should list. If any entry point lacks one, some are given.
pub(crate) fn unlisted_variables<'m>(
    module: &'m Module,
    must_be_listed: fn(Instruction<'_>) -> bool,
) -> FxHashMap<usize, Instruction<'m>> {
    let mut entries: FxHashMap<usize, Vec<Instruction<'m>>> = FxHashMap::default();
    let (mut roots, mut listed) = (Vec::new(), FxHashSet::default());
    for entry in module.all(Op::EntryPoint) {
        let Ok(function) = entry.id(2) else { continue };
        roots.push(function);
        entries.entry(function.index).or_default().push(entry);
        listed.extend(entry.inputs().map(|variable| (entry.index, variable.index)));
    }
    let graph = UseGraph::new(&references(module), roots);
    let is_wanted = |&node: &usize| graph.nodes[node].is_variable() && must_be_listed(graph.nodes[node]);
    let variables: Vec<usize> = (0..graph.nodes.len()).filter(is_wanted).collect();

    let mut unlisted = FxHashMap::default();
    for batch in variables.chunks(u64::BITS as usize) {
        for (node, bits) in graph.spread(batch) {
            for entry in entries.get(&graph.nodes[node].index).into_iter().flatten() {
                let mut reached = (0..batch.len()).filter(|at| bits >> at & 1 == 1).map(|at| graph.nodes[batch[at]]);
                let missing = reached.find(|variable| !listed.contains(&(entry.index, variable.index)));
                unlisted.extend(missing.map(|variable| (entry.index, variable)));
            }
        }
        // Until here, the lists of the entry points have paid for the work.
        if !unlisted.is_empty() {
            break;
        }
    }
    unlisted
}

fn references(module: &Module) -> References<'_> {
    let mut references = References::default();
    let mut seen = FxHashSet::default();
    for user in module.instructions().filter(|user| !user.is_remark()) {
        let owner = user.function().unwrap_or(user);
        for used in user.inputs().filter(|used| used.function().is_none()) {
            let leads_on = match used.op() {
                Op::Function => user.op() == Op::FunctionCall,
                _ => used.is_variable() || references.contains_key(&used.index),
            };
            if leads_on && seen.insert((owner.index, used.index)) {
                references.entry(owner.index).or_default().push(used);
            }
        }
    }
    references
}

/// The definitions that some roots reach. Except on a cycle, each has a lower number than its users.
struct UseGraph<'m> {
    nodes: Vec<Instruction<'m>>,
    users: Vec<Vec<usize>>,
}

impl<'m> UseGraph<'m> {
    fn new(references: &References<'m>, roots: Vec<Instruction<'m>>) -> Self {
        let used_by = |user: Instruction<'m>| references.get(&user.index).into_iter().flatten().copied();
        let (mut nodes, mut entered) = (Vec::new(), FxHashSet::default());
        // A definition goes on the stack to be entered, and then once more, below what it uses, to be numbered.
        let mut stack: Vec<_> = roots.into_iter().map(|root| (root, false)).collect();
        while let Some((node, is_finished)) = stack.pop() {
            if is_finished {
                nodes.push(node);
            } else if entered.insert(node.index) {
                stack.push((node, true));
                stack.extend(used_by(node).map(|used| (used, false)));
            }
        }
        let numbers: FxHashMap<usize, usize> = nodes.iter().map(|node| node.index).zip(0..).collect();
        let mut users = vec![Vec::new(); nodes.len()];
        for (number, &node) in nodes.iter().enumerate() {
            used_by(node).for_each(|used| users[numbers[&used.index]].push(number));
        }
        Self { nodes, users }
    }

    /// For each node that reaches any of at most 64 nodes, a bit for each that it reaches.
    fn spread(&self, starts: &[usize]) -> FxHashMap<usize, u64> {
        let mut pending: BTreeMap<usize, u64> = starts.iter().enumerate().map(|(at, &node)| (node, 1 << at)).collect();
        let mut reached = FxHashMap::default();
        while let Some((node, bits)) = pending.pop_first() {
            let known: &mut u64 = reached.entry(node).or_default();
            if bits & !*known != 0 {
                *known |= bits;
                self.users[node].iter().for_each(|&user| *pending.entry(user).or_default() |= bits);
            }
        }
        reached
    }
}
