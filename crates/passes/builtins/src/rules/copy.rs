//! Asynchronous copies and prefetches, which count in elements and so depend on their pointee.

use pointee_ir::{Type, Value};
use spirv::{Op, OpenclStd100Op, Scope};

use crate::call::{Call, Lowered, require};
use crate::class::NUMBER;
use crate::signature::{GLOBAL, READABLE};

/// The element that the mangled name gives, or else one that the pointers show.
fn element(call: &Call<'_, '_>, pointers: &[Value]) -> Option<Type> {
    let shown = pointers.iter().filter_map(|&pointer| call.array_element(pointer));
    call.builtin.pointee.into_iter().chain(shown).find(|&ty| NUMBER.admits(ty))
}

pub(crate) fn contiguous(call: &mut Call<'_, '_>) -> Lowered {
    let [destination, source, count, event] = call.exactly()?;
    let (scope, stride) = (call.word(Scope::Workgroup.0), call.word(1));
    copy(call, [scope, destination, source, count, stride, event])
}

pub(crate) fn strided(call: &mut Call<'_, '_>) -> Lowered {
    let [destination, source, count, stride, event] = call.exactly()?;
    let scope = call.word(Scope::Workgroup.0);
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
    call.emit(Op::GroupAsyncCopy, &[scope, pointers[0], pointers[1], count, stride, event])
}

/// A prefetch is a hint, so one of unknown elements or outside the global space is left out.
pub(crate) fn prefetch(call: &mut Call<'_, '_>) -> Lowered {
    let [pointer, count] = call.exactly()?;
    let pointer = call.pointer(pointer, READABLE)?;
    let is_global = call.pointer(pointer, GLOBAL).is_ok();
    let Some(element) = element(call, &[pointer]).filter(|_| is_global) else { return call.nothing() };
    let pointer = call.expect(pointer, element);
    call.emit(OpenclStd100Op::prefetch, &[pointer, count])
}
