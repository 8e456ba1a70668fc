//! Typed IR from choices that someone else made, which is all that another deduction has to do.

use pointee_ir::{Definition, Symbol, Type, Value};
use pointee_pass::{Context, Deduction, Pass, Stage, View};

use crate::apply::{apply, pointing_to_bytes};
use crate::collect::collect;
use crate::graph::{Key, Relation};
use crate::summary::opened;

/// A pointer whose pointee is free to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pointer {
    /// Of the function with this name, which may be a callee. It must get one answer in every item.
    Parameter(Symbol, u32),
    /// Likewise.
    Result(Symbol),
    /// An instruction of this definition, such as a phi or a load.
    Value(Value),
}

/// The definition with the chosen pointees, and a cast wherever a use disagrees. So any sized, legal type is a sound
/// choice. A pointer without a choice points to `i8`, and so do those inside memory.
pub fn with_pointees(view: View<'_>, definition: &Definition, choose: impl Fn(Pointer) -> Option<Type>) -> Definition {
    let opened = opened(definition);
    let collected = collect(view, &opened);
    let mut types = vec![None; collected.keys.len()];
    for (constraint, _) in &collected.constraints {
        if let Relation::Is(ty) | Relation::Allocates(ty) = constraint.relation {
            types[constraint.node as usize] = Some(ty);
        }
    }
    let unkeyed = collected.roles.values.iter().filter(|&(_, &node)| collected.keys[node as usize].is_none());
    for (&value, &node) in unkeyed.filter(|&(&value, _)| opened.body.ty(value).is_pointer()) {
        types[node as usize] = types[node as usize].or_else(|| choose(Pointer::Value(value)));
    }
    // Other items must arrive at the same, so only the header counts here.
    for (&key, &node) in &collected.roles.keys {
        let choice = |ty: Type, pointer| if ty.is_pointer() { choose(pointer) } else { Some(ty) };
        types[node as usize] = match key {
            Key::Variable(name) => view.header(name).map(|header| header.ty),
            Key::Result(name) => view.header(name).and_then(|it| choice(it.signature()?.0, Pointer::Result(name))),
            Key::Parameter(name, at) => view.header(name).and_then(|header| {
                let (ty, attributes) = (header.signature()?.1.get(at as usize)?, header.parameters.get(at as usize)?);
                attributes.pointee.or_else(|| choice(*ty, Pointer::Parameter(name, at)))
            }),
            Key::Wide(ty) => Some(ty),
            Key::Field(..) => None,
        };
    }
    let typed = |ty: Type| if ty == ty.opaque() { pointing_to_bytes(ty) } else { ty };
    let types: Vec<Type> = types.into_iter().map(|ty| ty.map_or(Type::I8, typed)).collect();
    let mut definition = definition.clone();
    apply(&mut definition, &collected.roles, &types, view.pointer_width());
    definition
}

/// What is left of deduction when it is removed: it chooses nothing.
pub struct Bytes;

impl Pass for Bytes {
    fn name(&self) -> &'static str {
        "bytes"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        Some(with_pointees(ctx.view(), definition, |_| None))
    }
}

impl Deduction for Bytes {}
