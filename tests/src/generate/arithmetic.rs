//! Statements that compute with integers and floats. Operands are guarded, so that no result is poison.

use super::types::{BOOL, Ty, random_float, random_int, random_number, random_of_bits, random_shape};
use super::writer::{Value, Writer};

/// Intrinsics whose operands and result have one type: the name, the count of operands, and whether `i1 false` follows.
const INTEGER_INTRINSICS: &[(&str, usize, bool)] = &[
    ("smin", 2, false),
    ("smax", 2, false),
    ("umin", 2, false),
    ("umax", 2, false),
    ("sadd.sat", 2, false),
    ("uadd.sat", 2, false),
    ("ssub.sat", 2, false),
    ("usub.sat", 2, false),
    ("fshl", 3, false),
    ("fshr", 3, false),
    ("ctpop", 1, false),
    ("bitreverse", 1, false),
    ("abs", 1, true),
    ("ctlz", 1, true),
    ("cttz", 1, true),
];

/// Only those whose result is exact in both LLVM and OpenCL, with the count of their operands.
const FLOAT_INTRINSICS: &[(&str, usize)] = &[
    ("fabs", 1),
    ("floor", 1),
    ("ceil", 1),
    ("trunc", 1),
    ("rint", 1),
    ("round", 1),
    ("copysign", 2),
    ("minimum", 2),
    ("maximum", 2),
    ("fma", 3),
];

const INTEGER_PREDICATES: &[&str] = &["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"];
const FLOAT_PREDICATES: &[&str] = &[
    "oeq", "one", "olt", "ole", "ogt", "oge", "ord", "ueq", "une", "ult", "ule", "ugt", "uge", "uno", "true", "false",
];

impl Writer {
    /// A value in scope whose type passes the test, or else one of the fallback type.
    pub(super) fn operand(&mut self, test: impl Fn(&Ty) -> bool, fallback: &Ty) -> Value {
        self.find(test).filter(|_| self.rng.bool()).unwrap_or_else(|| self.value(fallback))
    }

    pub(super) fn integers(&mut self) -> (Value, Value) {
        let scalar = random_int(&mut self.rng);
        let ty = random_shape(&mut self.rng, scalar);
        let left = self.operand(Ty::is_integral, &ty);
        let right = self.value(&left.ty);
        (left, right)
    }

    fn floats(&mut self) -> (Value, Value) {
        let scalar = random_float(&mut self.rng);
        let ty = random_shape(&mut self.rng, scalar);
        let left = self.operand(Ty::is_floating, &ty);
        let right = self.value(&left.ty);
        (left, right)
    }

    fn operands(&mut self, first: Value, count: usize) -> Vec<Value> {
        let rest: Vec<_> = (1..count).map(|_| self.value(&first.ty)).collect();
        [vec![first], rest].concat()
    }

    /// The sign and payload of a computed NaN are not defined, so it is replaced.
    fn without_nan(&mut self, value: &Value) -> Value {
        let is_nan = self.compare("fcmp uno", value, value);
        self.select(&is_nan, &Value::splat(&value.ty, "4.25"), value)
    }

    pub(super) fn wrapping(&mut self) -> Value {
        let (left, right) = self.integers();
        let op = self.pick(&["add", "sub", "mul", "mul", "and", "or", "xor"]);
        self.binary(op, &left, &right)
    }

    pub(super) fn shift(&mut self) -> Value {
        let (left, right) = self.integers();
        let (ty, width) = (&left.ty, left.ty.scalar().bits());
        let amount = match self.rng.bool() {
            true => Value::splat(ty, self.rng.usize(..width)),
            false => self.binary("urem", &right, &Value::splat(ty, width)),
        };
        match self.pick(&["shl", "lshr", "ashr", "shl", "lshr", "ashr", "ushl.sat", "sshl.sat"]) {
            name if name.ends_with(".sat") => self.intrinsic(ty, name, &[ty], &[left.clone(), amount]),
            op => self.binary(op, &left, &amount),
        }
    }

    pub(super) fn division(&mut self) -> Value {
        let (left, right) = self.integers();
        let (ty, width) = (&left.ty, left.ty.scalar().bits());
        // Most random quotients are 0 or 1 unless the divisor is made smaller.
        let amount = Value::splat(ty, self.rng.usize(..width));
        let right = self.binary("ashr", &right, &amount);
        let op = self.pick(if width == 1 { &["udiv", "urem"] } else { &["udiv", "urem", "sdiv", "srem"] });
        let mut is_undefined = self.compare("icmp eq", &right, &Value::splat(ty, 0));
        if op.starts_with('s') {
            let least = self.binary("shl", &Value::splat(ty, 1), &Value::splat(ty, width - 1));
            let is_least = self.compare("icmp eq", &left, &least);
            let is_minus_one = self.compare("icmp eq", &right, &Value::splat(ty, -1));
            let overflows = self.binary("and", &is_least, &is_minus_one);
            is_undefined = self.binary("or", &is_undefined, &overflows);
        }
        let divisor = self.select(&is_undefined, &Value::splat(ty, 1), &right);
        self.binary(op, &left, &divisor)
    }

