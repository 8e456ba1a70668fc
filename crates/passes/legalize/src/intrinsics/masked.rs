//! Loads and stores of some lanes of a vector. Each lane is accessed alone, and only if it is active.

use pointee_ir::{Align, Flags, Rewrite, Type, Value, Values};

use super::Call;
use crate::emitter::Emitter;
use crate::refusal::Refusal;
use crate::work::Lowered;

/// Where the lanes of a masked access are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lanes {
    /// Each at its own index, or at its own pointer.
    Spread,
    /// The active ones in a row.
    Packed,
}

/// One lane of an access.
struct Place {
    is_active: Value,
    pointer: Value,
    align: Align,
}

/// The bytes from one lane of a vector in memory to the next.
pub(super) fn lane_size(e: &Emitter, vector: Type) -> Result<u64, Refusal> {
    let size = e.types().size(vector.scalar());
    if size * 8 == u64::from(e.types().scalar_bits(vector)) {
        return Ok(size);
    }
    let message = format!("the lanes of `{vector}` share bytes or lie unaligned, so none can be accessed alone");
    Err(Refusal::unsupported(message, "use lanes of 8, 16, 32 or 64 bits"))
}

/// The place of each lane. The pointer is the argument at `at`.
fn places(e: &Emitter, call: &Call, lanes: Lanes, vector: Type, at: usize) -> Result<Vec<Place>, Refusal> {
    let (pointer, element) = (call[at], vector.scalar());
    let has_align_argument = e.ty(call[at + 1]).lanes().is_none();
    let mask = call[at + 1 + usize::from(has_align_argument)];
    let align =
        if has_align_argument { call.immediate(e, at + 1).max(1) } else { call.align(e, at).bytes().unwrap_or(1) };
    let is_row = e.ty(pointer).is_pointer();
    let size = if is_row { lane_size(e, vector)? } else { 0 };
    let mut index = e.zero(e.index_type());
    let place = |(lane, is_active): (u32, Value)| {
        if !is_row {
            return Place { is_active, pointer: e.member(pointer, lane), align: Align::new(align) };
        }
        let address = e.step(element, pointer, index);
        let advance = if lanes == Lanes::Packed { is_active } else { e.int(Type::I1, 1) };
        index = e.add(index, e.resize_unsigned(advance, e.index_type()));
        Place { is_active, pointer: address, align: Align::new(align | size) }
    };
    Ok((0..).zip(e.members(mask)).map(place).collect())
}

pub(super) fn load(e: &Emitter, lanes: Lanes, call: &Call) -> Lowered {
    let inactive = e.members(call[call.arguments.len() - 1]);
    let load = |(Place { is_active, pointer, align }, inactive)| {
        e.choose(is_active, || e.load(call.ty.scalar(), pointer, align, Flags::empty()), inactive)
    };
    let loaded: Values = places(e, call, lanes, call.ty, 0)?.into_iter().zip(inactive).map(load).collect();
    Ok(Rewrite::Replace(e.compose(call.ty, &loaded)))
}

pub(super) fn store(e: &Emitter, lanes: Lanes, call: &Call) -> Lowered {
    let places = places(e, call, lanes, e.ty(call[0]), 1)?;
    for (Place { is_active, pointer, align }, lane) in places.into_iter().zip(e.members(call[0])) {
        e.only_if(is_active, || e.store(lane, pointer, align, Flags::empty()));
    }
    Ok(Rewrite::Remove)
}
