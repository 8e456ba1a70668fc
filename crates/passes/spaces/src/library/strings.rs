//! The functions of `string.h`, as loops over bytes.

use pointee_ir::IntPredicate::{self, Eq, Ne};
use pointee_ir::{Align, Binary, Builder, Cast, Op, Space, Symbol, Type, Value};

/// The name, the letters of the result and the parameters, and what writes the body.
pub(super) type Row = (&'static str, &'static str, fn(&mut Writer<'_>, &[Value]));

const ROWS: &[Row] = &[
    ("bcmp", "ippi", |w, a| w.compare(a, false)),
    ("memcmp", "ippi", |w, a| w.compare(a, false)),
    ("strcmp", "ipp", |w, a| w.compare(a, true)),
    ("strncmp", "ippi", |w, a| w.compare(a, true)),
    ("strlen", "ip", |w, a| w.length(a)),
    ("strnlen", "ipi", |w, a| w.length(a)),
    ("memchr", "ppii", |w, a| w.find(a, false)),
    ("strchr", "ppi", |w, a| w.find(a, true)),
    ("memrchr", "ppii", |w, a| w.find_last(a, a[2])),
    ("strrchr", "ppi", |w, a| w.at_end(a[0], None, |w, end| w.find_last_from(a, end))),
    ("strcpy", "ppp", |w, a| w.copy(a[0], a[1], None, |w, _| w.give(a[0]))),
    ("stpcpy", "ppp", |w, a| w.copy(a[0], a[1], None, |w, end| w.give_byte(a[0], end))),
    ("strncpy", "pppi", |w, a| w.copy_padded(a, false)),
    ("stpncpy", "pppi", |w, a| w.copy_padded(a, true)),
    ("strcat", "ppp", |w, a| w.append(a)),
    ("strncat", "pppi", |w, a| w.append(a)),
    ("memcpy", "pppi", |w, a| w.intrinsic("llvm.memcpy", a).give(a[0])),
    ("mempcpy", "pppi", |w, a| w.intrinsic("llvm.memcpy", a).give_byte(a[0], a[2])),
    ("memmove", "pppi", |w, a| w.intrinsic("llvm.memmove", a).give(a[0])),
    ("memset", "ppii", |w, a| w.fill(a[0], Some(a[1]), a[2]).give(a[0])),
    ("bzero", "vpi", |w, a| _ = w.fill(a[0], None, a[1]).builder.push(Op::Return, Type::VOID, &[])),
];

pub(super) fn find(name: &str, result: Type, parameters: &[Type]) -> Option<Row> {
    let row = ROWS.iter().find(|row| row.0 == name)?;
    let returns_first = !result.is_pointer() || parameters.first() == Some(&result);
    (returns_first && super::fits(row.1, Type::VOID, [result].into_iter().chain(parameters.iter().copied())))
        .then_some(*row)
}

pub(super) fn define(builder: Builder<'_>, row: Row, index: Type, result: Type, arguments: &[Value]) {
    row.2(&mut Writer { builder, index, result }, arguments);
}

pub(super) struct Writer<'a> {
    builder: Builder<'a>,
    index: Type,
    result: Type,
}

impl Writer<'_> {
    /// A loop that only a return leaves.
    fn each_index(&mut self, turn: impl FnOnce(&mut Self, Value)) {
        let builder = &mut self.builder;
        let (before, start) = (builder.label(builder.block()), builder.new_block());
        let [zero, one] = [0, 1].map(|number| builder.int(self.index, number));
        builder.jump(start);
        builder.start_block(start);
        let index = builder.push(Op::Phi, self.index, &[]);
        turn(self, index);
        let builder = &mut self.builder;
        let (next, last) = (builder.binary(Binary::Add, index, one), builder.label(builder.block()));
        builder.set_operands(index, &[zero, before, next, last]);
        builder.jump(start);
    }

    /// `leave` must return.
    fn when(&mut self, condition: Value, leave: impl FnOnce(&mut Self)) {
        let [exit, rest] = [(); 2].map(|()| self.builder.new_block());
        self.builder.branch(condition, exit, rest);
        self.builder.start_block(exit);
        leave(self);
        self.builder.start_block(rest);
    }

    /// Compares with an integer of any width, or with zero.
    fn is(&mut self, left: Value, predicate: IntPredicate, right: Option<Value>) -> Value {
        let ty = self.builder.ty(left);
        let right = match right {
            Some(right) => self.builder.resize(Cast::ZExt, right, ty),
            None => self.builder.zero(ty),
        };
        self.builder.icmp(predicate, left, right)
    }

    fn when_at(&mut self, index: Value, limit: Option<&Value>, leave: impl FnOnce(&mut Self)) {
        if let Some(&limit) = limit {
            let is_at_limit = self.is(index, Eq, Some(limit));
            self.when(is_at_limit, leave);
        }
    }

    fn address(&mut self, start: Value, index: Value) -> Value {
        let index = self.builder.resize(Cast::ZExt, index, self.index);
        self.builder.push(Op::Gep(Type::I8), self.builder.ty(start), &[start, index])
    }

    fn byte(&mut self, start: Value, index: Value) -> Value {
        let address = self.address(start, index);
        self.builder.load(Type::I8, address, Align::new(1))
    }

    fn give(&mut self, value: Value) {
        let value = if self.result.is_int() { self.builder.resize(Cast::ZExt, value, self.result) } else { value };
        self.builder.push(Op::Return, Type::VOID, &[value]);
    }

    fn give_byte(&mut self, start: Value, index: Value) {
        let address = self.address(start, index);
        self.give(address);
    }

    fn give_zero(&mut self) {
        let zero = self.builder.zero(self.result);
        self.give(zero);
    }

    fn intrinsic(&mut self, name: &str, arguments: &[Value]) -> &mut Self {
        let callee = self.builder.constant(Op::Global(Symbol::new(name)), Type::pointer(Space::PRIVATE), &[]);
        let is_volatile = self.builder.zero(Type::I1);
        self.builder.push(Op::Call, Type::VOID, &[&[callee], arguments, &[is_volatile]].concat());
        self
    }

    fn fill(&mut self, start: Value, byte: Option<Value>, count: Value) -> &mut Self {
        let byte = match byte {
            Some(byte) => self.builder.resize(Cast::ZExt, byte, Type::I8),
            None => self.builder.zero(Type::I8),
        };
        self.intrinsic("llvm.memset", &[start, byte, count])
    }

    /// Goes on with the length of a string, or with the limit if that is less.
    fn at_end(&mut self, start: Value, limit: Option<&Value>, then: impl Fn(&mut Self, Value)) {
        self.each_index(|w, index| {
            w.when_at(index, limit, |w| then(w, index));
            let byte = w.byte(start, index);
            let is_end = w.is(byte, Eq, None);
            w.when(is_end, |w| then(w, index));
        });
    }

    fn length(&mut self, arguments: &[Value]) {
        self.at_end(arguments[0], arguments.get(1), Self::give);
    }

    fn compare(&mut self, arguments: &[Value], ends_at_zero: bool) {
        self.each_index(|w, index| {
            w.when_at(index, arguments.get(2), Self::give_zero);
            let [left, right] = [0, 1].map(|at| w.byte(arguments[at], index));
            let differ = w.is(left, Ne, Some(right));
            w.when(differ, |w| {
                let [left, right] = [left, right].map(|byte| w.builder.resize(Cast::ZExt, byte, w.result));
                let difference = w.builder.binary(Binary::Sub, left, right);
                w.give(difference);
            });
            if ends_at_zero {
                let is_end = w.is(left, Eq, None);
                w.when(is_end, Self::give_zero);
            }
        });
    }

    /// Returns the address of a byte if it is the one sought, and else gives the byte.
    fn try_byte(&mut self, arguments: &[Value], index: Value) -> Value {
        let byte = self.byte(arguments[0], index);
        let is_found = self.is(byte, Eq, Some(arguments[1]));
        self.when(is_found, |w| w.give_byte(arguments[0], index));
        byte
    }

    fn find(&mut self, arguments: &[Value], ends_at_zero: bool) {
        self.each_index(|w, index| {
            w.when_at(index, arguments.get(2), Self::give_zero);
            let byte = w.try_byte(arguments, index);
            if ends_at_zero {
                let is_end = w.is(byte, Eq, None);
                w.when(is_end, Self::give_zero);
            }
        });
    }

    fn find_last(&mut self, arguments: &[Value], count: Value) {
        let (count, one) = (self.builder.resize(Cast::ZExt, count, self.index), self.builder.int(self.index, 1));
        let is_empty = self.is(count, Eq, None);
        self.when(is_empty, Self::give_zero);
        let last = self.builder.binary(Binary::Sub, count, one);
        self.find_last_from(arguments, last);
    }

    fn find_last_from(&mut self, arguments: &[Value], last: Value) {
        self.each_index(|w, turn| {
            let index = w.builder.binary(Binary::Sub, last, turn);
            w.try_byte(arguments, index);
            w.when_at(turn, Some(&last), Self::give_zero);
        });
    }

    /// Copies a string or its first `limit` bytes, ends the copy with a zero, and goes on with its length.
    fn copy(&mut self, target: Value, source: Value, limit: Option<&Value>, then: impl Fn(&mut Self, Value)) {
        self.at_end(source, limit, |w, length| {
            let (end, zero) = (w.address(target, length), w.builder.zero(Type::I8));
            w.intrinsic("llvm.memcpy", &[target, source, length]).builder.store(zero, end, Align::new(1));
            then(w, length);
        });
    }

    fn copy_padded(&mut self, arguments: &[Value], gives_end: bool) {
        let (target, size) = (arguments[0], self.builder.resize(Cast::ZExt, arguments[2], self.index));
        self.at_end(arguments[1], Some(&size), |w, length| {
            let (end, rest) = (w.address(target, length), w.builder.binary(Binary::Sub, size, length));
            w.intrinsic("llvm.memcpy", &[target, arguments[1], length]).fill(end, None, rest);
            w.give(if gives_end { end } else { target });
        });
    }

    fn append(&mut self, arguments: &[Value]) {
        self.at_end(arguments[0], None, |w, length| {
            let end = w.address(arguments[0], length);
            w.copy(end, arguments[1], arguments.get(2), |w, _| w.give(arguments[0]));
        });
    }
}
