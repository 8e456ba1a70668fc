//! Writing the solved types into a definition, with a cast wherever a use disagrees with its pointer.
//!
//! It decides nothing and avoids no cast: that is left to bitcast elimination.

use pointee_ir::{
    Align, Builder, Cast, Definition, Flags, Op, PointerWidth, Rewrite, Space, Symbol, Type, TypeKind, Value,
};
use pointee_types::coerce;

use crate::collect::{Roles, member_type};
use crate::graph::{Key, Node};

pub(crate) fn apply(definition: &mut Definition, roles: &Roles, types: &[Type], width: PointerWidth) {
    let is_initialized = definition.body.initializer.is_some();
    pointee_pass::open_initializer(&mut definition.body);
    let mut typing = Typing { roles, types, width, result: Type::VOID };
    typing.header(definition);

    let body = &mut definition.body;
    for (&value, &node) in &roles.values {
        body[value].ty = typing.typed(body.ty(value), node);
    }
    body.rewrite_where(|_, value| roles.users[value.index()], |builder, value| typing.instruction(builder, value));
    if is_initialized {
        pointee_pass::close_initializer(body);
    }
}

struct Typing<'a> {
    roles: &'a Roles,
    types: &'a [Type],
    width: PointerWidth,
    /// What the body returns: a function's result, or a variable's initializer.
    result: Type,
}

impl Typing<'_> {
    /// The type of a value that is the node.
    fn typed(&self, opaque: Type, node: Node) -> Type {
        let ty = self.types[node as usize];
        opaque.space().map_or(ty, |space| ty.pointer_to(space))
    }

    fn keyed(&self, opaque: Type, key: Key) -> Type {
        self.roles.keys.get(&key).map_or(opaque, |&node| self.typed(opaque, node))
    }

    /// The type that an instruction names, with pointees.
    fn named(&self, opaque: Type, value: Value) -> Type {
        self.roles.named.get(&value).map_or(opaque.opaque(), |&node| self.typed(opaque, node))
    }

    fn header(&mut self, definition: &mut Definition) {
        let name = definition.name();
        let opaque = definition.header.ty;
        if !opaque.has_pointers() {
            return;
        }
        let header = definition.header_mut();
        let TypeKind::Function { result, parameters, variadic } = *opaque.kind() else {
            header.ty = self.types[self.roles.keys[&Key::Variable(name)] as usize];
            self.result = header.ty;
            return;
        };
        self.result = self.keyed(result, Key::Result(name));
        let parameters: Vec<Type> =
            (0..).zip(parameters).map(|(at, &ty)| self.keyed(ty, Key::Parameter(name, at))).collect();
        for (attributes, ty) in header.parameters.iter_mut().zip(&parameters) {
            attributes.pointee = attributes.pointee.and(ty.pointee());
        }
        header.ty = Type::new(TypeKind::Function { result: self.result, parameters: &parameters, variadic });
    }

    fn instruction(&self, builder: &mut Builder<'_>, value: Value) -> Rewrite {
        let (op, ty) = (builder.op(value), builder.ty(value));
        let operand_type = |builder: &Builder<'_>, at: usize| builder.ty(builder.operands(value)[at]);
        match op {
            Op::Alloca { ty: declared, align } => return self.alloca(builder, value, declared, align),
            Op::Gep(source) => {
                let source = self.named(source, value);
                point(builder, value, 0, source);
                let member = member_type(builder, source, builder.operands(value).get(2..).unwrap_or_default());
                builder[value].op = Op::Gep(source);
                builder[value].ty = member.pointer_to(space(ty));
            }
            Op::Cast(Cast::AddrSpace) => builder[value].ty = settle(builder, value, 0).pointer_to(space(ty)),
            Op::Expect(pointee) => return Rewrite::Replace(point(builder, value, 0, self.named(pointee, value))),
            Op::Load(_) => _ = point(builder, value, 0, ty),
            Op::Store(_) => {
                let stored = self.named(operand_type(builder, 0), value);
                demand(builder, value, 0, stored);
                point(builder, value, 1, stored);
            }
            Op::ExtractValue => {
                let whole = self.named(operand_type(builder, 0), value);
                demand(builder, value, 0, whole);
                builder[value].ty = member_type(builder, whole, &builder.operands(value)[1..]);
            }
            Op::InsertValue => {
                demand(builder, value, 0, ty);
                demand(builder, value, 1, member_type(builder, ty, &builder.operands(value)[2..]));
            }
            Op::Aggregate => {
                for at in 0..builder.operands(value).len() {
                    demand(builder, value, at, ty.member(at as u64).unwrap_or(ty));
                }
            }
            Op::Select => [1, 2].into_iter().for_each(|at| _ = demand(builder, value, at, ty)),
            Op::Phi => {}
            Op::ICmp(_) => {
                let leader = usize::from(operand_type(builder, 0).pointee().is_none());
                let pointee = settle(builder, value, leader);
                point(builder, value, 1 - leader, pointee);
            }
            Op::Return => _ = demand(builder, value, 0, self.result),
            Op::Call if let Some(callee) = builder.callee(value) => self.call(builder, value, callee),
            _ => self.other(builder, value),
        }
        Rewrite::Keep
    }

    /// An `alloca` whose pointee is smaller than its memory becomes an array of that.
    fn alloca(&self, builder: &mut Builder<'_>, value: Value, declared: Type, align: Align) -> Rewrite {
        let pointer = builder.ty(value);
        let chosen = pointer.pointee().unwrap_or(declared);
        if chosen.opaque() == declared {
            builder[value].op = Op::Alloca { ty: chosen, align };
            return Rewrite::Keep;
        }
        let (old, new) = (declared.layout(self.width), chosen.layout(self.width));
        let align = Align::new(align.bytes().unwrap_or(old.align).max(new.align));
        let ty = if new.size < old.size { Type::array(chosen, old.size.div_ceil(new.size.max(1))) } else { chosen };
        builder[value].op = Op::Alloca { ty, align };
        builder[value].ty = ty.pointer_to(space(pointer));
        Rewrite::Keep
    }

    fn call(&self, builder: &mut Builder<'_>, value: Value, callee: Symbol) {
        for at in 1..builder.operands(value).len() {
            let ty = builder.ty(builder.operands(value)[at]);
            if ty.has_pointers() {
                match self.roles.keys.get(&Key::Parameter(callee, at as u32 - 1)) {
                    Some(&node) => _ = demand(builder, value, at, self.typed(ty, node)),
                    None => _ = settle(builder, value, at),
                }
            }
        }
    }

    fn other(&self, builder: &mut Builder<'_>, value: Value) {
        let is_shared = builder[value].flags.contains(Flags::SAME_POINTEE);
        let shared = is_shared.then(|| self.types[self.roles.named[&value] as usize]);
        for at in 0..builder.operands(value).len() {
            let ty = builder.ty(builder.operands(value)[at]);
            match shared {
                Some(pointee) if ty.is_pointer() => _ = point(builder, value, at, pointee),
                _ if ty.has_pointers() => _ = settle(builder, value, at),
                _ => {}
            }
        }
    }
}

