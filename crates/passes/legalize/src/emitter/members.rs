//! Takes aggregates and vectors apart, and puts them together. What was just composed is not extracted again.

use std::rc::Rc;

use pointee_ir::{Op, Type, TypeKind, Value, Values};

use super::{Emitter, is_data};

/// An insertion into an aggregate with more members takes over its list of them, and does not copy it.
const MAX_COPIED_MEMBERS: u32 = 64;

impl Emitter<'_, '_> {
    /// `scalar` in each lane of `shape`, if that is a vector.
    pub(crate) fn splat(&self, scalar: Value, shape: Type) -> Value {
        let Some(lanes) = shape.lanes() else { return scalar };
        self.compose(shape.with_scalar(self.ty(scalar)), &vec![scalar; lanes as usize])
    }

    /// The vector `ty`, or the array that stands for it, made from the lanes of the operands. A scalar operand is the
    /// same for every lane.
    pub(crate) fn map_lanes(&self, ty: Type, operands: &[Value], mut lane: impl FnMut(&[Value]) -> Value) -> Value {
        let lanes = (0..member_count(ty)).map(|index| {
            let pick =
                |&operand| if member_count(self.ty(operand)) == 0 { operand } else { self.member(operand, index) };
            lane(&operands.iter().map(pick).collect::<Values>())
        });
        self.compose(ty, &lanes.collect::<Values>())
    }

    /// Like [`map_lanes`](Self::map_lanes), but `ty` may also be a scalar.
    pub(crate) fn each_lane(&self, ty: Type, operands: &[Value], mut lane: impl FnMut(&[Value]) -> Value) -> Value {
        if ty.lanes().is_some() { self.map_lanes(ty, operands, lane) } else { lane(operands) }
    }

    /// A member of an aggregate or a lane of a vector. The index must be in range.
    pub(crate) fn member(&self, whole: Value, index: u32) -> Value {
        let ty = self.ty(whole).member(index.into()).expect("the index is in range");
        match self.op(whole) {
            Op::Aggregate => self.body().operands(whole)[index as usize],
            Op::Null => self.zero(ty),
            Op::Undef | Op::Poison => self.undef(ty),
            Op::Bytes(blob) => {
                let byte = self.body()[blob][index as usize];
                self.int(ty, byte.into())
            }
            _ => {
                let known = self.unit.members.borrow().get(&whole).map(|members| members[index as usize]);
                known.unwrap_or_else(|| self.builder().extract(whole, index))
            }
        }
    }

    pub(crate) fn members(&self, whole: Value) -> Values {
        (0..member_count(self.ty(whole))).map(|index| self.member(whole, index)).collect()
    }

    /// An aggregate or vector of these members.
    pub(crate) fn compose(&self, ty: Type, members: &[Value]) -> Value {
        if members.is_empty() {
            return self.zero(ty);
        }
        if self.body().layout.is_empty() || members.iter().all(|&member| is_data(self.op(member))) {
            return self.constant(Op::Aggregate, ty, members);
        }
        let whole = self.builder().compose(ty, members);
        self.unit.members.borrow_mut().insert(whole, members.into());
        whole
    }

    /// `whole` with one member replaced. It is one instruction, so that a vector that is filled lane by lane does
    /// not cost the square of its length.
    pub(crate) fn with_member(&self, whole: Value, member: Value, index: u32) -> Value {
        let is_known = self.body().is_constant(whole) || self.unit.members.borrow().contains_key(&whole);
        if !is_known {
            return self.builder().insert(whole, member, index);
        }
        let is_long = member_count(self.ty(whole)) > MAX_COPIED_MEMBERS;
        let taken = is_long.then(|| self.unit.members.borrow_mut().remove(&whole)).flatten();
        let mut members = taken.unwrap_or_else(|| self.members(whole)[..].into());
        Rc::make_mut(&mut members)[index as usize] = member;
        if self.body().layout.is_empty() {
            return self.compose(self.ty(whole), &members);
        }
        let inserted = self.builder().insert(whole, member, index);
        self.unit.members.borrow_mut().insert(inserted, members);
        inserted
    }
}

/// The number of members or lanes, which is 0 for a scalar.
pub(crate) fn member_count(ty: Type) -> u32 {
    match *ty.kind() {
        TypeKind::Vector { length, .. } => length,
        TypeKind::Array { length, .. } => length.try_into().unwrap_or(u32::MAX),
        TypeKind::Struct { fields, .. } => fields.len() as u32,
        _ => 0,
    }
}
