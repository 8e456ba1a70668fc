//! Finds the allocas that one variable cannot serve: the address of one may still be in use when it runs again.

use pointee_ir::{AttributeFlags, Block, Body, Op, Value};
use rustc_hash::FxHashSet;

use crate::intrinsics::is_lowered;
use crate::work::Unit;

/// How many times all the searches together may cover the function. Past that, an `alloca` counts as outliving.
const MAX_PASSES: usize = 64;

pub(super) fn outliving(unit: &Unit<'_>, body: &Body) -> FxHashSet<Value> {
    let is_kept = kept_values(unit, body);
    let mut budget = MAX_PASSES * body.value_count();
    let mut found = FxHashSet::default();
    for block in blocks_in_loops(body) {
        for (at, &value) in body[block].instructions.iter().enumerate() {
            let is_candidate = matches!(body.op(value), Op::Alloca { .. }) && is_kept[value.index()];
            if is_candidate && !is_freed_first(body, block, at, &mut budget) {
                found.insert(value);
            }
        }
    }
    found
}

/// What an instruction does with an operand.
#[derive(PartialEq, Eq)]
enum Use {
    /// Nothing of it is left afterwards.
    Borrows,
    /// The result may hold it.
    Passes,
    Keeps,
}

/// For each value, whether it may be found again in a later turn.
fn kept_values(unit: &Unit<'_>, body: &Body) -> Vec<bool> {
    let mut is_kept = vec![false; body.value_count()];
    // Only a phi comes before its operands, and it keeps them.
    for phi in body.layout.iter().flat_map(|&block| body.phis(block)) {
        body.operands(*phi).iter().for_each(|operand| is_kept[operand.index()] = true);
    }
    for user in body.instructions().rev() {
        for (at, operand) in body.operands(user).iter().enumerate() {
            let usage = usage(unit, body, user, at);
            is_kept[operand.index()] |= usage == Use::Keeps || usage == Use::Passes && is_kept[user.index()];
        }
    }
    is_kept
}

fn usage(unit: &Unit<'_>, body: &Body, user: Value, at: usize) -> Use {
    // A builtin or an intrinsic accesses memory through a pointer, and may store an address that it gets as data.
    let of_builtin = || match (body.ty(body.operands(user)[at]).is_pointer(), body.ty(user).has_pointers()) {
        (false, _) => Use::Keeps,
        (true, true) => Use::Passes,
        (true, false) => Use::Borrows,
    };
    match (body.op(user), at) {
        (Op::Load(_) | Op::ICmp(_), _) | (Op::Store(_), 1) | (Op::AtomicRmw(..) | Op::CmpXchg(..), 0) => Use::Borrows,
        (Op::Spirv(_) | Op::OpenCl(_), _) => of_builtin(),
        (Op::Call, 1..) => match body.callee(user) {
            Some(name) if at == 2 && name.as_str().starts_with("llvm.experimental.memset.pattern") => Use::Keeps,
            Some(name) if is_lowered(unit.view, name) => of_builtin(),
            _ => of_argument(unit, body, user, at - 1),
        },
        (Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(..), _) => Use::Keeps,
        _ => Use::Passes,
    }
}

fn of_argument(unit: &Unit<'_>, body: &Body, call: Value, index: usize) -> Use {
    let callee = body.callee(call).and_then(|name| unit.header(name));
    let declared = callee.and_then(|callee| callee.parameters.get(index).copied()).unwrap_or_default();
    let flags = declared.flags | body.argument_attributes(call, index).flags;
    let never_writes = AttributeFlags::READONLY | AttributeFlags::READNONE;
    if flags.intersects(AttributeFlags::NOCAPTURE | AttributeFlags::BYVAL) {
        Use::Borrows
    } else if callee.is_some_and(|callee| callee.attributes.flags.intersects(never_writes)) {
        Use::Passes
    } else {
        Use::Keeps
    }
}

/// Whether each path from an `alloca` back to it ends its lifetime, or restores a stack that was saved before it.
fn is_freed_first(body: &Body, block: Block, at: usize, budget: &mut usize) -> bool {
    let alloca = body[block].instructions[at];
    let calls = |value, prefix| body.callee(value).is_some_and(|name| name.as_str().starts_with(prefix));
    let (mut saved_after, mut restored) = (FxHashSet::default(), FxHashSet::default());
    let (mut pending, mut seen) = (vec![(block, at + 1)], FxHashSet::default());
    'paths: while let Some((block, start)) = pending.pop() {
        for &value in &body[block].instructions[start..] {
            let cost = 1 + body.operands(value).len();
            if value == alloca || *budget < cost {
                return false;
            }
            *budget -= cost;
            match body.operands(value).last() {
                Some(&last) if last == alloca && calls(value, "llvm.lifetime.end") => continue 'paths,
                Some(&mark)
                    if calls(value, "llvm.stackrestore")
                        && calls(mark, "llvm.stacksave")
                        && !saved_after.contains(&mark) =>
                {
                    restored.insert(mark);
                    continue 'paths;
                }
                _ if calls(value, "llvm.stacksave") => drop(saved_after.insert(value)),
                _ => {}
            }
        }
        pending.extend(body.successors(block).filter(|&next| seen.insert(next)).map(|next| (next, 0)));
    }
    restored.is_disjoint(&saved_after)
}

/// The blocks that a backward branch spans in the layout, which every block of a cycle is among.
fn blocks_in_loops(body: &Body) -> impl Iterator<Item = Block> {
    let mut positions = vec![0; body.block_count()];
    body.layout.iter().enumerate().for_each(|(position, block)| positions[block.index()] = position);
    let mut earliest = usize::MAX;
    body.layout.iter().copied().rev().filter(move |&block| {
        earliest = body.successors(block).map(|next| positions[next.index()]).fold(earliest, usize::min);
        earliest <= positions[block.index()]
    })
}
