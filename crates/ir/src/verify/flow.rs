//! Blocks, phis and dominance.

use std::cell::LazyCell;

use super::{Rule, Verifier, require};
use crate::{Block, Body, Diagnostic, Dominators, Flags, Foreign, Node, Op, Value, codes};

/// Where an instruction or label is: its block, and its place there.
type Position = (Block, u32);

/// The place of a label, and of a parameter or constant, which are all available wherever they are used.
const ANYWHERE: u32 = 0;
const NOWHERE: u32 = u32::MAX;

impl Verifier<'_> {
    pub(super) fn flow(&mut self) {
        let body = self.body;
        let Some(&entry) = body.layout.first() else { return };
        let predecessors = body.predecessors();
        if let Some(&last) = predecessors.of(entry).first().and_then(|&from| body[from].instructions.last()) {
            self.report(&codes::CONTROL_FLOW, last, "nothing may branch to the first block of a function");
        }
        let positions = self.positions();
        // Many functions use no value outside the block of its definition, those of the entry aside.
        let dominators = LazyCell::new(|| body.dominators(&predecessors));
        let mut entries = Vec::new();
        for &block in &body.layout {
            let (phis, rest) = body[block].instructions.split_at(body.phis(block).len());
            self.block_shape(block, rest);
            for &phi in phis {
                let rule = phi_edges(body, phi, predecessors.of(block), &mut entries);
                self.check(&codes::CONTROL_FLOW, phi, rule);
            }
            for (place, &user) in (1..).zip(&body[block].instructions) {
                let is_plain = |operand: &Value| match positions[operand.index()] {
                    (_, ANYWHERE) => true,
                    (defined_in, defined_at) if defined_in == block => defined_at < place,
                    (defined_in, defined_at) => defined_in == entry && defined_at != NOWHERE,
                };
                if place as usize <= phis.len() || !body.operands(user).iter().all(is_plain) {
                    self.uses(user, (block, place), &positions, &dominators);
                }
            }
        }
    }

    fn positions(&mut self) -> Vec<Position> {
        let body = self.body;
        let is_free = |node: &Node| node.flags.contains(Flags::CONSTANT) | matches!(node.op, Op::Parameter(_));
        let unplaced = |node| (Block::new(0), if is_free(node) { ANYWHERE } else { NOWHERE });
        let mut positions: Vec<Position> = body.nodes().map(unplaced).collect();
        for &block in &body.layout {
            let mut put = |value: Value, place| {
                if std::mem::replace(&mut positions[value.index()], (block, place)).1 != NOWHERE {
                    self.report(&codes::CONTROL_FLOW, value, "this is in the function twice, or is no instruction");
                }
            };
            put(body[block].label, ANYWHERE);
            (1..).zip(&body[block].instructions).for_each(|(place, &value)| put(value, place));
        }
        positions
    }

    /// `rest` is what follows the phis.
    fn block_shape(&mut self, block: Block, rest: &[Value]) {
        let body = self.body;
        if !rest.last().is_some_and(|&last| body.op(last).is_terminator()) {
            self.report(&codes::CONTROL_FLOW, body[block].label, "the block has no terminator");
        }
        for (at, &value) in rest.iter().enumerate() {
            let message = match body.op(value) {
                Op::Phi => "a phi must come before the other instructions of its block",
                Op::Foreign(Foreign::LandingPad | Foreign::CatchPad | Foreign::CleanupPad) if at > 0 => {
                    "an exception pad must be the first instruction after the phis"
                }
                op if op.is_terminator() && at + 1 < rest.len() => "a terminator must be the last of its block",
                _ => continue,
            };
            self.report(&codes::CONTROL_FLOW, value, message);
        }
    }

    fn uses(&mut self, user: Value, at: (Block, u32), positions: &[Position], dominators: &Dominators) {
        let body = self.body;
        let (operands, is_phi) = (body.operands(user), matches!(body[user].op, Op::Phi));
        for (index, &operand) in operands.iter().enumerate() {
            let (defined_in, defined_at) = positions[operand.index()];
            match defined_at {
                ANYWHERE => continue,
                NOWHERE => return self.report(&codes::DOMINANCE, user, "an operand is in no block of the function"),
                _ => {}
            }
            // A phi uses its value at the end of the block that it comes from.
            let edge = || operands.get(index + 1).and_then(|&label| body.as_block(label)).map(|from| (from, u32::MAX));
            let (used_in, used_at) = if is_phi { edge().unwrap_or(at) } else { at };
            let is_available = match defined_in == used_in {
                true => defined_at < used_at || !dominators.is_reachable(used_in),
                false => dominators.dominates(defined_in, used_in),
            };
            if !is_available {
                let message = "an operand is not computed on every path to this instruction";
                let error = Diagnostic::new(&codes::DOMINANCE, self.place(user), message)
                    .with_related(self.place(operand), "the operand is computed here")
                    .with_help("compute it earlier, or merge it with a phi");
                return self.diagnostics.push(error);
            }
        }
    }
}

fn phi_edges(body: &Body, phi: Value, predecessors: &[Block], entries: &mut Vec<(Option<Block>, Value)>) -> Rule {
    entries.clear();
    entries.extend(body.operands(phi).chunks_exact(2).map(|entry| (body.as_block(entry[1]), entry[0])));
    let (found, wanted) = (entries.len(), predecessors.len());
    require!(found == wanted, "a phi needs one entry for each edge into its block: it has {found} for {wanted}");
    entries.sort_unstable();
    let are_predecessors = entries.iter().zip(predecessors).all(|(entry, &from)| entry.0 == Some(from));
    require!(are_predecessors, "the blocks of the phi's entries are not those that branch here");
    let agree = entries.windows(2).all(|pair| pair[0].0 != pair[1].0 || is_same_value(body, pair[0].1, pair[1].1));
    require!(agree, "the phi has different values for one block");
    Ok(())
}

/// Equal constants need not be one value. The recursion is as deep as constants nest.
fn is_same_value(body: &Body, a: Value, b: Value) -> bool {
    if a == b || !body.is_constant(a) || !body.is_constant(b) || body.ty(a) != body.ty(b) {
        return a == b;
    }
    let (left, right) = (body.operands(a), body.operands(b));
    match (body.op(a), body.op(b)) {
        (Op::Bytes(a), Op::Bytes(b)) => body[a] == body[b],
        (a, b) => {
            a == b && left.len() == right.len() && left.iter().zip(right).all(|(&a, &b)| is_same_value(body, a, b))
        }
    }
}
