//! Asynchronous copies and prefetches, which count in elements and so depend on their pointee.

use pointee_ir::{Align, Op, Space, Type, Value};
use spirv::{OpenclStd100Op, Scope};

use crate::call::{Call, Lowered, require};
use crate::class::NUMBER;
use crate::signature::GLOBAL;

/// The element that the mangled name gives, or else one that the pointers show.
fn element(call: &Call<'_, '_>, pointers: &[Value]) -> Option<Type> {
    let shown = pointers.iter().filter_map(|&pointer| call.array_element(pointer));
    call.builtin.pointee.into_iter().chain(shown).find(|&ty| NUMBER.admits(ty))
}

pub(crate) fn contiguous(call: &mut Call<'_, '_>) -> Lowered {
    let [destination, source, count, event] = call.exactly()?;
    let (scope, stride) = (call.word(Scope::Workgroup as u32), call.word(1));
    copy(call, [scope, destination, source, count, stride, event])
}

pub(crate) fn strided(call: &mut Call<'_, '_>) -> Lowered {
    let [destination, source, count, stride, event] = call.exactly()?;
    let scope = call.word(Scope::Workgroup as u32);
    copy(call, [scope, destination, source, count, stride, event])
}

pub(crate) fn instruction(call: &mut Call<'_, '_>) -> Lowered {
    copy(call, call.exactly()?)
}

fn copy(call: &mut Call<'_, '_>, [scope, destination, source, count, stride, event]: [Value; 6]) -> Lowered {
    let mut pointers = [destination, source];
    require(call.ty(destination) != call.ty(source) && pointers.iter().all(|&it| call.ty(it).is_pointer()))?;
    if let Some(element) = element(call, &pointers) {
        pointers = pointers.map(|pointer| call.expect(pointer, element));
    }
    let (result, event_type) = (call.result, Type::target("spirv.Event", &[], &[]));
    let event = if call.ty(event).is_pointer() { call.zero(event_type) } else { event };
    let operands = [scope, pointers[0], pointers[1], count, stride, event];
    if !result.is_pointer() {
        return call.emit(spirv::Op::GroupAsyncCopy, &operands);
    }

    // Older front ends have pointers for events. No pointer can hold one, so the copy ends here and its event is null.
    let event = call.build(spirv::Op::GroupAsyncCopy, event_type, &operands)?;
    let list = call.push(Op::Alloca { ty: event_type, align: Align::UNSTATED }, Type::pointer(Space::PRIVATE), &[]);
    call.store(event, list, Align::UNSTATED);
    let one = call.word(1);
    call.build(spirv::Op::GroupWaitEvents, Type::VOID, &[scope, one, list])?;
    Ok(call.zero(result))
}

/// A prefetch is a hint, so one of unknown elements is left out.
pub(crate) fn prefetch(call: &mut Call<'_, '_>) -> Lowered {
    let [pointer, count] = call.exactly()?;
    let pointer = call.pointer(pointer, GLOBAL)?;
    let Some(element) = element(call, &[pointer]) else { return call.nothing() };
    let pointer = call.expect(pointer, element);
    call.emit(OpenclStd100Op::prefetch, &[pointer, count])
}
