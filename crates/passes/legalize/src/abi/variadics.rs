//! A variadic function of the module takes one more parameter: the address of a frame of its caller, in which the
//! variable arguments follow each other, each at its alignment. A `va_list` starts with a pointer into the frame.
//!
//! Since version 23 clang walks such a frame itself, and finds a struct in it. Earlier ones use `va_arg`, and expect the
//! address of the struct.

use pointee_ir::{
    Align, Annotation, Binary, Body, Builder, Cast, Definition, Flags, Foreign, Header, Layout, Op, Rewrite, Space,
    Symbol, Type, TypeKind, Value, Values,
};
use pointee_pass::{Context, View};
use rustc_hash::FxHashMap;

use super::resolve::resolve;
use super::topic::{Findings, Interest, Topic};
use crate::needs::Needs;
use crate::types::{DataLayout, Types};

pub(super) fn is_needed_for(Definition { header, body }: &Definition) -> bool {
    match header.is_defined {
        true => fixed_count(header.ty).is_some() || body.nodes().any(|node| matches!(node.op, VA_ARG)),
        false => list_operation(header.name).is_some(),
    }
}

const VA_ARG: Op = Op::Foreign(Foreign::VaArg);

fn is_va_arg(body: &Body, value: Value) -> bool {
    matches!(body.op(value), VA_ARG)
}

/// `start`, `copy` or `end`.
fn list_operation(name: Symbol) -> Option<&'static str> {
    name.as_str().strip_prefix("llvm.va_")?.split('.').next()
}

/// The number of named parameters of a variadic function.
fn fixed_count(ty: Type) -> Option<usize> {
    if let TypeKind::Function { parameters, variadic: true, .. } = ty.kind() { Some(parameters.len()) } else { None }
}

pub(super) fn interest(body: &Body) -> Option<Interest> {
    let makes_true = body.instructions().any(|value| is_va_arg(body, value));
    let passes_struct =
        |(_, annotation): &_| matches!(annotation, Annotation::Argument(_, it) if it.by_value().is_some());
    (makes_true || body.all_annotations().iter().any(passes_struct))
        .then_some(Interest { topic: Topic::UsesVaArg, makes_true })
}

/// The header of a variadic definition once it takes a frame.
pub(super) fn with_list(header: &Header) -> Option<Header> {
    let (result, parameters) = header.signature().filter(|_| header.is_defined && fixed_count(header.ty).is_some())?;
    let ty = Type::function(result, &[parameters, &[Type::pointer(Space::PRIVATE)]].concat());
    Some(Header { ty, parameters: [&header.parameters[..], &[Default::default()]].concat(), ..header.clone() })
}

/// How many arguments of a call come before its frame, if it needs one. An import does not get one.
fn fixed_arguments(view: View<'_>, body: &Body, call: Value) -> Option<usize> {
    if body.op(call) != Op::Call {
        return None;
    }
    let stated = |annotation: &_| if let Annotation::CalleeType(ty) = *annotation { Some(ty) } else { None };
    let ty = match body.callee(call) {
        Some(name) => resolve(view, name).filter(|callee| callee.is_defined)?.ty,
        None => body.annotations(call).find_map(stated)?,
    };
    fixed_count(ty).filter(|&count| count < body.operands(call).len())
}

pub(super) fn rewrite(ctx: &mut Context<'_>, source: &Definition, findings: &Findings) -> Option<Definition> {
    let view = ctx.view();
    let is_wanted = |body: &Body, value| {
        is_va_arg(body, value)
            || body.callee(value).and_then(list_operation).is_some()
            || fixed_arguments(view, body, value).is_some()
    };
    let &entry = source.body.layout.first()?;
    let header = with_list(&source.header);
    if header.is_none() && !source.body.instructions().any(|value| is_wanted(&source.body, value)) {
        return None;
    }
    let mut definition = source.clone();
    let mut lowering = Lowering {
        types: Types::new(ctx.db(), DataLayout::of_module(ctx.db()).as_ref().ok()?),
        own_frame: header.map(|header| {
            definition.header = header.into();
            definition.body.add_parameter(source.header.parameters.len(), Type::pointer(Space::PRIVATE))
        }),
        passes_addresses: findings.contains_key(&Topic::UsesVaArg),
        allocas: Vec::new(),
    };
    let (body, mut packed) = (&mut definition.body, FxHashMap::default());
    body.rewrite_where(is_wanted, |builder, value| {
        let lowered = match fixed_arguments(view, builder, value) {
            Some(count) => lowering.pack(builder, value, count).map(|()| {
                packed.insert(value, count);
                Rewrite::Keep
            }),
            None if is_va_arg(builder, value) => lowering.next_argument(builder, value).map(Rewrite::Replace),
            None => lowering.list_operation(builder, value).map(|_| Rewrite::Remove),
        };
        // Legalisation refuses what is malformed.
        lowered.unwrap_or(Rewrite::Keep)
    });
    body[entry].instructions.splice(..0, lowering.allocas);
    body.retain_annotations(|value, annotation| match (packed.get(&value), annotation) {
        (Some(&count), &Annotation::Argument(index, _)) => (index as usize) < count,
        (Some(_), Annotation::CalleeType(_)) => false,
        _ => true,
    });
    Some(definition)
}

struct Lowering<'a> {
    types: Types<'a>,
    /// The parameter, in a variadic function.
    own_frame: Option<Value>,
    /// Whether a frame holds the address of a `byval` argument, and not the argument.
    passes_addresses: bool,
    allocas: Vec<Value>,
}

