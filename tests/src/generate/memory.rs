//! Objects, and statements that form addresses or use them.

use super::types::{
    BOOL, I32, I64, Pointer, Space, Ty, list, random_aggregate, random_of_bits, random_space, random_type,
};
use super::writer::{Value, Writer};

const ATOMIC_OPS: &[&str] = &[
    "xchg",
    "add",
    "sub",
    "and",
    "nand",
    "or",
    "xor",
    "max",
    "min",
    "umax",
    "umin",
    "uinc_wrap",
    "udec_wrap",
    "usub_cond",
    "usub_sat",
];

impl Value {
    pub(super) fn pointer(&self) -> &Pointer {
        let Ty::Pointer(pointer) = &self.ty else { panic!("{self} is not a pointer") };
        pointer
    }

    /// The type of a pointer to a part of this one's pointee.
    pub(super) fn part(&self, pointee: &Ty, is_aligned: bool) -> Ty {
        let Pointer { space, is_aligned: is_whole_aligned, .. } = *self.pointer();
        Ty::Pointer(Pointer { pointee: pointee.clone().into(), space, is_aligned: is_whole_aligned && is_aligned })
    }
}

impl Writer {
    /// Makes an object, initialises it, and returns its address.
    pub(super) fn new_object(&mut self, pointer: &Pointer) -> Value {
        let (ty, pointee) = (Ty::Pointer(pointer.clone()), &*pointer.pointee);
        let object = match pointer.space {
            Space::Generic => {
                let space = if pointee.may_dangle() || self.rng.bool() { Space::Private } else { Space::Global };
                let object = self.new_object(&Pointer { space, ..pointer.clone() });
                return self.cast("addrspacecast", &object, &ty);
            }
            Space::Private => self.emit_in_entry(&ty, format!("alloca {pointee}, align {}", pointee.align())),
            Space::Global | Space::Constant => self.new_variable(pointer),
        };
        // A variable's pointers are stored and not initialised, because PoCL crashes on addresses in initializers.
        if pointer.space == Space::Private || pointee.holds_pointer() {
            let value = self.value(pointee);
            self.store(&value, &object);
        }
        object
    }

    fn new_variable(&mut self, pointer: &Pointer) -> Value {
        let (name, initializer) = (self.name("@test.g"), self.constant(&pointer.pointee));
        let (space, kind) = (pointer.space as u8, if pointer.space == Space::Constant { "constant" } else { "global" });
        let align = pointer.pointee.align();
        self.definitions.push(format!("{name} = internal addrspace({space}) {kind} {initializer}, align {align}\n"));
        Value::new(&Ty::Pointer(pointer.clone()), name)
    }

    pub(super) fn load(&mut self, address: &Value) -> Value {
        let pointer = address.pointer();
        self.emit(&pointer.pointee, format!("load {}, {address}, align {}", pointer.pointee, pointer.align()))
    }

    pub(super) fn store(&mut self, value: &Value, address: &Value) {
        let volatile = if self.one_in(12) { "volatile " } else { "" };
        self.line(format!("store {volatile}{value}, {address}, align {}", address.pointer().align()));
    }

    /// A pointer in scope that passes the test, or else one to an object of the fallback type.
    pub(super) fn address(&mut self, test: impl Fn(&Pointer) -> bool, fallback: Ty) -> Value {
        let space = random_space(&mut self.rng, &fallback);
        let pointer =
            Some(Pointer::new(fallback.clone(), space)).filter(&test).unwrap_or(Pointer::new(fallback, Space::Private));
        let found = self.find(|ty| matches!(ty, Ty::Pointer(pointer) if test(pointer)));
        found.filter(|_| !self.one_in(4)).unwrap_or_else(|| self.new_object(&pointer))
    }

    /// A pointer through which this function may store. A callee stores no address of a stack frame, which could be its own.
    fn writable_address(&mut self) -> Value {
        let is_kernel = self.function.is_kernel;
        let is_safe = |ty: &Ty| is_kernel || !ty.may_dangle();
        let fallback = Some(random_type(&mut self.rng, 2)).filter(is_safe).unwrap_or(I32);
        self.address(|pointer| pointer.space != Space::Constant && is_safe(&pointer.pointee), fallback)
    }

