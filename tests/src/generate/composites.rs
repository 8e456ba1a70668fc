//! Statements on lanes and members, and those that take any type.

use super::types::{BOOL, I32, Ty, list, random_aggregate, random_int, random_number, random_type, random_vector};
use super::writer::{Value, Writer};

impl Writer {
    /// Any value, of a type in scope or a new one.
    pub(super) fn anything(&mut self) -> Value {
        let ty = random_type(&mut self.rng, 2);
        self.operand(|_| true, &ty)
    }

    /// A vector with its count of lanes.
    fn vector(&mut self) -> (Value, usize) {
        let scalar = random_number(&mut self.rng).scalar().clone();
        let ty = random_vector(&mut self.rng, scalar);
        let vector = self.operand(|ty| matches!(ty, Ty::Vector(..)), &ty);
        let lanes = vector.ty.lanes();
        (vector, lanes)
    }

    pub(super) fn lane(&mut self) -> Value {
        let (vector, lanes) = self.vector();
        let index = if self.rng.bool() { self.index(lanes) } else { Value::new(&I32, self.rng.usize(..lanes)) };
        if self.rng.bool() {
            return self.emit(vector.ty.scalar(), format!("extractelement {vector}, {index}"));
        }
        let lane = self.value(vector.ty.scalar());
        self.emit(&vector.ty, format!("insertelement {vector}, {lane}, {index}"))
    }

    pub(super) fn shuffle(&mut self) -> Value {
        let (left, lanes) = self.vector();
        let right = self.value(&left.ty);
        let ty = random_vector(&mut self.rng, left.ty.scalar().clone());
        let mask = list((0..ty.lanes()).map(|_| Value::new(&I32, self.rng.usize(..2 * lanes))));
        self.emit(&ty, format!("shufflevector {left}, {right}, {} <{mask}>", ty.with_scalar(I32)))
    }

    pub(super) fn reduction(&mut self) -> Value {
        let scalar = random_int(&mut self.rng);
        let ty = random_vector(&mut self.rng, scalar);
        let vector = self.operand(|ty| matches!(ty, Ty::Vector(..)) && ty.is_integral(), &ty);
        let op = self.pick(&["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]);
        let ty = vector.ty.clone();
        self.intrinsic(ty.scalar(), &format!("vector.reduce.{op}"), &[&ty], &[vector])
    }

    /// Reads or replaces a member at any depth.
    pub(super) fn member(&mut self) -> Value {
        let ty = random_aggregate(&mut self.rng, 1);
        let aggregate = self.operand(Ty::is_aggregate, &ty);
        let (path, _, ty) = self.path(&aggregate.ty);
        if path.is_empty() {
            return aggregate;
        }
        if self.rng.bool() {
            return self.emit(&ty, format!("extractvalue {aggregate}, {}", list(path)));
        }
        let member = self.value(&ty);
        self.emit(&aggregate.ty, format!("insertvalue {aggregate}, {member}, {}", list(path)))
    }

    /// The indices, offset and type of a member at any depth. The path is empty only if the type has no member.
    pub(super) fn path(&mut self, ty: &Ty) -> (Vec<usize>, usize, Ty) {
        let (mut path, mut offset, mut ty) = (Vec::new(), 0, ty.clone());
        while !ty.members().is_empty() && (path.is_empty() || !self.one_in(3)) {
            let index = self.rng.usize(..ty.members().len());
            let (start, member) = ty.members().swap_remove(index);
            path.push(index);
            (offset, ty) = (offset + start, member);
        }
        (path, offset, ty)
    }

    pub(super) fn choice(&mut self) -> Value {
        let then = self.anything();
        let otherwise = self.value(&then.ty);
        let condition = if self.rng.bool() { self.value(&then.ty.with_scalar(BOOL)) } else { self.condition() };
        self.select(&condition, &then, &otherwise)
    }

    pub(super) fn freeze(&mut self) -> Value {
        let value = self.anything();
        self.emit(&value.ty, format!("freeze {value}"))
    }
}
