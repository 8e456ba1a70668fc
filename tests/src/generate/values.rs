//! Where values come from, and how they reach the output.

use super::INPUT_BYTES;
use super::types::{BOOL, I32, I64, Ty, braces, list};
use super::writer::{Value, Writer};

impl Writer {
    /// Some value of a type: one in scope, a constant, or one made from the input.
    pub(super) fn value(&mut self, ty: &Ty) -> Value {
        if let Some(value) = self.find(|other| other == ty).filter(|_| !self.one_in(3)) {
            return value;
        }
        match ty {
            Ty::Pointer(pointer) => self.new_object(pointer),
            _ if !ty.holds_pointer() && self.one_in(4) => self.constant(ty),
            _ if ty.is_aggregate() => self.assemble(ty),
            _ => self.input(ty),
        }
    }

    /// A number below `bound` that the compiler cannot know.
    pub(super) fn index(&mut self, bound: usize) -> Value {
        let ty = self.pick(&[Ty::Int(8), Ty::Int(13), I32, I64, I64]);
        let any = self.input(&ty);
        self.binary("urem", &any, &Value::new(&ty, bound))
    }

    pub(super) fn condition(&mut self) -> Value {
        self.find(|ty| *ty == BOOL).filter(|_| self.rng.bool()).unwrap_or_else(|| self.input(&BOOL))
    }

    /// Reads a scalar or vector from the input.
    pub(super) fn input(&mut self, ty: &Ty) -> Value {
        if !ty.is_dense() {
            let bytes = self.input(&Ty::Int(8 * ty.size()));
            let bits = self.resize("zext", &bytes, &Ty::Int(ty.bits()));
            return if bits.ty == *ty { bits } else { self.cast("bitcast", &bits, ty) };
        }
        let offset = self.rng.usize(..=INPUT_BYTES - ty.size());
        let align = if self.one_in(4) { 1 } else { ty.align().min(8) };
        let at = self.emit(&I64, format!("getelementptr i8, ptr addrspace(1) %in, i64 {}", offset / align * align));
        self.emit(ty, format!("load {ty}, ptr addrspace(1) {}, align {align}", at.text))
    }

    /// Pointers in it are null.
    pub(super) fn constant(&mut self, ty: &Ty) -> Value {
        let text = match ty {
            _ if self.one_in(10) => "zeroinitializer".to_owned(),
            Ty::Pointer(_) => "null".to_owned(),
            Ty::Int(width) => self.interesting_integer(*width).to_string(),
            Ty::Float(_) => {
                let ordinary = self.rng.i16(..) as f32 / 8.0;
                let value =
                    self.pick(&[ordinary, ordinary, ordinary, -0.0, 1.0, 0.1, f32::INFINITY, f32::MIN, f32::NAN]);
                format!("0x{:016X}", f64::from(value).to_bits())
            }
            Ty::Vector(lanes, element) => format!("<{}>", list((0..*lanes).map(|_| self.constant(element)))),
            Ty::Array(length, element) => format!("[{}]", list((0..*length).map(|_| self.constant(element)))),
            Ty::Struct { members, is_packed } => braces(&list(members.iter().map(|ty| self.constant(ty))), *is_packed),
        };
        Value::new(ty, text)
    }

    pub(super) fn interesting_integer(&mut self, width: usize) -> i128 {
        let unused = 128 - width.min(128);
        let (any, small, power) = (self.rng.i128(..), self.rng.i128(-9..=9), 1 << self.rng.usize(..width.min(128)));
        let value = self.pick(&[any, any, small, small, power, -1, i128::MIN >> unused, i128::MAX >> unused]);
        value << unused >> unused
    }

    fn assemble(&mut self, ty: &Ty) -> Value {
        let members = ty.members();
        let start =
            if members.is_empty() { "zeroinitializer" } else { self.pick(&["poison", "undef", "zeroinitializer"]) };
        members.iter().enumerate().fold(Value::new(ty, start), |aggregate, (index, (_, member))| {
            let member = self.value(member);
            self.emit(ty, format!("insertvalue {aggregate}, {member}, {index}"))
        })
    }

    /// Puts a value in scope, and folds it into a word of the output that is its own.
    pub(super) fn publish(&mut self, value: Value) {
        let word = self.observed.len();
        self.observed.push(value.to_string());
        let at = self.emit(&I64, format!("getelementptr i64, ptr addrspace(1) %out, i64 {word}"));
        // In a loop, the word holds the earlier rounds.
        let earlier = self.emit(&I64, format!("load i64, ptr addrspace(1) {}, align 8", at.text));
        let hash = self.fold(earlier, &value);
        self.line(format!("store {hash}, ptr addrspace(1) {}, align 8", at.text));
        self.function.scope.push(value);
    }

    /// Mixes every bit of a value into a hash. A pointer stands for what it points to.
    fn fold(&mut self, hash: Value, value: &Value) -> Value {
        match &value.ty {
            Ty::Int(width) => (0..*width).step_by(64).fold(hash, |hash, shift| {
                let part =
                    if shift == 0 { value.clone() } else { self.binary("lshr", value, &Value::new(&value.ty, shift)) };
                let word = self.resize("zext", &part, &I64);
                let scaled = self.binary("mul", &hash, &Value::new(&I64, 1_000_003));
                self.binary("add", &scaled, &word)
            }),
            Ty::Float(width) => {
                let bits = self.cast("bitcast", value, &Ty::Int(*width));
                self.fold(hash, &bits)
            }
            Ty::Vector(lanes, element) => (0..*lanes).fold(hash, |hash, lane| {
                let lane = self.emit(element, format!("extractelement {value}, i32 {lane}"));
                self.fold(hash, &lane)
            }),
            Ty::Pointer(_) => {
                let pointee = self.load(value);
                self.fold(hash, &pointee)
            }
            aggregate => aggregate.members().iter().enumerate().fold(hash, |hash, (index, (_, member))| {
                let member = self.emit(member, format!("extractvalue {value}, {index}"));
                self.fold(hash, &member)
            }),
        }
    }
}