    pub(super) fn read(&mut self) -> Value {
        let ty = random_type(&mut self.rng, 2);
        let address = self.address(|_| true, ty);
        self.function.scope.push(address.clone());
        self.load(&address)
    }

    pub(super) fn write(&mut self) -> Value {
        let address = self.writable_address();
        let value = self.value(&address.pointer().pointee);
        self.store(&value, &address);
        address
    }

    pub(super) fn copy(&mut self) -> Value {
        let to = self.writable_address();
        let pointee = to.pointer().pointee.clone();
        let size = Value::new(&self.pick(&[I32, I64]), pointee.size());
        let (name, from) = match self.rng.u8(..3) {
            0 if pointee.is_dense() => ("memset", self.value(&Ty::Int(8))),
            1 => ("memcpy", self.new_object(&Pointer::new(Ty::clone(&pointee), Space::Private))),
            _ => ("memmove", self.address(|pointer| pointer.pointee == pointee, Ty::clone(&pointee))),
        };
        let overloads = if name == "memset" { vec![&to.ty, &size.ty] } else { vec![&to.ty, &from.ty, &size.ty] };
        let arguments = [to.clone(), from.clone(), size.clone(), Value::new(&BOOL, "false")];
        let call = self.intrinsic_call("void", name, &overloads, &arguments);
        self.line(call);
        to
    }

    /// An address some bytes on, by an `i8` GEP or through an integer.
    pub(super) fn offset(&mut self, base: &Value, bytes: &Value, ty: &Ty) -> Value {
        if base.pointer().space == Space::Global && self.one_in(6) {
            let (start, bytes) = (self.cast("ptrtoint", base, &I64), self.resize("sext", bytes, &I64));
            let sum = self.binary("add", &start, &bytes);
            return self.cast("inttoptr", &sum, ty);
        }
        if base.text.starts_with('@') && !bytes.text.starts_with('%') && self.rng.bool() {
            return Value::new(ty, format!("getelementptr (i8, {base}, {bytes})"));
        }
        let flags = self.pick(&["", " inbounds"]);
        self.emit(ty, format!("getelementptr{flags} i8, {base}, {bytes}"))
    }

    pub(super) fn member_address(&mut self) -> Value {
        let ty = random_aggregate(&mut self.rng, 1);
        let base = self.address(|pointer| pointer.pointee.is_aggregate(), ty);
        self.function.scope.push(base.clone());
        let whole = base.pointer().pointee.clone();
        let (path, offset, member) = self.path(&whole);
        let ty = base.part(&member, whole.align() >= member.align() && offset.is_multiple_of(member.align()));
        match self.rng.u8(..3) {
            0 if offset == 0 => Value::new(&ty, base.text),
            0 | 1 => self.offset(&base, &Value::new(&I64, offset), &ty),
            _ => {
                let indices = list([0].iter().chain(&path).map(|index| Value::new(&I32, index)));
                self.emit(&ty, format!("getelementptr inbounds {whole}, {base}, {indices}"))
            }
        }
    }

    /// A pointer to an array that is not empty, with its length and the type of an element.
    pub(super) fn array(&mut self) -> (Value, usize, Ty) {
        let ty = Ty::Array(self.rng.usize(1..=4), random_type(&mut self.rng, 1).into());
        let base = self.address(|pointer| matches!(*pointer.pointee, Ty::Array(1.., _)), ty);
        self.function.scope.push(base.clone());
        let mut members = base.pointer().pointee.members();
        (base, members.len(), members.swap_remove(0).1)
    }

