//! The facts of loads, stores and initializers.

use pointee_ir::{Op, Type, TypeKind, Value};
use rustc_hash::FxHashSet;

use super::Collector;
use crate::graph::{Fact, Node, Pointer, Sort, Use};

/// The size of an access that may reach all of an object.
pub(super) const ANY_SIZE: u64 = u64::MAX;

impl Collector<'_> {
    /// Unoptimised code keeps each pointer in an `alloca`. As a node of the function, it can differ between clones.
    pub(super) fn find_slots(&mut self) {
        let body = self.body;
        let held = |value: Value| match body.op(value) {
            Op::Alloca { ty, .. } if ty.is_pointer() && body.operands(value).is_empty() => Some(ty),
            _ => None,
        };
        let mut escaping = FxHashSet::default();
        for user in body.instructions() {
            let operands = body.operands(user);
            let is_plain = |at: usize, ty: Type| match body.op(user) {
                Op::Load(_) => body.ty(user) == ty,
                Op::Store(_) => at == 1 && body.ty(operands[0]) == ty,
                _ => body.callee(user).is_some_and(|name| name.as_str().starts_with("llvm.lifetime.")),
            };
            let escapes = |&(at, &operand): &(usize, &Value)| held(operand).is_some_and(|ty| !is_plain(at, ty));
            escaping.extend(operands.iter().enumerate().filter(escapes).map(|(_, &operand)| operand));
        }
        for (slot, ty) in body.instructions().filter_map(|value| Some((value, held(value)?))) {
            if !escaping.contains(&slot) {
                let node = self.node(ty, Some(slot));
                self.notes.slots.insert(slot, node);
            }
        }
    }

    /// An instruction accesses a `ty` at an address, and may write the `given` values there.
    pub(super) fn access(&mut self, value: Value, address: Value, ty: Type, uses: &[Use], given: &[Value]) {
        let slot = self.notes.slots.get(&address).copied();
        let node = slot.or_else(|| ty.has_pointers().then(|| self.node(ty, Some(value))));
        if let Some(node) = node {
            self.notes.pointers.insert(value, Pointer::to(node));
            given.iter().for_each(|&given| self.copy(given, node));
        }
        let body = self.body;
        let is_blank = |&given: &Value| matches!(body.op(given), Op::Null | Op::Undef | Op::Poison | Op::Int(0));
        if node.is_none() && uses == [Use::Write] && given.iter().all(is_blank) {
            return;
        }
        if let Some(at) = self.pointer(address).filter(|_| slot.is_none()) {
            uses.iter().for_each(|&how| self.access_members(at, ty, node, how));
        }
    }

    fn access_members(&mut self, at: Pointer, ty: Type, node: Option<Node>, how: Use) {
        let Some(node) = node.filter(|_| ty.has_pointers()) else {
            return self.state(Fact::Data(at, self.layouts.size(ty), how));
        };
        match *ty.kind() {
            TypeKind::Pointer { .. }
                if self.graph.sorts[node] == Sort::Other
                    || self.graph.sorts[node].is_deduced() != self.has_flat(ty) =>
            {
                let member = self.node(ty, self.notes.makers[node]);
                self.state(Fact::Aliases(Pointer::to(node), Pointer::to(member)));
                self.state(Fact::Holds(at, member, how));
            }
            TypeKind::Pointer { .. } => self.state(Fact::Holds(at, node, how)),
            TypeKind::Struct { fields, .. } if !ty.is_wide() => {
                for (index, &field) in fields.iter().enumerate() {
                    self.access_members(at.plus(self.layouts.offset(ty, index) as i64), field, Some(node), how);
                }
            }
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => {
                self.state(Fact::Steps(at.node, self.layouts.size(element)));
                self.access_members(at, element, Some(node), how);
            }
            _ => {
                self.state(Fact::Steps(at.node, 1));
                self.state(Fact::Holds(at, node, how));
                self.state(Fact::Data(at, ANY_SIZE, how));
            }
        }
    }

    /// Each pointer of an initializer points where it does, but all have one space, since an array has one type.
    pub(super) fn initialize(&mut self, at: Pointer, constant: Value) {
        let body = self.body;
        let (ty, members) = (body.ty(constant), body.operands(constant));
        if body.op(constant) == Op::Aggregate {
            let stride = ty.member(0).map_or(0, |element| self.layouts.size(element));
            for (index, &member) in members.iter().enumerate() {
                let offset =
                    if ty.is_struct() { self.layouts.offset(ty, index) } else { stride.wrapping_mul(index as u64) };
                self.initialize(at.plus(offset as i64), member);
            }
        } else if self.pointer(constant).is_some() {
            let node = self.node(ty, None);
            self.copy(constant, node);
            self.access_members(at, ty, Some(node), Use::Write);
            if let Some(all) = self.graph.result.filter(|_| self.graph.sorts[node].is_deduced()) {
                self.state(Fact::Flows(node, all));
                self.state(Fact::Flows(all, node));
            }
        } else if !members.is_empty() {
            self.state(Fact::Data(at, self.layouts.size(ty), Use::Write));
        }
    }
}
