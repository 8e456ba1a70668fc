//! The requirements of some instructions of an item.

use pointee_ir::{Db, Item, Value};
use pointee_select::{Fragment, Id, Section, Shared};
use rustc_hash::FxHashSet;

use crate::needs::Needs;
use crate::{Requirements, item, types};

/// What the instructions require that were made for some parsed values, or for the header, with their operands' types.
pub fn of_origins(db: &dyn Db, item: Item, is_chosen: impl Fn(Option<Value>) -> bool) -> Option<Requirements> {
    let fragment = &pointee_select::code(db, item).as_ref()?.fragment;
    let made = fragment.code.instructions().zip(&fragment.origins).filter(|(_, each)| is_chosen(**each));
    let instructions: Vec<_> = made.map(|(instruction, _)| instruction).collect();
    let ids: FxHashSet<Id> =
        instructions.iter().flat_map(|each| (0..each.words.len()).filter_map(|at| each.id(at))).collect();
    let types: FxHashSet<_> = ids.iter().map(|id| fragment.types[id.index()]).collect();
    let mut used = fragment.clone();
    used.references.retain(|it| ids.contains(&it.id) || matches!(it.to, Shared::Type(ty) if types.contains(&ty)));

    let mut needs = Needs::default();
    for cause in item::of_instructions(&used, &instructions).0 {
        needs.add(cause.need, &|| (fragment.place(None), cause.subject.clone()));
    }
    used.code = Section::default();
    types::walk(db, [&used], &mut needs, &mut Vec::new());
    Some(Requirements::of_causes(pointee_ir::target(db), needs.0))
}

/// Whether SPIR-V has every type that a fragment uses.
pub fn can_declare_types(db: &dyn Db, fragment: &Fragment) -> bool {
    let mut errors = Vec::new();
    types::walk(db, [fragment], &mut Needs::default(), &mut errors);
    errors.is_empty()
}