    pub(super) fn element_address(&mut self) -> Value {
        let (base, length, element) = self.array();
        let (index, ty) = (self.index(length), base.part(&element, true));
        match self.rng.u8(..5) {
            0 => self.emit(&ty, format!("getelementptr {}, {base}, i64 0, {index}", base.pointer().pointee)),
            1 => self.emit(&ty, format!("getelementptr inbounds {element}, {base}, {index}")),
            2 => {
                let (indices, addresses) =
                    (list((0..length).rev().map(|at| Value::new(&I32, at))), Ty::vector(length, ty.clone()));
                let all =
                    self.emit(&addresses, format!("getelementptr {element}, {base}, <{length} x i32> <{indices}>"));
                self.emit(&ty, format!("extractelement {all}, {index}"))
            }
            3 => {
                let end = self.emit(&ty, format!("getelementptr {element}, {base}, i64 {length}"));
                let back = self.binary("xor", &index, &Value::new(&index.ty, -1));
                self.emit(&ty, format!("getelementptr {element}, {end}, {back}"))
            }
            _ => {
                let index = self.resize("zext", &index, &I64);
                let bytes = self.binary("mul", &index, &Value::new(&I64, element.stride()));
                self.offset(&base, &bytes, &ty)
            }
        }
    }

    /// The address of some of an object's bytes, as another type.
    pub(super) fn pun(&mut self) -> Value {
        let element = self.pick(&[Ty::Int(8), Ty::Int(16), I32, I64, Ty::Float(32), Ty::vector(4, I32)]);
        let ty = Ty::Array(self.rng.usize(1..=5), element.into());
        let base = self.address(|pointer| pointer.pointee.is_dense() && pointer.pointee.size() > 0, ty);
        self.function.scope.push(base.clone());
        let whole = base.pointer().pointee.clone();
        let size = self.pick(&[1, 2, 3, 4, 4, 6, 8, 8, 12, 16]).min(whole.size());
        let part = random_of_bits(&mut self.rng, 8 * size);
        let step = self.pick(&[1, part.align(), part.align()]);
        let offset = self.rng.usize(..=whole.size() - size) / step * step;
        let ty = base.part(&part, whole.align() >= part.align() && offset.is_multiple_of(part.align()));
        self.offset(&base, &Value::new(&I64, offset), &ty)
    }

    pub(super) fn generic_address(&mut self) -> Value {
        let ty = random_type(&mut self.rng, 1);
        let address = self.address(|pointer| matches!(pointer.space, Space::Private | Space::Global), ty);
        let generic = Ty::Pointer(Pointer { space: Space::Generic, ..address.pointer().clone() });
        let generic = self.cast("addrspacecast", &address, &generic);
        if self.one_in(3) { self.cast("addrspacecast", &generic, &address.ty) } else { generic }
    }

    /// Objects without bytes, and equal constants, may or may not share an address.
    pub(super) fn address_comparison(&mut self) -> Value {
        let left = self.address(|pointer| pointer.pointee.size() > 0 && pointer.space != Space::Constant, I32);
        let right = if self.one_in(4) { Value::new(&left.ty, "null") } else { self.value(&left.ty) };
        let op = self.pick(&["icmp eq", "icmp ne"]);
        self.compare(op, &left, &right)
    }

    pub(super) fn atomic(&mut self) -> Value {
        let ty = self.pick(&[I32, I32, I64]);
        let address = self.value(&Ty::Pointer(Pointer::new(ty.clone(), Space::Global)));
        let (operand, align) = (self.value(&ty), ty.align());
        let order = self.pick(&["monotonic", "acquire", "release", "acq_rel", "seq_cst"]);
        let old = match self.rng.u8(..5) {
            0 => {
                self.line(format!("store atomic {operand}, {address} release, align {align}"));
                self.line("fence seq_cst");
                self.emit(&ty, format!("load atomic {ty}, {address} acquire, align {align}"))
            }
            1 => {
                let expected = if self.rng.bool() { self.load(&address) } else { self.value(&ty) };
                let pair = Ty::structure(vec![ty, BOOL], false);
                self.emit(&pair, format!("cmpxchg {address}, {expected}, {operand} {order} monotonic, align {align}"))
            }
            _ => {
                let op = self.pick(ATOMIC_OPS);
                self.emit(&ty, format!("atomicrmw {op} {address}, {operand} {order}, align {align}"))
            }
        };
        self.publish(old);
        address
    }
}
