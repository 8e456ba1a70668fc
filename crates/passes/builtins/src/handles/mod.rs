//! Gives images, samplers and events their `target("spirv.…")` types where the module has pointers for them, as clang
//! did before version 17.
//!
//! Kernel metadata and mangled names say which parameters are handles. The types spread from there through calls,
//! phis, selects and stack slots. A module with target types costs only a look at its symbols.

mod flow;
pub(crate) mod names;

use pointee_ir::{Definition, Header, Op, Symbol, Type, TypeKind, Value};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};
use rustc_hash::FxHashMap;

use self::flow::{Fragment, Node, links};
use crate::report;

/// The module pass that turns pointers into the handles that they stand for.
pub struct Handles;

impl ModulePass for Handles {
    type Fragment = Fragment;
    type Part = Option<Type>;
    /// The nodes of each fragment.
    type Notes = Vec<Vec<Node>>;

    fn name(&self) -> &'static str {
        "handles"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn is_needed_for(&self, _: View<'_>, Definition { header, .. }: &Definition) -> bool {
        header.ty.has_pointers() && names::mentions_handle(header.name) && !names::declared_handles(header).is_empty()
    }

    fn summarize(&self, view: View<'_>, definition: &Definition) -> Summary<Fragment, Self::Notes> {
        let (fragments, notes) = flow::webs(view, definition).into_iter().map(|web| (web.fragment, web.nodes)).unzip();
        Summary { fragments, notes }
    }

    fn links(&self, fragment: &Fragment) -> impl IntoIterator<Item = Link> {
        fragment.ends.iter().map(Link::to)
    }

    fn plan(&self, _: View<'_>, fragments: &[(Symbol, &Fragment)]) -> Vec<Option<Type>> {
        let stated = fragments.iter().filter_map(|(_, fragment)| fragment.stated).min_by_key(|(rank, _)| *rank);
        vec![stated.map(|(_, ty)| ty); fragments.len()]
    }

    fn rewrite(
        &self,
        ctx: &mut Context<'_>,
        definition: &Definition,
        nodes: &Self::Notes,
        parts: &[&Option<Type>],
    ) -> Option<Definition> {
        let typed = nodes.iter().zip(parts).filter_map(|(nodes, ty)| Some((nodes, (**ty)?)));
        let types: FxHashMap<_, _> = typed.flat_map(|(nodes, ty)| nodes.iter().map(move |&node| (node, ty))).collect();
        (!types.is_empty()).then(|| retype(ctx, definition, &types))
    }
}

fn retyped_header(header: &Header, types: &FxHashMap<Node, Type>) -> Option<Header> {
    let TypeKind::Function { result, parameters, variadic } = *header.ty.kind() else { return None };
    let retyped = |node, ty| types.get(&node).copied().unwrap_or(ty);
    let parameters = parameters.iter().enumerate().map(|(at, &ty)| retyped(Node::parameter(header.name, at), ty));
    let parameters: Vec<Type> = parameters.collect();
    let result = retyped(Node::Result(header.name), result);
    let ty = Type::new(TypeKind::Function { result, parameters: &parameters, variadic });
    let mut retyped = (ty != header.ty).then(|| Header { ty, ..header.clone() })?;
    for (at, attributes) in retyped.parameters.iter_mut().enumerate() {
        if types.contains_key(&Node::parameter(header.name, at)) {
            *attributes = Default::default();
        }
    }
    Some(retyped)
}

fn retype(ctx: &mut Context<'_>, definition: &Definition, types: &FxHashMap<Node, Type>) -> Definition {
    let (name, mut definition) = (definition.name(), definition.clone());
    if let Some(header) = retyped_header(&definition.header, types) {
        *definition.header_mut() = header;
    }
    let body = &mut definition.body;
    let instructions: Vec<Value> = body.instructions().collect();
    for &value in &instructions {
        if !flow::carries_handles(body, value, |it| types.contains_key(&Node::Value(name, it))) {
            ctx.report(report::handle_as_pointer(ctx.place(body, value)));
        }
        for (at, node) in links(name, body, value) {
            let operand = body.operands(value)[at];
            if let Some(&ty) = types.get(&node).filter(|_| body.is_constant(operand)) {
                let op = if body.op(operand) == Op::Null && names::has_null(ty) { Op::Null } else { Op::Undef };
                body.operands_mut(value)[at] = pointee_ir::Builder::constants(body, value).constant(op, ty, &[]);
            }
        }
    }
    for value in body.values() {
        let node = &mut body[value];
        node.ty = types.get(&Node::Value(name, value)).copied().unwrap_or(node.ty);
        if let (Op::Alloca { ty, .. }, Some(&held)) = (&mut node.op, types.get(&Node::Slot(name, value))) {
            *ty = held;
        }
    }
    definition
}
