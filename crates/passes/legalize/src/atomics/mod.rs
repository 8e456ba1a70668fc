//! Lowers atomic instructions to those of core SPIR-V, which has them for integers of 32 and 64 bits.
//!
//! Any other operation is a compare-exchange loop. Any other type is accessed as an integer, and one of 8 or 16 bits
//! through the word that contains it.

mod cell;
mod operations;

use pointee_ir::{Access, Flags, IntPredicate, Op, Ordering, Rewrite, Space, Type, Value};
use spirv::Op as Spirv;

use self::cell::Cell;
use crate::emitter::Emitter;
use crate::memory::sharing::{self, Stack};
use crate::synchronization::{scope, semantics};
use crate::work::{Lowered, Work};

pub(crate) fn run(work: &mut Work<'_>) {
    let stack = Stack::of(work.definition);
    work.rewrite(|e, value| lower(e, value, &stack));
}

fn lower(e: &Emitter, value: Value, stack: &Stack) -> Lowered {
    let (ty, operands) = (e.ty(value), e.operands(value));
    let exact_cell = |pointer, ty, access| {
        let is_own = stack.holds(pointer);
        let pointer = if is_own { pointer } else { sharing::shared(e, pointer) };
        let is_unshared = is_own || e.ty(pointer).space() == Some(Space::CONSTANT);
        Cell::new(e, pointer, ty, access, is_unshared.then(|| e.flags(value) & Flags::VOLATILE))
    };
    let cell = |pointer, ty, access| exact_cell(pointer, ty, access).map(Cell::widened);
    Ok(Rewrite::Replace(match e.op(value) {
        Op::Load(access) if access.ordering.is_some() => cell(operands[0], ty, access)?.load(),
        Op::Store(access) if access.ordering.is_some() => {
            cell(operands[1], e.ty(operands[0]), access)?.store(operands[0]);
            return Ok(Rewrite::Remove);
        }
        Op::AtomicRmw(rmw, access) => {
            let cell = exact_cell(operands[0], ty, access)?;
            cell.modify_by_extension(rmw, operands[1]).unwrap_or_else(|| cell.widened().modify(rmw, operands[1]))
        }
        Op::CmpXchg(access, failure) => {
            let access = Access { ordering: access.ordering.map(|success| covering(success, failure)), ..access };
            let old = cell(operands[0], e.ty(operands[1]), access)?.compare_exchange(operands[1], operands[2], failure);
            e.compose(ty, &[old, e.icmp(IntPredicate::Eq, old, operands[1])])
        }
        Op::Fence(ordering, within) => {
            e.push(Op::Spirv(Spirv::MemoryBarrier), Type::VOID, &[scope(e, within), semantics(e, ordering)])
        }
        _ => return Ok(Rewrite::Keep),
    }))
}

/// SPIR-V, unlike LLVM, does not let the ordering of a failure be the stronger one.
fn covering(success: Ordering, failure: Ordering) -> Ordering {
    match (success, failure) {
        (_, Ordering::SequentiallyConsistent) | (Ordering::Monotonic, _) => failure,
        (Ordering::Release, Ordering::Acquire) => Ordering::AcquireRelease,
        _ => success,
    }
}
