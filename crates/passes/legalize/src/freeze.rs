//! Lowers `freeze`. SPIR-V has none, and a driver may read an undefined value differently at each use.
//!
//! Where the operand cannot be undefined it takes the place of the `freeze`. Otherwise it passes through a volatile
//! variable, which a driver must read exactly once. Memory may hold poison, so only a volatile load counts as defined.

use pointee_ir::{Binary, Body, Cast, Flags, Op, Rewrite, Space, Type, TypeKind, Value};
use smallvec::{SmallVec, smallvec};

use crate::emitter::Emitter;
use crate::work::Work;

/// How many values are examined before an operand counts as possibly undefined.
const SEARCH_LIMIT: usize = 48;

/// The promises that make a result poison when they are broken.
const PROMISES: Flags = Flags::NUW
    .union(Flags::NSW)
    .union(Flags::EXACT)
    .union(Flags::DISJOINT)
    .union(Flags::NNEG)
    .union(Flags::SAMESIGN)
    .union(Flags::INBOUNDS)
    .union(Flags::NUSW)
    .union(Flags::NNAN)
    .union(Flags::NINF);

/// The flags that let a driver compute a result in another way for each use.
const LICENCES: Flags = Flags::FAST.difference(PROMISES);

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
        for source in sources {
            let node = &mut e.builder()[source];
            node.flags -= PROMISES;
            if let Op::Load(_) = node.op {
                node.flags |= Flags::VOLATILE;
            }
        }
        return value;
    }
    if ty.is_sized() { e.opaque(value) } else { value }
}

/// All that `value` is computed from, if none of it can be undefined once its [`PROMISES`] are dropped and its
/// loads are volatile.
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
            Op::Load(_) if body[source].flags.contains(Flags::VOLATILE) => continue,
            Op::Load(access) if access.ordering.is_none() && is_buffer(body.ty(operands[0])) => continue,
            // A decoration may be a promise too.
            _ if body[source].flags.intersects(LICENCES) || body.annotations(source).next().is_some() => false,
            Op::Binary(Binary::Shl | Binary::LShr | Binary::AShr) => is_below(operands[1], body.ty(source).bits()),
            Op::ExtractElement => is_below(operands[1], body.ty(operands[0]).lanes()),
            Op::Cast(cast) => !matches!(cast, Cast::FpToSi | Cast::FpToUi),
            Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::Phi | Op::Gep(_) => true,
            Op::Aggregate => true,
            // A handle cannot pass through a variable.
            Op::Spirv(_) if matches!(body.ty(source).kind(), TypeKind::Target { .. }) => continue,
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

fn is_buffer(pointer: Type) -> bool {
    matches!(pointer.space(), Some(Space::GLOBAL | Space::CONSTANT))
}
