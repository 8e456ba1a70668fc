//! Gives the usual numbers to the address spaces of front ends that have their own.
//!
//! For AdaptiveCpp 0 is generic and 4 is private. The triple does not reveal such a module, but an `alloca` in space 4
//! does, and so does the entry `A4` of its data layout. For Julia 10 to 13 are the memory of space 0.

use pointee_ir::{Annotation, Cast, Definition, Node, Op, Space, Symbol, Type, Value};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};

use crate::retype::{Change, Retyper, TRACKED};

const STACK_IN_4: &str = "A4";

/// The module pass that renumbers address spaces.
pub struct Renumber;

impl ModulePass for Renumber {
    /// Whether the item shows that 0 and 4 are exchanged.
    type Fragment = bool;
    type Part = bool;
    type Notes = ();

    fn name(&self) -> &'static str {
        "renumber"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn is_needed_for(&self, view: View<'_>, Definition { header, body }: &Definition) -> bool {
        let shows_numbers = |node: &Node| {
            node.ty.has_pointers() && (has_tracked(node.ty) || alloca_space(node) == Some(Space::GENERIC))
        };
        layout_says_so(view) || has_tracked(header.ty) || body.nodes().any(shows_numbers)
    }

    fn data_layout(&self, received: Symbol) -> Symbol {
        let entries: Vec<_> = received.as_str().split('-').filter(|&entry| entry != STACK_IN_4).collect();
        Symbol::new(&entries.join("-"))
    }

    fn summarize(&self, view: View<'_>, Definition { body, .. }: &Definition) -> Summary<bool> {
        let has_stack_in_4 = body.nodes().any(|node| alloca_space(node) == Some(Space::GENERIC));
        Summary::from_iter([layout_says_so(view) || has_stack_in_4])
    }

    fn links(&self, _: &bool) -> impl IntoIterator<Item = Link> {
        [Link::to(())]
    }

    fn plan(&self, _: View<'_>, fragments: &[(Symbol, &bool)]) -> Vec<bool> {
        vec![fragments.iter().any(|&(_, &is_exchanged)| is_exchanged); fragments.len()]
    }

    fn rewrite(&self, ctx: &mut Context<'_>, definition: &Definition, (): &(), parts: &[&bool]) -> Option<Definition> {
        let (body, is_exchanged) = (&definition.body, *parts[0]);
        let is_elsewhere = |&value: &Value| alloca_space(&body[value]).is_some_and(|space| space != Space::GENERIC);
        if let Some(alloca) = body.instructions().find(is_elsewhere).filter(|_| is_exchanged) {
            let message =
                "the module has its stack in address space 4, as from AdaptiveCpp, but this `alloca` is elsewhere";
            let help =
                "allocate every variable in space 0; or every one in space 4, which makes 4 private and 0 generic";
            ctx.unsupported(body, alloca, message, help);
            return None;
        }
        Some(renumbered(ctx, definition, if is_exchanged { Change::Exchange } else { Change::Untrack }))
    }
}

fn layout_says_so(view: View<'_>) -> bool {
    view.data_layout().is_some_and(|layout| {
        layout.as_str().contains('A') && layout.as_str().split('-').any(|entry| entry == STACK_IN_4)
    })
}

fn alloca_space(node: &Node) -> Option<Space> {
    node.ty.space().filter(|_| matches!(node.op, Op::Alloca { .. }))
}

/// A wide type is not searched: whatever reads one of its pointers shows that.
fn has_tracked(ty: Type) -> bool {
    match ty.space() {
        Some(Space(number)) => TRACKED.contains(&number),
        None => ty.has_pointers() && !ty.is_wide() && ty.children().any(has_tracked),
    }
}

fn renumbered(ctx: &Context<'_>, definition: &Definition, change: Change) -> Definition {
    let (mut definition, mut retyper) = (definition.clone(), Retyper::new(ctx.db()));
    let mut retype = |ty: &mut Type| *ty = retyper.apply(change, *ty);
    let header = definition.header_mut();
    header.space = change.of(header.space);
    retype(&mut header.ty);
    header.parameters.iter_mut().filter_map(|parameter| parameter.pointee.as_mut()).for_each(&mut retype);

    let body = &mut definition.body;
    for value in body.values() {
        let node = &mut body[value];
        retype(&mut node.ty);
        if let Op::Alloca { ty, .. } | Op::Gep(ty) = &mut node.op {
            retype(ty);
        }
    }
    for value in body.values() {
        if body.op(value) == Op::Cast(Cast::AddrSpace) && body.ty(value) == body.ty(body.operands(value)[0]) {
            body[value].op = Op::Cast(Cast::Bitcast);
        }
    }
    for (_, annotation) in body.annotations_mut() {
        match annotation {
            Annotation::Argument(_, attributes) => attributes.pointee.iter_mut().for_each(&mut retype),
            Annotation::CalleeType(ty) => retype(ty),
            _ => {}
        }
    }
    definition
}
