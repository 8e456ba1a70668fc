//! Gives images, samplers and events their `target("spirv.…")` types where the module has pointers for them, as clang
//! did before version 17.
//!
//! Kernel metadata and mangled names say which parameters are handles. The types spread from there through calls,
//! phis, selects and stack slots, so this is the one step that looks at the whole module. A module with target types
//! costs only a look at its symbols.

mod flow;
pub(crate) mod names;

use pointee_ir::{Db, Definition, Header, Module, Op, Symbol, Type, TypeKind, Value};
use pointee_pass::Context;
use rustc_hash::FxHashMap;

use self::flow::{Node, links};
use crate::report;

#[derive(Default, PartialEq, Eq)]
struct Handles {
    types: FxHashMap<Node, Type>,
    /// The headers of the functions whose signatures change.
    headers: FxHashMap<Symbol, Header>,
}

#[salsa::tracked(returns(as_ref))]
fn pointer_handles(db: &dyn Db) -> Option<Handles> {
    let items = Module::get(db).items(db);
    let mut suspects = items.iter().map(|item| item.name(db)).filter(|&name| names::mentions_handle(name));
    suspects.find(|&name| pointee_ir::header(db, name).is_some_and(|it| !names::declared_handles(it).is_empty()))?;

    let definitions: Vec<&Definition> =
        items.iter().filter_map(|&item| Some(&**pointee_ir::definition(db, item)?)).collect();
    let types = flow::spread(db, &definitions);
    let headers = definitions.iter().filter_map(|it| Some((it.name(), retyped_header(&it.header, &types)?))).collect();
    Some(Handles { types, headers })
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

/// Whether the pass reads the bodies of other functions in this module.
pub fn reads_whole_module(db: &dyn Db) -> bool {
    pointer_handles(db).is_some()
}

/// The header of a symbol as it is after the [`Builtins`](crate::Builtins) pass.
pub fn header(db: &dyn Db, name: Symbol) -> Option<&Header> {
    let retyped = pointer_handles(db).and_then(|handles| handles.headers.get(&name));
    retyped.or_else(|| pointee_ir::header(db, name).map(|header| &**header))
}

/// The definition with target types for its handles; `None` if the module has no pointers for any.
pub(crate) fn retype(ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
    let Handles { types, headers } = pointer_handles(ctx.db())?;
    let (name, mut definition) = (definition.name(), definition.clone());
    if let Some(header) = headers.get(&name) {
        *definition.header_mut() = header.clone();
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
    Some(definition)
}
