//! Statements that make poison and freeze it. Only what holds for any one frozen value reaches the output.

use super::INPUT_BYTES;
use super::types::{BOOL, I32, I64, Ty};
use super::writer::{Value, Writer};

/// An instruction, and the lanes in which its result is poison.
struct Risk {
    value: Value,
    is_poison: Value,
}

impl Writer {
    /// Gives the frozen value, with zero in each lane that was poison.
    pub(super) fn frozen_poison(&mut self) -> Value {
        let (mut left, mut right) = self.integers();
        // A compiler may trust flags where it analyses an address, and only small numbers can index the input.
        if self.one_in(3) {
            let ty = self.pick(&[I32, I64]);
            [left, right] = [(); 2].map(|()| {
                let small = self.index(16);
                self.resize("zext", &small, &ty)
            });
        }
        let risks = [Self::disjoint, Self::wrap, Self::lost_bits, Self::remainder, Self::resized, Self::same_sign];
        let Risk { value, is_poison } = self.pick(&risks)(self, &left, &right);
        let frozen = self.emit(&value.ty, format!("freeze {value}"));
        self.has_one_value(&frozen, &left);
        self.select(&is_poison, &Value::splat(&value.ty, 0), &frozen)
    }

    /// Each use must agree with the same use of a copy, of which no compiler knows anything.
    fn has_one_value(&mut self, frozen: &Value, operand: &Value) {
        let ty = &frozen.ty;
        let slot = self.emit_in_entry(&I64, format!("alloca {ty}, align {}", ty.align()));
        self.line(format!("store volatile {frozen}, ptr {}, align {}", slot.text, ty.align()));
        let copy = self.emit(ty, format!("load volatile {ty}, ptr {}, align {}", slot.text, ty.align()));
        let operand = self.resize("sext", operand, ty);
        let [first, second] = [frozen, &copy].map(|value| self.uses(value, &operand));
        for (first, second) in first.iter().zip(&second) {
            let difference = self.binary("xor", first, second);
            self.publish(difference);
        }
    }

    fn uses(&mut self, value: &Value, operand: &Value) -> Vec<Value> {
        let mut uses = vec![
            self.compare("icmp slt", value, operand),
            self.compare("icmp ult", value, operand),
            self.binary("sub", value, operand),
        ];
        if matches!(value.ty, Ty::Int(..=64)) {
            let index = self.resize("sext", value, &I64);
            let bytes = self.binary("shl", &index, &Value::new(&I64, 2));
            let at = self.emit(&I64, format!("getelementptr i8, ptr addrspace(1) %in, {bytes}")).text;
            let is_inside = self.compare("icmp ult", &index, &Value::new(&I64, INPUT_BYTES / 4));
            let safe = self.emit(&I64, format!("select {is_inside}, ptr addrspace(1) {at}, ptr addrspace(1) %in"));
            uses.push(self.emit(&I32, format!("load i32, ptr addrspace(1) {}, align 4", safe.text)));
            uses.push(self.emit(&I64, format!("ptrtoint ptr addrspace(1) {at} to i64")));
        }
        uses
    }

    fn is_negative(&mut self, value: &Value) -> Value {
        self.compare("icmp slt", value, &Value::splat(&value.ty, 0))
    }

    fn disjoint(&mut self, left: &Value, right: &Value) -> Risk {
        let common = self.binary("and", left, right);
        let is_poison = self.compare("icmp ne", &common, &Value::splat(&left.ty, 0));
        Risk { value: self.binary("or disjoint", left, right), is_poison }
    }

    fn wrap(&mut self, left: &Value, right: &Value) -> Risk {
        let (ty, op, sign) = (&left.ty, self.pick(&["add", "sub", "mul"]), self.pick(&["s", "u"]));
        let pair = Ty::Struct { members: [ty.clone(), ty.with_scalar(BOOL)].into(), is_packed: false };
        let checked =
            self.intrinsic(&pair, &format!("{sign}{op}.with.overflow"), &[ty], &[left.clone(), right.clone()]);
        let is_poison = self.emit(&ty.with_scalar(BOOL), format!("extractvalue {checked}, 1"));
        Risk { value: self.binary(&format!("{op} n{sign}w"), left, right), is_poison }
    }

    /// A shift that is too wide, or that loses bits against its flag.
    fn lost_bits(&mut self, left: &Value, right: &Value) -> Risk {
        let width = Value::splat(&left.ty, left.ty.scalar().bits());
        let shifts =
            [("shl", "nuw", "lshr"), ("shl", "nsw", "ashr"), ("lshr", "exact", "shl"), ("ashr", "exact", "shl")];
        let (op, flag, inverse) = self.pick(&shifts);
        if self.rng.bool() {
            // LLVM 22 for x86 gives each use its own value if the amount is a constant, even after `freeze`.
            let amount = &self.input(&left.ty);
            return Risk { value: self.binary(op, left, amount), is_poison: self.compare("icmp uge", amount, &width) };
        }
        let amount = self.binary("urem", right, &width);
        let shifted = self.binary(op, left, &amount);
        let back = self.binary(inverse, &shifted, &amount);
        let is_poison = self.compare("icmp ne", &back, left);
        Risk { value: self.binary(&format!("{op} {flag}"), left, &amount), is_poison }
    }

    fn remainder(&mut self, left: &Value, _: &Value) -> Risk {
        let is_tiny = left.ty.scalar().bits() < 4;
        let (sign, divisor) = if is_tiny { ("u", 1) } else { (self.pick(&["s", "u"]), self.rng.u8(2..8)) };
        let divisor = Value::splat(&left.ty, divisor);
        let remainder = self.binary(&format!("{sign}rem"), left, &divisor);
        let is_poison = self.compare("icmp ne", &remainder, &Value::splat(&left.ty, 0));
        Risk { value: self.binary(&format!("{sign}div exact"), left, &divisor), is_poison }
    }

    fn resized(&mut self, left: &Value, right: &Value) -> Risk {
        let to = if self.rng.bool() { left.ty.with_scalar(I64) } else { self.integer_like(&left.ty) };
        if to == left.ty || to.bits() > 512 {
            return self.disjoint(left, right);
        }
        if to.bits() > left.ty.bits() {
            return Risk { value: self.cast("zext nneg", left, &to), is_poison: self.is_negative(left) };
        }
        let (flag, extension) = self.pick(&[("nuw", "zext"), ("nsw", "sext")]);
        let narrow = self.cast("trunc", left, &to);
        let back = self.cast(extension, &narrow, &left.ty);
        Risk { value: self.cast(&format!("trunc {flag}"), left, &to), is_poison: self.compare("icmp ne", &back, left) }
    }

    fn same_sign(&mut self, left: &Value, right: &Value) -> Risk {
        let (signs, predicate) = (self.binary("xor", left, right), self.pick(&["ult", "uge", "slt", "sge"]));
        let is_poison = self.is_negative(&signs);
        Risk { value: self.compare(&format!("icmp samesign {predicate}"), left, right), is_poison }
    }
}
