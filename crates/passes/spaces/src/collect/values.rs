//! The facts of each instruction and constant expression.

use pointee_ir::{Binary, Cast, Foreign, Op, Space, Type, TypeKind, Value};

use super::{Collector, function_named};
use crate::graph::{Fact, Pointer, Reason, Sort, Use};
use crate::signs::before_generic;

impl Collector<'_> {
    pub(super) fn visit(&mut self, value: Value) {
        let body = self.body;
        let (op, ty, operands) = (body.op(value), body.ty(value), body.operands(value));
        if !matches!(op, Op::Call | Op::Spirv(_) | Op::Phi) {
            operands.iter().for_each(|&operand| _ = self.pointer(operand));
        }
        match op {
            Op::Call => self.call(value),
            Op::Spirv(_) | Op::OpenCl(_) => self.builtin(value),
            Op::Load(_) => self.access(value, operands[0], ty, &[Use::Read], &[]),
            Op::Store(_) => self.access(value, operands[1], body.ty(operands[0]), &[Use::Write], &operands[..1]),
            Op::AtomicRmw(..) | Op::CmpXchg(..) => {
                self.access(value, operands[0], body.ty(operands[1]), &[Use::Read, Use::Write], &operands[1..]);
            }
            Op::Return => {
                if let Some((&returned, result)) = operands.first().zip(self.graph.result) {
                    self.notes.pointers.insert(value, Pointer::to(result));
                    self.copy(returned, result);
                }
            }
            Op::Cast(Cast::PtrToInt | Cast::PtrToAddr) => self.expose(value, operands[0]),
            Op::Binary(Binary::Add | Binary::Sub | Binary::And | Binary::Or) if body.as_int(operands[1]).is_some() => {
                self.addresses.extend(self.addresses.get(&operands[0]).copied().map(|node| (value, node)));
            }
            _ if ty.has_pointers() => self.pointer_result(value),
            _ => {}
        }
    }

    fn pointer_result(&mut self, value: Value) {
        let body = self.body;
        let operands = body.operands(value);
        match body.op(value) {
            Op::Global(name) => {
                let (node, function) = (self.define(value), function_named(self.view, name));
                let name = function.map_or(name, |function| function.name);
                self.state(Fact::Names { node, name, is_function: function.is_some() });
            }
            Op::Alloca { .. } => {
                let node = self.define(value);
                self.state(Fact::In(node, Space::PRIVATE, Reason::Stack));
            }
            Op::Gep(source) => self.step(value, source),
            Op::Cast(Cast::IntToPtr) => self.forge(value, &operands[..1]),
            Op::Foreign(Foreign::VaArg) => self.forge(value, operands),
            Op::Cast(Cast::AddrSpace) => self.change_space(value),
            Op::Cast(_) | Op::Freeze | Op::Expect(_) | Op::ExtractValue | Op::ExtractElement => {
                self.derive(value, operands[0], 0);
            }
            Op::Phi => _ = self.define(value),
            _ => {
                let node = self.define(value);
                operands.iter().for_each(|&operand| self.copy(operand, node));
            }
        }
    }

    /// The value is another one, or a member of it, plus an offset.
    pub(super) fn derive(&mut self, value: Value, from: Value, offset: i64) -> Pointer {
        let (ty, source) = (self.body.ty(value), self.pointer(from).map(|pointer| pointer.plus(offset)));
        let derived = match source {
            Some(source) if ty == self.body.ty(from) || self.has_flat(ty) => source,
            _ => {
                let own = Pointer::to(self.define(value));
                source.into_iter().for_each(|source| self.state(Fact::Aliases(source, own)));
                own
            }
        };
        self.notes.pointers.insert(value, derived);
        derived
    }

    fn step(&mut self, gep: Value, source: Type) {
        let body = self.body;
        let (base, indices) = (body.operands(gep)[0], &body.operands(gep)[1..]);
        if body.op(base) == Op::Null {
            return self.forge(gep, indices);
        }
        let (mut outer, mut offset, mut strides) = (None::<Type>, 0_i64, Vec::new());
        for &index in indices {
            let constant = body.as_signed(index);
            let member = outer.map_or(Some(source), |outer| outer.member(constant.unwrap_or(0) as u64));
            let (member, size) = member.map_or((source, 1), |member| (member, self.layouts.size(member)));
            match (outer.map(Type::kind), constant) {
                (Some(TypeKind::Struct { .. }), Some(field)) => {
                    offset = offset.wrapping_add(outer.map_or(0, |it| self.layouts.offset(it, field as usize)) as i64);
                }
                // A vector of indices into a struct hides which member it picks.
                (Some(TypeKind::Struct { .. }), None) => strides.push(1),
                (_, Some(count)) => offset = offset.wrapping_add(count.wrapping_mul(size as i64)),
                (_, None) => strides.push(size.saturating_mul(self.known_factor(index))),
            }
            outer = Some(member);
        }
        let Pointer { node, .. } = self.derive(gep, base, offset);
        strides.into_iter().for_each(|stride| self.state(Fact::Steps(node, stride)));
    }

    /// A number that divides an index. LLVM turns the step over an element into a shift and a step over bytes.
    fn known_factor(&self, index: Value) -> u64 {
        let body = self.body;
        let (Op::Binary(binary), &[_, right]) = (body.op(index), body.operands(index)) else { return 1 };
        match (binary, body.as_int(right)) {
            (Binary::Shl, Some(bits @ ..16)) => 1 << bits,
            // The product may wrap.
            (Binary::Mul, Some(factor @ 1..0x10000)) => 1 << factor.trailing_zeros(),
            _ => 1,
        }
    }

    fn change_space(&mut self, cast: Value) {
        let body = self.body;
        let source = before_generic(body, cast);
        let (node, from) = (self.define(cast), body.ty(source).scalar().space().unwrap_or_default());
        let Some(pointer) = self.pointer(source) else { return };
        self.state(Fact::Aliases(pointer, Pointer::to(node)));
        match from {
            _ if !self.graph.sorts[node].is_deduced() => {}
            Space::PRIVATE => self.state(Fact::Flows(pointer.node, node)),
            Space::GENERIC if self.policy.knows_private => self.state(Fact::In(node, Space::PRIVATE, Reason::Stated)),
            _ => self.state(Fact::In(node, from, Reason::Stated)),
        }
    }

    fn expose(&mut self, value: Value, pointer: Value) {
        let node = self.define_as(value, self.body.ty(pointer));
        self.copy(pointer, node);
        self.state(Fact::Exposed(node));
        self.addresses.insert(value, node);
    }

    /// The value is a pointer that is made of these integers.
    fn forge(&mut self, value: Value, integers: &[Value]) {
        let (body, node) = (self.body, self.define(value));
        let address = integers.first().filter(|_| body.op(value) == Op::Cast(Cast::IntToPtr));
        match address.and_then(|integer| self.addresses.get(integer)).copied() {
            Some(exposed) => {
                self.state(Fact::Steps(node, 1));
                self.state(Fact::Aliases(Pointer::to(exposed), Pointer::to(node)));
                self.state(Fact::Flows(exposed, node));
                // The integer must be that of a generic pointer, if it is read as one.
                if matches!(self.graph.sorts[node], Sort::Bundle | Sort::Named(Space::GENERIC)) {
                    self.state(Fact::Flows(node, exposed));
                }
            }
            None if integers.iter().all(|&integer| body.as_int(integer).is_some()) => self.state(Fact::Number(node)),
            None => self.state(Fact::Forged(node)),
        }
    }
}