fn space(pointer: Type) -> Space {
    pointer.space().unwrap_or_default()
}

/// Gives an operand a type.
fn demand(builder: &mut Builder<'_>, user: Value, at: usize, ty: Type) -> Value {
    let operand = coerce(builder, builder.operands(user)[at], ty);
    builder.operands_mut(user)[at] = operand;
    operand
}

/// Gives a pointer operand a pointee.
fn point(builder: &mut Builder<'_>, user: Value, at: usize, pointee: Type) -> Value {
    let pointer = builder.operands(user)[at];
    let ty = builder.ty(pointer);
    if ty.pointee() == Some(pointee) { pointer } else { demand(builder, user, at, pointee.pointer_to(space(ty))) }
}

/// Lets an operand keep its type, or point to `i8` if it is a constant that has none. Gives its pointee.
fn settle(builder: &mut Builder<'_>, user: Value, at: usize) -> Type {
    let ty = builder.ty(builder.operands(user)[at]);
    let ty = if ty == ty.opaque() { pointing_to_bytes(ty) } else { ty };
    demand(builder, user, at, ty);
    ty.pointee().unwrap_or(ty)
}

pub(crate) fn pointing_to_bytes(ty: Type) -> Type {
    match ty.space() {
        Some(space) => Type::I8.pointer_to(space),
        None if ty.has_pointers() => ty.map_children(pointing_to_bytes),
        None => ty,
    }
}