    pub(super) fn integer_intrinsic(&mut self) -> Value {
        let (first, _) = self.integers();
        let ty = first.ty.clone();
        let can_swap = ty.scalar().bits().is_multiple_of(16) && self.one_in(4);
        let (name, count, has_flag) = if can_swap { ("bswap", 1, false) } else { self.pick(INTEGER_INTRINSICS) };
        let mut arguments = self.operands(first, count);
        arguments.extend(has_flag.then(|| Value::new(&BOOL, "false")));
        self.intrinsic(&ty, name, &[&ty], &arguments)
    }

    pub(super) fn overflow(&mut self) -> Value {
        let (left, right) = self.integers();
        let ty = left.ty.clone();
        let name = format!("{}.with.overflow", self.pick(&["sadd", "uadd", "ssub", "usub", "smul", "umul"]));
        let pair = Ty::Struct { members: [ty.clone(), ty.with_scalar(BOOL)].into(), is_packed: false };
        let result = self.intrinsic(&pair, &name, &[&ty], &[left, right]);
        // The pair itself may not go to memory, where the host could lay it out differently.
        let wrapped = self.emit(&ty, format!("extractvalue {result}, 0"));
        self.publish(wrapped);
        self.emit(&ty.with_scalar(BOOL), format!("extractvalue {result}, 1"))
    }

    pub(super) fn integer_comparison(&mut self) -> Value {
        let (left, right) = self.integers();
        if self.one_in(4) {
            let (name, width) = (self.pick(&["scmp", "ucmp"]), self.pick(&[2, 8, 19, 32]));
            let result = left.ty.with_scalar(Ty::Int(width));
            return self.intrinsic(&result, name, &[&result, &left.ty], &[left.clone(), right]);
        }
        let predicate = self.pick(INTEGER_PREDICATES);
        self.compare(&format!("icmp {predicate}"), &left, &right)
    }

    /// An integer type with the lanes of another type, and not too many bits in all.
    pub(super) fn integer_like(&mut self, ty: &Ty) -> Ty {
        Some(ty.with_scalar(random_int(&mut self.rng)))
            .filter(|ty| ty.bits() <= 512)
            .unwrap_or(ty.with_scalar(Ty::Int(11)))
    }

    pub(super) fn integer_cast(&mut self) -> Value {
        let (value, _) = self.integers();
        let (extension, to) = (self.pick(&["zext", "sext"]), self.integer_like(&value.ty));
        self.resize(extension, &value, &to)
    }

    pub(super) fn bitcast(&mut self) -> Value {
        let ty = random_number(&mut self.rng);
        let value = self.operand(|ty| ty.is_integral() || ty.is_floating(), &ty);
        let to = random_of_bits(&mut self.rng, value.ty.bits());
        // LLVM 22 misfolds a constant whose lanes straddle the new ones, so such a value comes from the input.
        let (few, many) = (to.lanes().min(value.ty.lanes()), to.lanes().max(value.ty.lanes()));
        let value = if many.is_multiple_of(few) { value } else { self.input(&value.ty) };
        let result = self.cast("bitcast", &value, &to);
        // The host and SPIR give some wide integers different sizes, so those do not stay in scope.
        if to.has_disputed_size() { self.cast("trunc", &result, &Ty::Int(128)) } else { result }
    }

    pub(super) fn float_arithmetic(&mut self) -> Value {
        let (left, right) = self.floats();
        let ty = left.ty.clone();
        let result = match self.pick(&["fadd", "fsub", "fmul", "fmul", "fneg", "call", "call", "call"]) {
            "fneg" => self.emit(&ty, format!("fneg {left}")),
            "call" => {
                let (name, count) = self.pick(FLOAT_INTRINSICS);
                let arguments = self.operands(left, count);
                self.intrinsic(&ty, name, &[&ty], &arguments)
            }
            op => self.binary(op, &left, &right),
        };
        self.without_nan(&result)
    }

    pub(super) fn float_comparison(&mut self) -> Value {
        let (left, right) = self.floats();
        let predicate = self.pick(FLOAT_PREDICATES);
        self.compare(&format!("fcmp {predicate}"), &left, &right)
    }

    pub(super) fn float_conversion(&mut self) -> Value {
        let (value, _) = self.floats();
        let integer = self.integer_like(&value.ty);
        // Above 128 bits, LLVM 22 for x86 cannot saturate, and gives no infinity for what a float cannot hold.
        let integer = integer.with_scalar(Ty::Int(integer.scalar().bits().min(128)));
        let (op, other) = if value.ty.scalar().bits() == 32 { ("fpext", 64) } else { ("fptrunc", 32) };
        let other = value.ty.with_scalar(Ty::Float(other));
        match self.pick(&["fptosi.sat", "fptoui.sat", "sitofp", "uitofp", op]) {
            name @ ("fptosi.sat" | "fptoui.sat") => {
                self.intrinsic(&integer, name, &[&integer, &value.ty], std::slice::from_ref(&value))
            }
            op @ ("sitofp" | "uitofp") => {
                let integer = self.value(&integer);
                self.cast(op, &integer, &value.ty)
            }
            _ => {
                let result = self.cast(op, &value, &other);
                self.without_nan(&result)
            }
        }
    }
}
