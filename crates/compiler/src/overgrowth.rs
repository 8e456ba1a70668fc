//! Refuses early a module that lowering makes too large for SPIR-V.
//!
//! One multiplication of wide integers becomes thousands of instructions, so a small module can pass the bound of ids
//! many times over. Emission would say so only after all of it was made. The few functions that can grow so much are
//! therefore lowered first, in their order, and only until the bound is passed.

use pointee_ir::{Db, Diagnostic, Item, Node, Place, PointerWidth, Type};
use pointee_pass::{InPlacePass, Schedule, Share, View, shares};
use pointee_select::Limit;

/// No value of up to so many bytes has enough parts to matter.
const NARROW_BYTES: u64 = 64;

/// The position after legalisation; `None` if the pipeline lacks that.
pub(crate) fn lowered(db: &dyn Db) -> Option<usize> {
    let steps = Schedule::get(db).steps(db);
    Some(steps.iter().position(|step| step.pass.name == pointee_legalize::Legalize.name())? + 1)
}

/// The functions of a share that have a wide value when the first module pass receives them.
#[salsa::tracked(returns(deref))]
pub(crate) fn wide_functions(db: &dyn Db, share: Share) -> Vec<Item> {
    let view = View::before(db, Schedule::get(db).steps(db).iter().take_while(|it| !it.pass.is_module_pass()).count());
    let is_wide = |node: &Node| node.ty.size(PointerWidth::Bits64) > NARROW_BYTES;
    let has_wide_value =
        |&item: &Item| view.peek(item).is_some_and(|it| !it.body.layout.is_empty() && it.body.nodes().any(is_wide));
    share.items(db).iter().copied().filter(has_wide_value).collect()
}

#[salsa::tracked(returns(copy))]
fn lowered_results(db: &dyn Db, item: Item) -> usize {
    let Some(definition) = lowered(db).and_then(|position| View::before(db, position).peek(item)) else { return 0 };
    definition.body.instructions().filter(|&value| definition.body.ty(value) != Type::VOID).count()
}

/// The plans before [`lowered`] must be prepared.
#[salsa::tracked]
pub(crate) fn check(db: &dyn Db) -> Result<(), Diagnostic> {
    let mut items = Vec::from_iter(shares(View::before(db, 0)).flat_map(|share| wide_functions(db, share)).copied());
    items.sort_by_cached_key(|item| item.order(db));
    let mut results = 0;
    items.into_iter().try_for_each(|item| {
        results += lowered_results(db, item);
        let help = "wide integers, vectors and aggregates are split into parts; use a loop, or split the module";
        Limit::IDS.check(results).map_err(|refusal| refusal.at(Place::Definition(item.name(db))).with_help(help))
    })
}
