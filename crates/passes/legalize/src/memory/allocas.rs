//! Turns each `alloca` into a variable of fixed size in the entry block, which is the only kind that SPIR-V has.
//! One whose size is not constant needs an extension.

use pointee_ir::{Align, AttributeFlags, Binary, Body, Flags, Op, Rewrite, Space, Type, Value};
use rustc_hash::FxHashSet;

use crate::emitter::Emitter;
use crate::intrinsics::is_intrinsic;
use crate::refusal::Refusal;
use crate::work::{Lowered, Work};

const EXTENSION: &str = "SPV_INTEL_variable_length_array";
const DYNAMIC: Op = Op::Spirv(spirv::Op::VariableLengthArrayINTEL);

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
            Some(None) => return dynamic(e, value, ty, align),
        };
        Ok(Rewrite::Replace(e.alloca(ty, align)))
    });
}

/// An array of units that have the alignment. Its second operand shows their type, which deduction cannot change.
fn dynamic(e: &Emitter, alloca: Value, ty: Type, align: Align) -> Lowered {
    let help = "allocate the most that can be needed";
    if !pointee_ir::target(e.unit.db).allows_extension(EXTENSION) {
        let message = format!("the size of this `alloca` is not a constant, which needs {EXTENSION}");
        return Err(Refusal::unsupported(message, help));
    }
    let bytes = align.bytes().unwrap_or(1).max(e.types().storage(ty).layout.align);
    let unit = match bytes {
        ..=4 => Type::int(bytes as u32 * 8),
        5..=64 => Type::vector(Type::I32, bytes as u32 / 4),
        _ => return Err(Refusal::unsupported("an `alloca` of varying size is aligned to at most 64 bytes", help)),
    };
    let count = e.resize_unsigned(e.operands(alloca)[0], e.index_type());
    let units = e.binary(Binary::Mul, count, e.int_like(count, e.types().size(ty).div_ceil(bytes)));
    Ok(Rewrite::Replace(e.push_with(DYNAMIC, e.ty(alloca), Flags::ANY_POINTEE, &[units, e.zero(unit)])))
}

pub(crate) fn has_dynamic_stack(body: &Body) -> bool {
    body.values().any(|value| body.op(value) == DYNAMIC)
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
