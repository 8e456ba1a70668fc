//! Whether a function traps by itself, and whom it calls.

use std::collections::BTreeSet;

use pointee_ir::{Annotation, Body, Definition, DefinitionKind, Header, Op, Symbol, Type, Value};
use pointee_pass::View;
use rustc_hash::FxHashSet;

use crate::abi::resolve::resolve;
use crate::intrinsics;

#[derive(PartialEq)]
pub struct Calls {
    pub(super) name: Symbol,
    pub(super) traps: bool,
    /// Whether code outside the module may call it.
    pub(super) is_visible: bool,
    /// The defined functions that it calls by name.
    pub(super) callees: BTreeSet<Symbol>,
    /// The types of its indirect calls.
    pub(super) indirect: Vec<Type>,
    /// The defined functions whose addresses it takes, with their types.
    pub(super) taken: Vec<(Symbol, Type)>,
}

impl Calls {
    pub(super) fn of(view: View<'_>, Definition { header, body }: &Definition) -> Self {
        let (mut callees, mut indirect, mut types) = (BTreeSet::new(), Vec::new(), FxHashSet::default());
        let mut pending = Vec::from_iter(body.initializer);
        for value in body.instructions() {
            match callee(view, body, value) {
                Some(callee) => callees.extend(callee.is_defined.then_some(callee.name)),
                None if is_indirect(body, value) => {
                    indirect.extend(Some(call_type(body, value)).filter(|&ty| types.insert(ty)));
                }
                None => {}
            }
            pending.extend(&body.operands(value)[usize::from(body.callee(value).is_some())..]);
        }
        let (mut taken, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(value) = pending.pop() {
            match body.op(value) {
                _ if !body.is_constant(value) || !seen.insert(value) => {}
                Op::Global(name) => {
                    taken.extend(function(view, name).filter(|it| it.is_defined).map(|it| (it.name, it.ty)));
                }
                _ => pending.extend(body.operands(value)),
            }
        }
        let is_visible = header.is_kernel || !header.linkage.is_local();
        Self { name: header.name, traps: traps(view, body), is_visible, callees, indirect, taken }
    }
}

/// A call that leaves the module and never returns, as of `abort`, counts too: a trap over there is a return.
pub(super) fn traps(view: View<'_>, body: &Body) -> bool {
    let is_import = |callee: &Header| !callee.is_defined && !intrinsics::is_intrinsic(callee.name);
    let leaves = |call| is_indirect(body, call) || callee(view, body, call).is_some_and(is_import);
    body.symbols().any(intrinsics::is_trap) || !crate::traps::following(body, leaves).is_empty()
}

pub(super) fn is_indirect(body: &Body, value: Value) -> bool {
    body.op(value) == Op::Call && body.callee(value).is_none()
}

pub(super) fn call_type(body: &Body, call: Value) -> Type {
    let stated =
        body.annotations(call).find_map(|it| if let Annotation::CalleeType(ty) = *it { Some(ty) } else { None });
    let arguments = || Vec::from_iter(body.operands(call)[1..].iter().map(|&argument| body.ty(argument)));
    stated.unwrap_or_else(|| Type::function(body.ty(call), &arguments()))
}

pub(super) fn callee<'db>(view: View<'db>, body: &Body, call: Value) -> Option<&'db Header> {
    function(view, body.callee(call)?)
}

/// The function of this name, or the one that an alias leads to.
fn function(view: View<'_>, name: Symbol) -> Option<&Header> {
    resolve(view, name).filter(|header| header.kind == DefinitionKind::Function)
}
