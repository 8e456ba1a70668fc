//! What each kind of instruction says about its pointers.

use pointee_ir::{Cast, Definition, DefinitionKind, Flags, Op, Symbol, Type, Value};
use pointee_types::{Displacement, Offset, wide_struct};

use super::{Address, Cause, Collector, is_bytes, member_type};
use crate::declared::declared_pointees;
use crate::graph::{Key, Relation};

impl Collector<'_> {
    pub(super) fn header(&mut self, definition: &Definition) {
        let header = &definition.header;
        self.found.roles.is_free_of_pointers = true;
        let Some((result, parameters)) = header.signature() else {
            let node = self.keyed(Key::Variable(self.name));
            return self.object(node, Relation::Is(header.ty), header.ty);
        };
        if result.has_pointers() {
            self.interface(Key::Result(self.name), result);
        }
        for (at, (&ty, declared)) in parameters.iter().zip(declared_pointees(self.view, header)).enumerate() {
            if ty.has_pointers() {
                let value = Value::new(at);
                self.cause = declared.map_or(Cause::Value(value), |declared| Cause::Declared(value, declared.source));
                let node = self.interface(Key::Parameter(self.name, at as u32), ty);
                self.define(value, node);
                declared.inspect(|declared| self.declare(node, declared.pointee));
            }
        }
    }

    pub(super) fn instruction(&mut self, definition: &Definition, value: Value) {
        let body = self.body;
        let (ty, operands) = (body.ty(value), body.operands(value));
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
            if let Some(whole) = self.name_type(value, address, source).filter(|_| wide_struct(source).is_some()) {
                self.wide_member(value, source, [address, Address::of(whole)].map(|at| at.plus(displacement.offset())));
            }
        }
        self.found.addresses.insert(value, address.plus(displacement.offset()));
    }

    /// Ties what a `getelementptr` selects to that member of the wide type, even if its base gets another pointee.
    fn wide_member(&mut self, gep: Value, source: Type, addresses: [Address; 2]) {
        let member = member_type(self.body, source, self.body.operands(gep).get(2..).unwrap_or_default());
        if member.has_pointers() && wide_struct(member).is_none() {
            let [selected, declared] = addresses.map(|address| self.place(address, member));
            self.add(Address::of(selected), Relation::Equals(declared));
        }
    }

    fn call(&mut self, value: Value, callee: Symbol, arguments: &[Value]) {
        let body = self.body;
        // The calls of a function whose header has an error were not made to agree with each other.
        if self.view.header(callee).is_none() {
            if body.ty(value).has_pointers() {
                self.joined(value, &[]);
            }
            return;
        }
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
}
