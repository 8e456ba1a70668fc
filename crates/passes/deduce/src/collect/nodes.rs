//! The nodes of values and of places in memory, and the constraints that tie them together.

use pointee_ir::{Op, Type, Value};
use pointee_types::{MAX_POINTER_MEMBERS, Offset, PointerMember, pointer_members, wide_struct};

use super::{Address, Collected, Collector};
use crate::graph::{Constraint, Key, Node, Relation};

/// How many members of a wide struct are searched for another that it embeds.
const MAX_SEARCHED_MEMBERS: usize = 32;

impl Collector<'_> {
    /// A new node for a value that is one of `sources`.
    pub(super) fn joined(&mut self, value: Value, sources: &[Value]) -> Node {
        let node = self.node_for(self.body.ty(value));
        self.define(value, node);
        sources.iter().for_each(|&source| self.flow(source, node));
        node
    }

    pub(super) fn flow(&mut self, value: Value, to: Node) {
        // These take whatever type their use has.
        if !matches!(self.body.op(value), Op::Null | Op::Undef | Op::Poison) && !self.is_plain_aggregate(value) {
            let from = self.address(value);
            self.add(from, if self.body.ty(value).is_pointer() { Relation::FlowsTo(to) } else { Relation::Equals(to) });
        }
    }

    fn is_plain_aggregate(&self, value: Value) -> bool {
        matches!(self.body.op(value), Op::Aggregate) && self.body.is_constant(value)
    }

    pub(super) fn access(&mut self, pointer: Value, ty: Type) -> Address {
        let address = self.address(pointer);
        self.add(address, Relation::Accesses(ty));
        address
    }

    pub(super) fn read(&mut self, value: Value, address: Address) {
        if self.body.ty(value).has_pointers() {
            let node = self.place(address, self.body.ty(value));
            self.define(value, node);
        }
    }

    pub(super) fn write_member(&mut self, whole: Node, offset: Offset, member: Value) {
        if self.body.ty(member).has_pointers() {
            let place = self.place(Address { node: whole, offset }, self.body.ty(member));
            self.flow(member, place);
        }
    }

    pub(super) fn name_type(&mut self, value: Value, address: Address, ty: Type) -> Option<Node> {
        let node = ty.has_pointers().then(|| self.place(address, ty))?;
        self.found.roles.named.insert(value, node);
        Some(node)
    }

    /// The node of the value of type `ty`, which holds pointers, that lies at an address.
    pub(super) fn place(&mut self, address: Address, ty: Type) -> Node {
        if let Some(&node) = self.views.get(&(address, ty)) {
            return node;
        }
        if wide_struct(ty).is_some() {
            let node = self.wide(ty);
            self.add(address, Relation::Embeds(node));
            return node;
        }
        let node = self.fresh();
        self.views.insert((address, ty), node);
        if ty.is_pointer() {
            self.add(address, Relation::Holds(node));
            return node;
        }
        self.add(Address::of(node), Relation::Is(ty));
        for (offset, content) in self.contents(ty) {
            self.add(Address { node, offset }, Relation::Holds(content));
            self.add(address.plus(offset), Relation::Holds(content));
        }
        node
    }

    /// A node for each pointer in a type. Those in a named struct are the same wherever the struct is used.
    fn contents(&mut self, ty: Type) -> Vec<(Offset, Node)> {
        let members = pointer_members(ty, self.width);
        let content = |member: PointerMember| match member.field {
            Some((named, offset)) => (Offset::of(member.offset as i64), self.keyed(Key::Field(named, offset))),
            None => (Offset::of(member.offset as i64), self.fresh()),
        };
        members.into_iter().map(content).collect()
    }

    /// The one node of all the values of a wide type.
    fn wide(&mut self, ty: Type) -> Node {
        if let Some(&node) = self.found.roles.keys.get(&Key::Wide(ty)) {
            return node;
        }
        if ty.pointer_count() > MAX_POINTER_MEMBERS {
            self.found.roles.oversized.get_or_insert(ty);
        }
        let node = self.keyed(Key::Wide(ty));
        self.add(Address::of(node), Relation::Is(ty));
        // Many structs that extend one then share a group, which builds that one once.
        if let Some(inner) = ty.children().take(MAX_SEARCHED_MEMBERS).find_map(wide_struct) {
            let inner = self.wide(inner);
            self.add(Address::of(node), Relation::Embeds(inner));
        }
        node
    }

    /// States that a node points to a whole object of a type.
    pub(super) fn object(&mut self, node: Node, relation: Relation, ty: Type) {
        self.add(Address::of(node), relation);
        if wide_struct(ty).is_some() {
            self.place(Address::of(node), ty);
        } else if ty.is_aggregate() && ty.has_pointers() {
            for (offset, content) in self.contents(ty) {
                self.add(Address { node, offset }, Relation::Holds(content));
            }
        }
    }

    pub(super) fn declare(&mut self, mut node: Node, mut pointee: Type) {
        loop {
            self.object(node, Relation::Is(pointee.opaque()), pointee.opaque());
            let Some(inner) = pointee.pointee() else { return };
            node = self.place(Address::of(node), pointee.opaque());
            pointee = inner;
        }
    }

    pub(super) fn member_offset(&self, mut ty: Type, indices: &[Value]) -> Offset {
        let mut offset = 0;
        for index in indices.iter().filter_map(|&index| self.body.as_int(index)) {
            offset += ty.offsets(self.width).get(index as usize).copied().unwrap_or(0);
            ty = ty.member(index).unwrap_or(ty);
        }
        Offset::of(offset as i64)
    }

    pub(super) fn address(&mut self, value: Value) -> Address {
        if let Some(&address) = self.found.addresses.get(&value) {
            return address;
        }
        let body = self.body;
        let is_variable = |symbol| self.view.header(symbol).is_some_and(|found| found.signature().is_none());
        let node = match body.op(value) {
            Op::Global(symbol) if is_variable(symbol) => self.keyed(Key::Variable(symbol)),
            op @ (Op::Global(_) | Op::ConstantData) => {
                let ty = if op == Op::ConstantData { body.ty(body.operands(value)[0]) } else { Type::I8 };
                let node = self.fresh();
                self.add(Address::of(node), Relation::Is(ty));
                node
            }
            // A constant that holds no address: each use has a node of its own.
            _ => return Address::of(self.node_for(body.ty(value))),
        };
        self.define(value, node);
        Address::of(node)
    }

    pub(super) fn define(&mut self, value: Value, node: Node) {
        self.found.roles.values.insert(value, node);
        self.found.addresses.insert(value, Address::of(node));
    }

    /// The node of a parameter or result.
    pub(super) fn interface(&mut self, key: Key, ty: Type) -> Node {
        let is_new = !self.found.roles.keys.contains_key(&key);
        let node = self.keyed(key);
        if is_new && ty.is_aggregate() {
            self.object(node, Relation::Is(ty), ty);
        }
        node
    }

    fn node_for(&mut self, ty: Type) -> Node {
        if wide_struct(ty).is_some() {
            return self.wide(ty);
        }
        let node = self.fresh();
        if ty.is_aggregate() {
            self.object(node, Relation::Is(ty), ty);
        }
        node
    }

    pub(super) fn keyed(&mut self, key: Key) -> Node {
        let Collected { keys, roles, .. } = &mut self.found;
        *roles.keys.entry(key).or_insert_with(|| {
            keys.push(Some(key));
            keys.len() as Node - 1
        })
    }

    pub(super) fn fresh(&mut self) -> Node {
        self.found.keys.push(None);
        self.found.keys.len() as Node - 1
    }

    pub(super) fn add(&mut self, Address { node, offset }: Address, relation: Relation) {
        self.found.constraints.push((Constraint { node, offset, relation }, self.cause));
    }
}
