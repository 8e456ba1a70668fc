//! No function of SPIR-V unwinds, so in a module that throws nothing an `invoke` is a call, and its handler is dead.

use pointee_ir::{Block, Body, Builder, Foreign, Op, Symbol, Type, Value, Values};
use pointee_pass::View;
use rustc_hash::FxHashSet;

/// The functions of a language's runtime that start to unwind.
const THROWERS: [&str; 8] = [
    "__cxa_throw",
    "__cxa_rethrow",
    "_CxxThrowException",
    "_Unwind_RaiseException",
    "_Unwind_SjLj_RaiseException",
    "_Unwind_ForcedUnwind",
    "_Unwind_Resume_or_Rethrow",
    "_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE",
];

/// The `invoke` that ends a block.
fn invoke(body: &Body, block: Block) -> Option<Value> {
    body[block].instructions.last().copied().filter(|&last| matches!(body.op(last), Op::Foreign(Foreign::Invoke)))
}

/// Whether the body has an `invoke`, and the module imports nothing that would lead to its handler.
pub(crate) fn has_dead_handlers(view: View<'_>, body: &Body) -> bool {
    let is_imported = |name: &&str| view.header(Symbol::new(name)).is_some_and(|header| !header.is_defined);
    body.layout.iter().any(|&block| invoke(body, block).is_some()) && !THROWERS.iter().any(is_imported)
}

/// Makes each `invoke` a call and a branch. The handlers are left for the caller to drop.
pub(crate) fn call_plainly(body: &mut Body) {
    let mut lost_edges = FxHashSet::default();
    for block in body.layout.clone() {
        let Some(call) = invoke(body, block) else { continue };
        let operands = Values::from_slice(body.operands(call));
        let Some((operands, &[next, handler])) = operands.split_last_chunk().filter(|(_, it)| it[0] != it[1]) else {
            continue;
        };
        body[call].op = Op::Call;
        body.set_operands(call, operands);
        let origin = body[call].origin;
        Builder::new(body, block, origin).push(Op::Branch, Type::VOID, &[next]);
        lost_edges.insert((body[block].label, handler));
    }
    for block in body.layout.clone() {
        for phi in body.phis(block).to_vec() {
            let edges = body.operands(phi).chunks_exact(2);
            let kept = edges.filter(|edge| !lost_edges.contains(&(edge[1], body[block].label)));
            let operands: Values = kept.flatten().copied().collect();
            body.set_operands(phi, &operands);
        }
    }
}
