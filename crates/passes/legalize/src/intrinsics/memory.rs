//! Intrinsics that copy or fill memory. `OpCopyMemorySized` takes any pointers, so it is preferred to a loop, whose
//! byte accesses would need casts.

use pointee_ir::{Align, Cast, Flags, IntPredicate, Op, Rewrite, Space, Type, Value};
use spirv::MemoryAccess;

use super::Call;
use crate::emitter::Emitter;
use crate::work::Lowered;

/// The largest constant that zeros are copied from. OpenCL promises 64 KiB of constant memory in all.
const MAX_ZEROS: u64 = 16 << 10;
/// The largest constant of other bytes, each of which the module must spell out, and the largest buffer of a `memmove`.
const MAX_BUFFER: u64 = 1 << 10;

fn volatility(e: &Emitter, call: &Call) -> Flags {
    if call.immediate(e, 3) == 0 { Flags::empty() } else { Flags::VOLATILE }
}

fn common_align(e: &Emitter, call: &Call) -> Align {
    Align::new(call.align(e, 0).bytes().min(call.align(e, 1).bytes()).unwrap_or(1))
}

/// Copies bytes between places that do not overlap. `align` holds for both.
pub(crate) fn copy(e: &Emitter, target: Value, source: Value, size: Value, align: Align, flags: Flags) {
    let size = e.resize_unsigned(size, e.index_type());
    let mut access = MemoryAccess::ALIGNED;
    access.set(MemoryAccess::VOLATILE, flags.contains(Flags::VOLATILE));
    let align = align.bytes().unwrap_or(1).min(1 << 31) as u32;
    let [access, align] = [access.bits(), align].map(|word| e.builder().literal(word));
    let op = Op::Spirv(spirv::Op::CopyMemorySized);
    e.push_with(op, Type::VOID, Flags::ANY_POINTEE, &[target, source, size, access, align]);
}

pub(super) fn memcpy(e: &Emitter, call: &Call) -> Lowered {
    copy(e, call[0], call[1], call[2], common_align(e, call), volatility(e, call));
    Ok(Rewrite::Remove)
}

pub(super) fn memmove(e: &Emitter, call: &Call) -> Lowered {
    let (target, source, flags) = (call[0], call[1], volatility(e, call));
    let spaces = [target, source].map(|pointer| e.ty(pointer).space());
    let classes = spaces.map(|space| space.and_then(pointee_types::storage_class));
    let may_overlap = classes[0] == classes[1] || spaces.contains(&Some(Space::GENERIC));
    match e.as_int(call[2]) {
        Some(0) => {}
        _ if !may_overlap || spaces[1] == Some(Space::CONSTANT) => return memcpy(e, call),
        Some(size @ ..=MAX_BUFFER) => {
            let align = common_align(e, call);
            let buffer = e.alloca(Type::array(Type::I8, size), align);
            copy(e, buffer, source, call[2], align, flags);
            copy(e, target, buffer, call[2], align, flags);
        }
        _ => {
            let common = if spaces[0] == spaces[1] { e.ty(target) } else { Type::pointer(Space::GENERIC) };
            let address = |pointer| e.cast(Cast::PtrToInt, e.cast_space(pointer, common), e.index_type());
            let goes_up = e.icmp(IntPredicate::Ult, address(target), address(source));
            let last = e.sub(e.resize_unsigned(call[2], e.index_type()), e.int(e.index_type(), 1));
            count_up(e, call[2], |turn| {
                let index = e.select(goes_up, turn, e.sub(last, turn));
                let byte = e.load(Type::I8, e.step(Type::I8, source, index), Align::new(1), flags);
                e.store(byte, e.step(Type::I8, target, index), Align::new(1), flags);
            });
        }
    }
    Ok(Rewrite::Remove)
}

pub(super) fn memset(e: &Emitter, call: &Call) -> Lowered {
    if e.ty(call[1]) != Type::I8 {
        return Err(call.invalid("the value of `memset` must be an `i8`"));
    }
    let data = match (e.as_int(call[1]), e.as_int(call[2])) {
        (_, Some(0)) => return Ok(Rewrite::Remove),
        (Some(0), Some(size @ ..=MAX_ZEROS)) => e.zero(Type::array(Type::I8, size)),
        (Some(byte), Some(size @ ..=MAX_BUFFER)) => {
            let blob = e.builder().add_blob(vec![byte as u8; size as usize]);
            e.constant(Op::Bytes(blob), Type::array(Type::I8, size), &[])
        }
        _ => return fill_with_pattern(e, call),
    };
    let source = e.constant(Op::ConstantData, Type::pointer(Space::CONSTANT), &[data]);
    copy(e, call[0], source, call[2], Align::new(1), volatility(e, call));
    Ok(Rewrite::Remove)
}

pub(super) fn fill_with_pattern(e: &Emitter, call: &Call) -> Lowered {
    let ty = e.ty(call[1]);
    if !ty.is_sized() {
        return Err(call.invalid("the pattern has no size"));
    }
    let align = Align::new(call.align(e, 0).bytes().unwrap_or(1) | e.types().size(ty));
    count_up(e, call[2], |index| e.store(call[1], e.step(ty, call[0], index), align, volatility(e, call)));
    Ok(Rewrite::Remove)
}

/// Runs `turn` for each index below `count`. The test for no turns is inside the loop, because PoCL can run what
/// follows a conditional loop twice.
fn count_up(e: &Emitter, count: Value, turn: impl FnOnce(Value)) {
    let count = e.resize_unsigned(count, e.index_type());
    e.repeat([e.int_like(count, 0u8)], |[index]| {
        e.only_if(e.icmp(IntPredicate::Ult, index, count), || turn(index));
        let next = e.add(index, e.int_like(count, 1u8));
        ([next], e.icmp(IntPredicate::Ult, next, count))
    });
}

/// Steps the pointer, so that it keeps the object that it points into.
pub(super) fn mask_pointer(e: &Emitter, call: &Call) -> Value {
    let index = call.ty.with_scalar(e.index_type());
    let cleared = e.and(e.cast(Cast::PtrToInt, call[0], index), e.resize_unsigned(e.not(call[1]), index));
    e.push(Op::Gep(Type::I8), call.ty, &[call[0], e.negate(cleared)])
}
