//! Builds variables, accesses and addresses.

use pointee_ir::{Access, Align, Cast, Flags, Op, Space, Type, TypeKind, Value};

use super::Emitter;

impl Emitter<'_, '_> {
    /// A variable in the entry block.
    pub(crate) fn alloca(&self, ty: Type, align: Align) -> Value {
        let mut builder = self.builder();
        let alloca = builder.add(Op::Alloca { ty, align }, Type::pointer(Space::PRIVATE), Flags::empty(), &[]);
        builder[alloca].origin = builder.origin;
        self.unit.allocas.borrow_mut().push(alloca);
        alloca
    }

    pub(crate) fn load(&self, ty: Type, pointer: Value, align: Align, flags: Flags) -> Value {
        self.push_with(Op::Load(Access::aligned(align)), ty, flags, &[pointer])
    }

    pub(crate) fn store(&self, value: Value, pointer: Value, align: Align, flags: Flags) {
        self.push_with(Op::Store(Access::aligned(align)), Type::VOID, flags, &[value, pointer]);
    }

    /// `value` as one fixed number, of which a driver knows nothing: it passes through a volatile variable.
    pub(crate) fn opaque(&self, value: Value) -> Value {
        let ty = self.ty(value);
        let slot = self.alloca(ty, Align::UNSTATED);
        // PoCL crashes on a variable whose only store is of an undefined value.
        self.store(self.zero(ty), slot, Align::UNSTATED, Flags::VOLATILE);
        self.store(value, slot, Align::UNSTATED, Flags::VOLATILE);
        self.load(ty, slot, Align::UNSTATED, Flags::VOLATILE)
    }

    /// The address `index` elements after `pointer`.
    pub(crate) fn step(&self, element: Type, pointer: Value, index: Value) -> Value {
        if self.as_int(index) == Some(0) {
            pointer
        } else {
            self.push(Op::Gep(element), self.ty(pointer), &[pointer, index])
        }
    }

    /// A pointer in another address space. SPIR-V converts only to and from the generic space, and nothing to or from
    /// the constant space, whose addresses therefore pass through an integer.
    pub(crate) fn cast_space(&self, pointer: Value, ty: Type) -> Value {
        let spaces = [self.ty(pointer).space(), ty.space()];
        let through = |space| self.cast_space(pointer, Type::pointer(space));
        if spaces[0] == spaces[1] || self.op(pointer) == Op::Null {
            self.cast(Cast::AddrSpace, pointer, ty)
        } else if spaces == [Some(Space::CONSTANT), Some(Space::GENERIC)] {
            self.cast(Cast::AddrSpace, through(Space::GLOBAL), ty)
        } else if spaces.contains(&Some(Space::CONSTANT)) {
            self.cast(Cast::IntToPtr, self.cast(Cast::PtrToInt, pointer, self.index_type()), ty)
        } else if spaces.contains(&Some(Space::GENERIC)) {
            self.cast(Cast::AddrSpace, pointer, ty)
        } else {
            self.cast(Cast::AddrSpace, through(Space::GENERIC), ty)
        }
    }

    /// The value of type `ty` that starts with the bytes of `value`.
    pub(crate) fn reinterpret(&self, value: Value, ty: Type) -> Value {
        let (from, types) = (self.ty(value), self.types());
        match (from.kind(), ty.kind()) {
            _ if from == ty => value,
            (TypeKind::Int(_), TypeKind::Int(_)) => self.resize_unsigned(value, ty),
            (TypeKind::Pointer { .. }, TypeKind::Pointer { .. }) => self.cast_space(value, ty),
            (TypeKind::Pointer { .. }, TypeKind::Int(_)) => self.cast(Cast::PtrToInt, value, ty),
            (TypeKind::Int(_), TypeKind::Pointer { .. }) => self.cast(Cast::IntToPtr, value, ty),
            _ if !from.is_sized() || !ty.is_sized() => self.zero(ty),
            _ => {
                let align = Align::new(types.storage(from).layout.align.max(types.storage(ty).layout.align));
                let slot = self.alloca(if types.size(from) >= types.size(ty) { from } else { ty }, align);
                self.store(value, slot, align, Flags::empty());
                self.load(ty, slot, align, Flags::empty())
            }
        }
    }
}
