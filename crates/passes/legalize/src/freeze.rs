//! Lowers `freeze`. SPIR-V has none, and a driver may read an undefined value differently at each use.
//!
//! Where the operand cannot be undefined it takes the place of the `freeze`. Otherwise it passes through a volatile
//! variable, which a driver must read exactly once.

use pointee_ir::{Align, Binary, Body, Cast, Flags, Op, Rewrite, Space, Value};
use smallvec::{SmallVec, smallvec};

use crate::emitter::Emitter;
use crate::work::Work;

/// How many values are examined before an operand counts as possibly undefined.
const SEARCH_LIMIT: usize = 48;

/// The promises that make a result poison when they are broken.
const PROMISES: Flags = Flags::NUW.union(Flags::NSW).union(Flags::NNAN).union(Flags::NINF).union(Flags::INBOUNDS);

pub(crate) fn run(work: &mut Work<'_>) {
    work.rewrite(|e, value| match e.op(value) {
        Op::Freeze => Ok(Rewrite::Replace(freeze(e, e.operands(value)[0]))),
        _ => Ok(Rewrite::Keep),
    });
}

fn freeze(e: &Emitter, value: Value) -> Value {
    let ty = e.ty(value);
    if matches!(e.op(value), Op::Undef | Op::Poison) {
        return e.zero(ty);
    }
    let sources = defined_sources(&e.body(), value, e.unit.source.header.is_kernel);
    if let Some(sources) = sources {
        sources.into_iter().for_each(|source| e.builder()[source].flags -= PROMISES);
        return value;
    }
    if !ty.is_sized() {
        return value;
    }
    let slot = e.alloca(ty, Align::UNSTATED);
    // PoCL crashes on a variable whose only store is of an undefined value.
    e.store(e.zero(ty), slot, Align::UNSTATED, Flags::VOLATILE);
    e.store(value, slot, Align::UNSTATED, Flags::VOLATILE);
    e.load(ty, slot, Align::UNSTATED, Flags::VOLATILE)
}

/// All that `value` is computed from, if none of it can be undefined once its [`PROMISES`] are dropped.
fn defined_sources(body: &Body, value: Value, is_kernel: bool) -> Option<SmallVec<[Value; SEARCH_LIMIT]>> {
    let mut sources: SmallVec<_> = smallvec![value];
    let mut next = 0;
    while let Some(&source) = sources.get(next) {
        next += 1;
        let operands = body.operands(source);
        let is_below =
            |operand, limit: Option<u32>| body.as_int(operand).is_some_and(|n| n < limit.unwrap_or(0).into());
        let passes_on = match body.op(source) {
            Op::Int(_)
            | Op::Float(_)
            | Op::Null
            | Op::Global(_)
            | Op::Label(_)
            | Op::Literal(_)
            | Op::ReadBuiltin(_) => continue,
            Op::Parameter(_) if is_kernel => continue,
            Op::Load(_) if matches!(body.ty(operands[0]).space(), Some(Space::GLOBAL | Space::CONSTANT)) => continue,
            Op::Binary(Binary::Shl | Binary::LShr | Binary::AShr) => is_below(operands[1], body.ty(source).bits()),
            Op::ExtractElement => is_below(operands[1], body.ty(operands[0]).lanes()),
            Op::Cast(cast) => !matches!(cast, Cast::FpToSi | Cast::FpToUi),
            Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Phi | Op::Gep(_) => true,
            Op::Aggregate | Op::OpenCl(_) | Op::Spirv(_) => {
                !operands.iter().any(|&operand| body.ty(operand).is_pointer())
            }
            _ => false,
        };
        if !passes_on || sources.len() + operands.len() > SEARCH_LIMIT {
            return None;
        }
        for &operand in operands {
            if !sources.contains(&operand) {
                sources.push(operand);
            }
        }
    }
    Some(sources)
}
