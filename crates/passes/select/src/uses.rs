//! What the rest of the module does with its variables. Only a variable of a rare kind asks, so others pay nothing.

use std::iter::successors;

use pointee_ir::{Annotation, Body, Cast, Db, Op, Space, Symbol, Value};
use pointee_pass::{Share, View, shares};
use rustc_hash::FxHashMap;

/// How many steps of address arithmetic are followed. A longer chain counts as a read.
const MAX_STEPS: usize = 16;

/// The intrinsics that do not read the memory at this operand.
const NOT_READING: &[(&str, usize)] = &[
    ("llvm.memcpy.", 1),
    ("llvm.memmove.", 1),
    ("llvm.memset.", 1),
    ("llvm.invariant.start", 2),
    ("llvm.invariant.end", 3),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    OnlyWritten,
    MayBeRead,
}

/// Whether an atomic on 8 or 16 bits accesses the word around them.
#[salsa::tracked(returns(copy))]
pub(crate) fn has_widened_atomics(db: &dyn Db) -> bool {
    shares(View::finished(db)).any(|share| widens_atomics(db, share))
}

#[salsa::tracked(returns(copy))]
fn widens_atomics(db: &dyn Db, share: Share) -> bool {
    let mut definitions = share.items(db).iter().filter_map(|&item| pointee_pass::finished(db, item));
    definitions.any(|it| it.body.all_annotations().iter().any(|(_, it)| *it == Annotation::WidenedToWord))
}

/// The variables in local memory that the source uses. That is the module as it was read, where a fill is still a call.
#[salsa::tracked]
pub(crate) fn of_local_variables(db: &dyn Db) -> FxHashMap<Symbol, Use> {
    let mut uses = FxHashMap::default();
    for (&name, &found) in shares(View::before(db, 0)).flat_map(|share| local_variables_in(db, share)) {
        uses.entry(name).and_modify(|known| *known = found.max(*known)).or_insert(found);
    }
    uses
}

#[salsa::tracked]
fn local_variables_in(db: &dyn Db, share: Share) -> FxHashMap<Symbol, Use> {
    let mut uses = FxHashMap::default();
    let definitions = share.items(db).iter().filter_map(|&item| View::before(db, 0).definition_of(item));
    // Lists such as `llvm.used` are no part of the output.
    for body in definitions.filter(|it| !it.name().as_str().starts_with("llvm.")).map(|it| &it.body) {
        let operands =
            body.values().flat_map(|user| (0..).zip(body.operands(user)).map(move |(at, &it)| (it, Some((user, at)))));
        for (pointer, user) in operands.chain(body.initializer.map(|initializer| (initializer, None))) {
            let Some((name, steps)) = local_variable(body, pointer) else { continue };
            let found = match user {
                Some((user, 0)) if is_step(body, user) && steps + 1 < MAX_STEPS => continue,
                Some((user, at)) if !may_read(body, user, at) => Use::OnlyWritten,
                _ => Use::MayBeRead,
            };
            uses.entry(name).and_modify(|known| *known = found.max(*known)).or_insert(found);
        }
    }
    uses
}

fn is_step(body: &Body, value: Value) -> bool {
    matches!(body.op(value), Op::Gep(_) | Op::Cast(Cast::Bitcast | Cast::AddrSpace))
}

/// The variable that a pointer is made from, and in how many steps.
fn local_variable(body: &Body, pointer: Value) -> Option<(Symbol, usize)> {
    let chain = successors(Some(pointer), |&value| is_step(body, value).then(|| body.operands(value)[0]));
    let (steps, root) = chain.take(MAX_STEPS).enumerate().last()?;
    let Op::Global(name) = body.op(root) else { return None };
    (body.ty(root).space() == Some(Space::LOCAL)).then_some((name, steps))
}

fn may_read(body: &Body, user: Value, operand: usize) -> bool {
    match (body.op(user), body.callee(user)) {
        (Op::Store(_), _) => operand != 1,
        (_, Some(callee)) => !NOT_READING.iter().any(|&(name, at)| at == operand && callee.as_str().starts_with(name)),
        _ => true,
    }
}
