//! Turns each `alloca` into a variable of fixed size in the entry block, which is the only kind that SPIR-V has.

use pointee_ir::{AttributeFlags, Body, Op, Rewrite, Space, Type, Value};
use rustc_hash::FxHashSet;

use crate::intrinsics::is_intrinsic;
use crate::refusal::Refusal;
use crate::work::Work;

pub(crate) fn run(work: &mut Work<'_>) {
    let body = &work.definition.body;
    let outliving = outliving_a_turn(body);
    let used: FxHashSet<Value> = body.instructions().flat_map(|user| body.operands(user)).copied().collect();
    work.rewrite(|e, value| {
        let Op::Alloca { ty, align } = e.op(value) else { return Ok(Rewrite::Keep) };
        if e.ty(value).space() != Some(Space::PRIVATE) {
            let message = "SPIR-V has no variable of a function outside the private address space";
            return Err(Refusal::unsupported(message, "allocate in space 0, or use a global variable"));
        }
        if outliving.contains(&value) {
            let message = "this `alloca` is in a loop, and its address may outlive the turn that made it";
            return Err(Refusal::unsupported(message, "allocate an array for all turns before the loop"));
        }
        let ty = match e.operands(value).first().map(|&count| e.as_int(count)) {
            None | Some(Some(1)) => ty,
            Some(Some(count)) => Type::array(ty, count),
            Some(None) if !used.contains(&value) => return Ok(Rewrite::Remove),
            Some(None) => {
                let message = "the size of this `alloca` is not a constant, and SPIR-V has no dynamic stack";
                return Err(Refusal::unsupported(message, "allocate the most that can be needed"));
            }
        };
        Ok(Rewrite::Replace(e.alloca(ty, align)))
    });
}

/// The allocas in loops whose address is kept, so that one variable cannot serve every turn.
fn outliving_a_turn(body: &Body) -> FxHashSet<Value> {
    let named =
        |name: &str| body.instructions().filter_map(|it| body.callee(it)).any(|it| it.as_str().starts_with(name));
    if named("llvm.stackrestore") {
        return FxHashSet::default();
    }
    let mut is_kept = vec![false; body.value_count()];
    for value in body.instructions() {
        for (at, operand) in body.operands(value).iter().enumerate() {
            is_kept[operand.index()] |= keeps(body, value, at);
        }
    }
    for value in body.instructions().rev() {
        if is_kept[value.index()] && !matches!(body.op(value), Op::Load(_) | Op::ICmp(_) | Op::Spirv(_) | Op::OpenCl(_))
        {
            body.operands(value).iter().for_each(|operand| is_kept[operand.index()] = true);
        }
    }
    let in_loops = blocks_in_loops(body).flat_map(|position| &body[body.layout[position]].instructions);
    in_loops.copied().filter(|&value| is_kept[value.index()] && matches!(body.op(value), Op::Alloca { .. })).collect()
}

/// Whether an instruction may keep its operand for later.
fn keeps(body: &Body, value: Value, operand: usize) -> bool {
    let borrows = AttributeFlags::NOCAPTURE | AttributeFlags::BYVAL | AttributeFlags::SRET;
    match body.op(value) {
        Op::Phi => true,
        Op::Store(_) => operand == 0,
        Op::AtomicRmw(..) | Op::CmpXchg(..) => operand > 0,
        Op::Call if operand > 0 && !body.callee(value).is_some_and(is_intrinsic) => {
            !body.argument_attributes(value, operand - 1).flags.intersects(borrows)
        }
        _ => false,
    }
}

/// Positions in the layout that a backward branch spans, which every block of a cycle is among.
fn blocks_in_loops(body: &Body) -> impl Iterator<Item = usize> {
    let mut positions = vec![0; body.block_count()];
    body.layout.iter().enumerate().for_each(|(position, block)| positions[block.index()] = position);
    let mut earliest = usize::MAX;
    (0..body.layout.len()).rev().filter(move |&position| {
        earliest =
            body.successors(body.layout[position]).map(|next| positions[next.index()]).fold(earliest, usize::min);
        earliest <= position
    })
}
