//! Gives images, samplers and events their `target("spirv.…")` types where the module has pointers for them, as clang
//! did before version 17, or integers for samplers, as SPIR 1.2 has.
//!
//! Kernel metadata, mangled names and builtins say which parameters are handles. The types spread from there through calls,
//! phis, selects and stack slots. A module with target types costs only a look at its symbols.

mod flow;
mod headers;
mod node;
mod sampled;

use pointee_ir::{Body, Builder, Definition, Header, Op, Symbol, Type, TypeKind, Value};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};
use rustc_hash::FxHashMap;

use self::flow::{Fragment, links};
use self::node::Node;
use crate::call::Call;
use crate::report;
use crate::rules::sampler::sampler_type;
use crate::table::Builtin;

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
        headers::has_untyped_handle(header)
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
        let retyped = (!types.is_empty()).then(|| retype(ctx, definition, &types));
        sampled::retype(ctx.view(), retyped.as_ref().unwrap_or(definition)).or(retyped)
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
            let Some(&ty) = types.get(&node) else { continue };
            if flow::is_bits(name, body, operand) {
                body.operands_mut(value)[at] = sampler_of_bits(ctx, body, value, operand);
            } else if body.is_constant(operand) {
                let op = if body.op(operand) == Op::Null && headers::has_null(ty) { Op::Null } else { Op::Undef };
                body.operands_mut(value)[at] = Builder::constants(body, value).constant(op, ty, &[]);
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

/// The constant sampler that an instruction means by these bits.
fn sampler_of_bits(ctx: &mut Context<'_>, body: &mut Body, user: Value, bits: Value) -> Value {
    let (view, width, place) = (ctx.view(), ctx.pointer_width(), ctx.place(body, user));
    let builtin = Builtin::of(Symbol::new("__translate_sampler_initializer")).expect("the table has it");
    let builder = &mut Builder::constants(body, user);
    let mut call = Call {
        builder,
        view,
        width,
        is_esimd: false,
        prototype: builtin.prototype,
        arguments: [bits][..].into(),
        result: sampler_type(),
    };
    builtin.lowering.apply(&mut call).unwrap_or_else(|_| {
        ctx.report(report::computed_sampler(place));
        bits
    })
}
