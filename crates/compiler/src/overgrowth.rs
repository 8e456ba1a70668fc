//! Refuses early a module that lowering makes too large for SPIR-V.
//!
//! One multiplication of wide integers becomes thousands of instructions, so a small module can pass the bound of ids
//! many times over. Emission would say so only after all of it was made. The few functions that can grow so much are
//! therefore lowered first, in their order, and only until the bound is passed.

use pointee_ir::{Code, Db, Diagnostic, Item, Loan, Place, PointerWidth, Type};
use pointee_pass::{InPlacePass, Schedule, Share, View, shares};
use pointee_select::Limit;

/// No value of up to so many bytes has enough parts to matter.
const NARROW_BYTES: u64 = 64;

/// The module as legalisation leaves it; `None` if the pipeline lacks that.
pub(crate) fn lowered(db: &dyn Db) -> Option<View<'_>> {
    let steps = Schedule::get(db).steps(db);
    let position = steps.iter().position(|step| step.pass.name == pointee_legalize::Legalize.name())?;
    Some(View::before(db, position + 1))
}

/// The functions of a share that were read with a wide value.
#[salsa::tracked(returns(deref))]
pub(crate) fn wide_functions(db: &dyn Db, share: Share) -> Vec<Item> {
    let is_wide = |ty: Type| ty.layout(PointerWidth::Bits64).size > NARROW_BYTES;
    let has_wide_value = |&item: &Item| {
        let definition = pointee_ir::lend_definition(db, item, Loan::Peek);
        definition.is_some_and(|it| !it.body.layout.is_empty() && it.body.nodes().any(|node| is_wide(node.ty)))
    };
    share.items(db).iter().copied().filter(has_wide_value).collect()
}

#[salsa::tracked(returns(copy))]
fn lowered_results(db: &dyn Db, item: Item) -> usize {
    let Some(definition) = lowered(db).and_then(|view| view.definition_of(item)) else { return 0 };
    definition.body.instructions().filter(|&value| definition.body.ty(value) != Type::VOID).count()
}

/// The plans before [`lowered`] must be prepared.
pub(crate) fn error(db: &dyn Db) -> Option<Diagnostic> {
    let mut items = Vec::from_iter(shares(View::before(db, 0)).flat_map(|share| wide_functions(db, share)).copied());
    items.sort_by_cached_key(|item| item.order(db));
    let (mut results, most) = (0, Limit::IDS.max);
    let last = items.into_iter().find(|&item| {
        results += lowered_results(db, item);
        results > most
    })?;
    let message = format!("the functions up to this one need {results} ids, and SPIR-V allows {most}");
    let error = Diagnostic::new(&Code::LIMIT, Place::Definition(last.name(db)), message);
    Some(error.with_help("wide integers, vectors and aggregates are split into parts; use a loop, or split the module"))
}
