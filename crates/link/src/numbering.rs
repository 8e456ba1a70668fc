//! AdaptiveCpp's address spaces, in which 0 is generic and 4 is private. One module has one numbering, and shows it by
//! `A4` in its data layout or by an `alloca` in space 4. Linking must not mix two, nor drop the only sign.

use pointee_ir::reading::Dialect;
use pointee_ir::{Cast, Db, Diagnostic, Item, Module, Op, Place, Space, items, unverified};
use rustc_hash::FxHashSet;

use crate::codes::{CONFLICT, in_input};
use crate::linked::Linked;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Signs {
    has_stack_in_4: bool,
    /// Whether it casts from global or local memory to space 0, which OpenCL's numbering does not allow.
    takes_0_for_generic: bool,
}

#[salsa::tracked(returns(copy))]
fn signs(db: &dyn Db, item: Item) -> Signs {
    let mut signs = Signs::default();
    let Some(body) = unverified(db, item).map(|definition| &definition.body) else { return signs };
    for value in body.values() {
        match body.op(value) {
            Op::Alloca { .. } => signs.has_stack_in_4 |= body.ty(value).space() == Some(Space::GENERIC),
            Op::Cast(Cast::AddrSpace) if body.ty(value).space() == Some(Space::PRIVATE) => {
                let from = body.operands(value).first().and_then(|&operand| body.ty(operand).space());
                signs.takes_0_for_generic |= from != Some(Space::GENERIC);
            }
            _ => {}
        }
    }
    signs
}

/// An item to keep, because it alone shows how those that are kept number their spaces.
pub(crate) fn witness(db: &dyn Db, kept: &FxHashSet<Item>, all: &[Item]) -> Option<Item> {
    let any = |has: fn(Signs) -> bool| kept.iter().any(|&item| has(signs(db, item)));
    let is_stated = Dialect::of(Module::get(db).reader(db).settings(db)).alloca_space != Space::PRIVATE;
    if is_stated || !any(|it| it.takes_0_for_generic) || any(|it| it.has_stack_in_4) {
        return None;
    }
    all.iter().copied().filter(|&item| signs(db, item).has_stack_in_4).min_by_key(|item| item.order(db))
}

/// The error for inputs that number their spaces differently.
pub(crate) fn mixture(db: &dyn Db) -> Option<Diagnostic> {
    let linked = Linked::of(db)?;
    let unit_of = |item: Item| Some(linked.origin(item.name(db))?.unit);
    let stated = linked.units.iter().map(|unit| Dialect::of(unit.settings).alloca_space == Space::GENERIC);
    let mut places: Vec<_> = stated.enumerate().map(|(at, is)| is.then(|| in_input(at, Place::DataLayout))).collect();
    let find = |places: &mut [Option<Place>], items: &mut dyn Iterator<Item = Item>| {
        for (item, unit) in items.filter_map(|item| Some((item, unit_of(item)?))) {
            if places[unit].is_none() && signs(db, item).has_stack_in_4 {
                places[unit] = Some(Place::Definition(item.name(db)));
            }
        }
    };
    find(&mut places, &mut items(db).iter().copied());
    let (exchanged, sign) = places.iter().enumerate().find_map(|(unit, place)| Some((unit, place.clone()?)))?;
    find(&mut places, &mut Module::get(db).left_out(db).iter().copied());
    let usual = items(db).iter().filter_map(|&item| unit_of(item)).find(|&unit| places[unit].is_none())?;

    let [exchanged_name, usual_name] = [exchanged, usual].map(|unit| &linked.units[unit].input.name);
    let message = format!("{exchanged_name} has AdaptiveCpp's address spaces and {usual_name} has not");
    let help =
        "put `A4` into the data layout of each input that has them, or link what `--print-after renumber` prints";
    let error = Diagnostic::new(&CONFLICT, in_input(usual, Place::Module), message).with_help(help);
    Some(error.with_related(sign, "this puts the stack into address space 4"))
}