impl Lowering<'_> {
    fn layout(&self, ty: Type) -> Option<Layout> {
        (ty.is_sized() && !self.types.needs(ty).contains(Needs::REFUSAL)).then(|| self.types.storage(ty).layout)
    }

    /// Moves the arguments after the first `count` to a frame.
    fn pack(&mut self, builder: &mut Builder<'_>, call: Value, count: usize) -> Option<()> {
        let mut operands = Values::from_slice(builder.operands(call));
        let mut members = Vec::new();
        for (index, argument) in (count..).zip(operands.drain(1 + count..)) {
            let attributes = builder.argument_attributes(call, index);
            let Some(ty) = attributes.by_value() else {
                members.push((argument, self.layout(builder.ty(argument))?, false));
                continue;
            };
            let natural = self.layout(ty)?;
            let layout = Layout { align: attributes.align.bytes().unwrap_or(natural.align), ..natural };
            if self.passes_addresses {
                let own = self.alloca(builder, ty, layout.align);
                copy(builder, own, argument, layout.size);
                let address = in_space_of(builder, own, argument);
                members.push((address, self.layout(builder.ty(address))?, false));
            } else {
                members.push((argument, layout, true));
            }
        }
        let (whole, offsets) = Layout::of_struct(members.iter().map(|member| member.1), false);
        let frame = self.alloca(builder, Type::array(Type::I8, whole.size.max(1)), whole.align);
        for ((argument, layout, is_pointee), offset) in members.into_iter().zip(offsets) {
            let place = self.step(builder, frame, offset);
            if is_pointee {
                copy(builder, place, argument, layout.size);
            } else {
                builder.store(argument, place, Align::new(layout.align));
            }
        }
        operands.push(frame);
        builder.set_operands(call, &operands);
        Some(())
    }

    fn next_argument(&self, builder: &mut Builder<'_>, value: Value) -> Option<Value> {
        let (list, ty, int) = (builder.operands(value)[0], builder.ty(value), self.types.width().int());
        let (layout, cursor) = (self.layout(ty)?, read_cursor(builder, list)?);
        let (address, zero) = (builder.cast(Cast::PtrToInt, cursor, int), builder.zero(int));
        let (negated, mask) = (builder.binary(Binary::Sub, zero, address), builder.int(int, layout.align - 1));
        let padding = builder.binary(Binary::And, negated, mask);
        let place = builder.push(Op::Gep(Type::I8), builder.ty(cursor), &[cursor, padding]);
        let next = self.step(builder, place, layout.size);
        builder.store(next, list, Align::UNSTATED);
        Some(builder.load(ty, place, Align::new(layout.align)))
    }

    fn list_operation(&self, builder: &mut Builder<'_>, call: Value) -> Option<()> {
        let arguments = Values::from_slice(&builder.operands(call)[1..]);
        let is_well_typed = builder.ty(call) == Type::VOID && arguments.iter().all(|&it| builder.ty(it).is_pointer());
        let (cursor, list) = match (list_operation(builder.callee(call)?).filter(|_| is_well_typed)?, &arguments[..]) {
            ("start", &[list]) => (self.own_frame?, list),
            ("copy", &[list, original]) => (read_cursor(builder, original)?, list),
            ("end", [_]) => return Some(()),
            _ => return None,
        };
        let cursor = in_space_of(builder, cursor, list);
        builder.store(cursor, list, Align::UNSTATED);
        Some(())
    }

    fn alloca(&mut self, builder: &mut Builder<'_>, ty: Type, align: u64) -> Value {
        let op = Op::Alloca { ty, align: Align::new(align) };
        let alloca = builder.add(op, Type::pointer(Space::PRIVATE), Flags::empty(), &[]);
        builder[alloca].origin = builder.origin;
        *self.allocas.push_mut(alloca)
    }

    fn step(&self, builder: &mut Builder<'_>, pointer: Value, bytes: u64) -> Value {
        let bytes = builder.int(self.types.width().int(), bytes);
        builder.push(Op::Gep(Type::I8), builder.ty(pointer), &[pointer, bytes])
    }
}

/// A front end's pointers into the stack are all generic or all private, so one of them shows the type of another.
fn stack_pointer(body: &Body, model: Value) -> Option<Type> {
    body.ty(model).space().map(|space| Type::pointer(if space == Space::GENERIC { space } else { Space::PRIVATE }))
}

fn in_space_of(builder: &mut Builder<'_>, pointer: Value, model: Value) -> Value {
    let ty = stack_pointer(builder, model).filter(|&ty| ty != builder.ty(pointer));
    ty.map_or(pointer, |ty| builder.cast(Cast::AddrSpace, pointer, ty))
}

fn read_cursor(builder: &mut Builder<'_>, list: Value) -> Option<Value> {
    stack_pointer(builder, list).map(|ty| builder.load(ty, list, Align::UNSTATED))
}

fn copy(builder: &mut Builder<'_>, target: Value, source: Value, size: u64) {
    let memcpy = builder.constant(Op::Global(Symbol::new("llvm.memcpy")), Type::pointer(Space::PRIVATE), &[]);
    let operands = [memcpy, target, source, builder.int(Type::I64, size), builder.zero(Type::I1)];
    builder.push(Op::Call, Type::VOID, &operands);
}
