//! Reading the constraints of one definition off its instructions.

use pointee_ir::{Body, Cast, Db, Definition, DefinitionKind, Flags, Op, PointerWidth, Symbol, Type, TypeKind, Value};
use pointee_types::{Displacement, Offset, pointer_members};
use rustc_hash::FxHashMap;

use crate::declared::{Source, declared_pointees};
use crate::graph::{Constraint, Key, Node, Relation};

/// Why a constraint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Value(Value),
    Declared(Value, Source),
    Header,
}

/// Which node decides each type of a definition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles {
    /// The nodes that are the types of values.
    pub values: FxHashMap<Value, Node>,
    /// The node of the type that an instruction names, if that holds pointers, or of the pointee that its operands share.
    pub named: FxHashMap<Value, Node>,
    pub keys: FxHashMap<Key, Node>,
    /// A type with too many pointers to follow.
    pub oversized: Option<Type>,
    pub is_free_of_pointers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub node: Node,
    pub offset: Offset,
}

impl Address {
    fn of(node: Node) -> Self {
        Self { node, offset: Offset::ZERO }
    }

    fn plus(self, offset: Offset) -> Self {
        Self { offset: self.offset + offset, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Collected {
    /// The key of each node that has one.
    pub keys: Vec<Option<Key>>,
    pub constraints: Vec<(Constraint, Cause)>,
    pub addresses: FxHashMap<Value, Address>,
    pub roles: Roles,
}

/// The definition's initializer must be open.
pub(crate) fn collect(db: &dyn Db, definition: &Definition) -> Collected {
    let mut collector = Collector {
        db,
        name: definition.name(),
        body: &definition.body,
        width: pointee_ir::pointer_width(db),
        cause: Cause::Header,
        views: FxHashMap::default(),
        found: Collected::default(),
    };
    collector.header(definition);
    let body = &definition.body;
    // Nodes are numbered as they are met, so the walk follows the branches and not the order of blocks in the text.
    let blocks = body.reverse_postorder();
    for &value in blocks.iter().flat_map(|&block| &body[block].instructions) {
        collector.instruction(definition, value);
    }
    for &phi in blocks.iter().flat_map(|&block| body.phis(block)).filter(|&&phi| body.ty(phi).has_pointers()) {
        collector.cause = Cause::Value(phi);
        let node = collector.found.roles.values[&phi];
        body.operands(phi).iter().step_by(2).for_each(|&incoming| collector.flow(incoming, node));
    }
    collector.found.roles.is_free_of_pointers &= collector.found.keys.is_empty();
    collector.found
}

struct Collector<'a> {
    db: &'a dyn Db,
    name: Symbol,
    body: &'a Body,
    width: PointerWidth,
    cause: Cause,
    views: FxHashMap<(Address, Type), Node>,
    found: Collected,
}

impl Collector<'_> {
    fn header(&mut self, definition: &Definition) {
        let header = &definition.header;
        self.found.roles.is_free_of_pointers = true;
        let Some((result, parameters)) = header.signature() else {
            let node = self.keyed(Key::Variable(self.name));
            return self.object(node, Relation::Is(header.ty), header.ty);
        };
        if result.has_pointers() {
            self.interface(Key::Result(self.name), result);
        }
        for (at, (&ty, declared)) in parameters.iter().zip(declared_pointees(self.db, header)).enumerate() {
            if ty.has_pointers() {
                let value = Value::new(at);
                self.cause = declared.map_or(Cause::Value(value), |declared| Cause::Declared(value, declared.source));
                let node = self.interface(Key::Parameter(self.name, at as u32), ty);
                self.define(value, node);
                declared.inspect(|declared| self.declare(node, declared.pointee));
            }
        }
    }

    fn instruction(&mut self, definition: &Definition, value: Value) {
        let body = self.body;
        let (ty, operands) = (body.ty(value), body.operands(value));
        let first = usize::from(body.callee(value).is_some());
        if !ty.has_pointers() && !operands[first..].iter().any(|&operand| body.ty(operand).has_pointers()) {
            return;
        }
        self.cause = Cause::Value(value);
        self.found.roles.is_free_of_pointers = false;
        match (body.op(value), operands) {
            (Op::Alloca { ty, .. }, _) => {
                let node = self.fresh();
                self.object(node, Relation::Allocates(ty), ty);
                self.define(value, node);
            }
            (Op::Gep(source), &[base, ..]) => self.gep(value, source, base),
            (Op::Cast(Cast::AddrSpace), &[pointer]) => {
                let address = self.address(pointer);
                self.found.addresses.insert(value, address);
            }
            (Op::Expect(pointee), &[pointer]) => {
                let address = self.access(pointer, pointee);
                // A builtin that gives a pointer says in this way what it points to.
                if matches!(body.op(pointer), Op::Spirv(_)) && !body[pointer].flags.contains(Flags::SAME_POINTEE) {
                    self.object(address.node, Relation::Is(pointee), pointee);
                }
                self.name_type(value, address, pointee);
                self.found.addresses.insert(value, address);
            }
            (Op::Load(_), &[pointer]) => {
                let address = self.access(pointer, ty);
                self.read(value, address);
            }
            (Op::Store(_), &[stored, pointer]) => {
                let address = self.access(pointer, body.ty(stored));
                self.name_type(value, address, body.ty(stored)).inspect(|&place| self.flow(stored, place));
            }
            (Op::ExtractValue, &[whole, ref indices @ ..]) => {
                let address = self.address(whole).plus(self.member_offset(body.ty(whole), indices));
                self.found.roles.named.insert(value, address.node);
                self.read(value, address);
            }
            (Op::InsertValue, &[whole, member, ref indices @ ..]) => {
                let node = self.joined(value, &[whole]);
                self.write_member(node, self.member_offset(ty, indices), member);
            }
            (Op::Aggregate, members) => {
                let node = self.joined(value, &[]);
                for (at, &member) in members.iter().enumerate() {
                    let offset = ty.offsets(self.width).get(at).copied().unwrap_or(0);
                    self.write_member(node, Offset::of(offset as i64), member);
                }
            }
            (Op::Select, &[_, a, b]) => _ = self.joined(value, &[a, b]),
            (Op::Phi, _) => _ = self.joined(value, &[]),
            (Op::ICmp(_), &[a, b]) => {
                let (a, b) = (self.address(a), self.address(b));
                self.add(a, Relation::ComparedTo(b.node));
                self.add(b, Relation::ComparedTo(a.node));
            }
            (Op::Return, &[result]) => {
                let is_function = definition.header.kind == DefinitionKind::Function;
                let node = self.keyed(if is_function { Key::Result(self.name) } else { Key::Variable(self.name) });
                let place = if is_function { node } else { self.place(Address::of(node), body.ty(result)) };
                self.flow(result, place);
            }
            (Op::Call, [_, arguments @ ..]) if let Some(callee) = body.callee(value) => {
                self.call(value, callee, arguments);
            }
            _ if body[value].flags.contains(Flags::SAME_POINTEE) => self.same_pointee(value),
            _ => {
                for &operand in operands.iter().filter(|&&operand| body.ty(operand).has_pointers()) {
                    self.access(operand, Type::VOID);
                }
                if ty.has_pointers() {
                    self.joined(value, &[]);
                }
            }
        }
    }

    fn gep(&mut self, value: Value, source: Type, base: Value) {
        let address = self.address(base);
        let mut displacement = Displacement::of(self.body, value, self.width);
        if is_bytes(source) {
            displacement = displacement.factored(self.body, self.width);
        } else {
            let steps = self.body.operands(value).get(1).is_some_and(|&index| !self.body.is_constant(index));
            let elements = Offset::ZERO.with_stride(if steps { source.size(self.width) } else { 0 });
            self.add(address.plus(elements), Relation::Indexes(source));
            self.name_type(value, address, source);
        }
        self.found.addresses.insert(value, address.plus(displacement.offset()));
    }

    fn call(&mut self, value: Value, callee: Symbol, arguments: &[Value]) {
        let body = self.body;
        for (at, &argument) in arguments.iter().enumerate().filter(|(_, argument)| body.ty(**argument).has_pointers()) {
            let parameter = self.interface(Key::Parameter(callee, at as u32), body.ty(argument));
            self.flow(argument, parameter);
        }
        if body.ty(value).has_pointers() {
            let result = self.interface(Key::Result(callee), body.ty(value));
            self.define(value, result);
        }
    }

    fn same_pointee(&mut self, value: Value) {
        let body = self.body;
        let node = self.fresh();
        self.found.roles.named.insert(value, node);
        for &operand in body.operands(value).iter().filter(|&&operand| body.ty(operand).is_pointer()) {
            self.flow(operand, node);
            if let Op::Expect(pointee) = body.op(operand) {
                self.object(node, Relation::Is(pointee), pointee);
            }
        }
        if body.ty(value).is_pointer() {
            self.define(value, node);
        }
    }

    /// A new node for a value that is one of `sources`.
    fn joined(&mut self, value: Value, sources: &[Value]) -> Node {
        let node = self.node_for(self.body.ty(value));
        self.define(value, node);
        sources.iter().for_each(|&source| self.flow(source, node));
        node
    }

    fn flow(&mut self, value: Value, to: Node) {
        // These take whatever type their use has.
        if !matches!(self.body.op(value), Op::Null | Op::Undef | Op::Poison) && !self.is_plain_aggregate(value) {
            let from = self.address(value);
            self.add(from, if self.body.ty(value).is_pointer() { Relation::FlowsTo(to) } else { Relation::Equals(to) });
        }
    }

    fn is_plain_aggregate(&self, value: Value) -> bool {
        self.body.op(value) == Op::Aggregate && self.body.is_constant(value)
    }

    fn access(&mut self, pointer: Value, ty: Type) -> Address {
        let address = self.address(pointer);
        self.add(address, Relation::Accesses(ty));
        address
    }

    fn read(&mut self, value: Value, address: Address) {
        if self.body.ty(value).has_pointers() {
            let node = self.place(address, self.body.ty(value));
            self.define(value, node);
        }
    }

    fn write_member(&mut self, whole: Node, offset: Offset, member: Value) {
        if self.body.ty(member).has_pointers() {
            let place = self.place(Address { node: whole, offset }, self.body.ty(member));
            self.flow(member, place);
        }
    }

    fn name_type(&mut self, value: Value, address: Address, ty: Type) -> Option<Node> {
        let node = ty.has_pointers().then(|| self.place(address, ty))?;
        self.found.roles.named.insert(value, node);
        Some(node)
    }

    /// The node of the value of type `ty`, which holds pointers, that lies at an address.
    fn place(&mut self, address: Address, ty: Type) -> Node {
        if let Some(&node) = self.views.get(&(address, ty)) {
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
        let members = pointer_members(ty, self.width).unwrap_or_else(|| {
            self.found.roles.oversized = Some(ty);
            Vec::new()
        });
        let content = |member: pointee_types::PointerMember| match member.field {
            Some((named, offset)) => (Offset::of(member.offset as i64), self.keyed(Key::Field(named, offset))),
            None => (Offset::of(member.offset as i64), self.fresh()),
        };
        members.into_iter().map(content).collect()
    }

    /// States that a node points to a whole object of a type.
    fn object(&mut self, node: Node, relation: Relation, ty: Type) {
        self.add(Address::of(node), relation);
        if ty.is_aggregate() && ty.has_pointers() {
            for (offset, content) in self.contents(ty) {
                self.add(Address { node, offset }, Relation::Holds(content));
            }
        }
    }

    fn declare(&mut self, mut node: Node, mut pointee: Type) {
        loop {
            self.object(node, Relation::Is(pointee.opaque()), pointee.opaque());
            let Some(inner) = pointee.pointee() else { return };
            node = self.place(Address::of(node), pointee.opaque());
            pointee = inner;
        }
    }

    fn member_offset(&self, mut ty: Type, indices: &[Value]) -> Offset {
        let mut offset = 0;
        for index in indices.iter().filter_map(|&index| self.body.as_int(index)) {
            offset += ty.offsets(self.width).get(index as usize).copied().unwrap_or(0);
            ty = ty.member(index).unwrap_or(ty);
        }
        Offset::of(offset as i64)
    }

    fn address(&mut self, value: Value) -> Address {
        if let Some(&address) = self.found.addresses.get(&value) {
            return address;
        }
        let body = self.body;
        let is_variable = |symbol| pointee_ir::header(self.db, symbol).is_some_and(|found| found.signature().is_none());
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

    fn define(&mut self, value: Value, node: Node) {
        self.found.roles.values.insert(value, node);
        self.found.addresses.insert(value, Address::of(node));
    }

    /// The node of a parameter or result.
    fn interface(&mut self, key: Key, ty: Type) -> Node {
        let is_new = !self.found.roles.keys.contains_key(&key);
        let node = self.keyed(key);
        if is_new && ty.is_aggregate() {
            self.object(node, Relation::Is(ty), ty);
        }
        node
    }

    fn node_for(&mut self, ty: Type) -> Node {
        let node = self.fresh();
        if ty.is_aggregate() {
            self.object(node, Relation::Is(ty), ty);
        }
        node
    }

    fn keyed(&mut self, key: Key) -> Node {
        let Collected { keys, roles, .. } = &mut self.found;
        *roles.keys.entry(key).or_insert_with(|| {
            keys.push(Some(key));
            keys.len() as Node - 1
        })
    }

    fn fresh(&mut self) -> Node {
        self.found.keys.push(None);
        self.found.keys.len() as Node - 1
    }

    fn add(&mut self, Address { node, offset }: Address, relation: Relation) {
        self.found.constraints.push((Constraint { node, offset, relation }, self.cause));
    }
}

/// Whether a type is only a number of bytes, and so says nothing about what they hold.
pub(crate) fn is_bytes(ty: Type) -> bool {
    ty == Type::I8 || matches!(*ty.kind(), TypeKind::Array { element, .. } if element == Type::I8)
}
