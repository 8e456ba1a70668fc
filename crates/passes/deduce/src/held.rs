//! Holding the summaries in an input, so that an edit need not visit every item.
//!
//! To learn that the groups stand, salsa checks each item's summary back to its text. That is quick for one item, but an
//! editor pays it for the whole module on each key. While summaries are held the groups depend on them alone, and whoever
//! edits the text must [`refresh`](refresh_summary) those that may have changed, or [release](release_summaries) them.

use std::sync::Arc;

use pointee_ir::{Db, Item, Module};
use salsa::Setter;

use crate::groups::pointer_groups;
use crate::summary::{Fragment, summary};

type Summaries = Vec<(Item, Vec<Arc<Fragment>>)>;

#[salsa::input(singleton)]
struct Held {
    #[returns(as_ref)]
    summaries: Option<Summaries>,
}

/// Call it once for each database.
pub fn initialize(db: &mut dyn Db) {
    Held::new(db, None);
}

/// The summary of each item, in the order of their names.
pub(crate) fn summaries(db: &dyn Db) -> Vec<(Item, &[Arc<Fragment>])> {
    if let Some(held) = Held::get(db).summaries(db) {
        return held.iter().map(|(item, summary)| (*item, &summary[..])).collect();
    }
    let mut items: Vec<_> = Module::get(db).items(db).iter().map(|&item| (item.name(db), item)).collect();
    items.sort_by_key(|&(name, _)| name);
    items.into_iter().map(|(_, item)| (item, summary(db, item))).collect()
}

/// Holds the present summaries, unless some are held.
pub fn hold_summaries(db: &mut dyn Db) {
    let held = Held::get(db);
    if held.summaries(db).is_none() {
        let all = summaries(db).into_iter().map(|(item, summary)| (item, summary.to_vec())).collect();
        held.set_summaries(db).to(Some(all));
    }
}

/// Lets the groups follow the text again.
pub fn release_summaries(db: &mut dyn Db) {
    let held = Held::get(db);
    if held.summaries(db).is_some() {
        held.set_summaries(db).to(None);
    }
}

/// Brings one held summary up to date, and gives the items whose types that may change.
pub fn refresh_summary(db: &mut dyn Db, item: Item) -> Vec<Item> {
    let held = Held::get(db);
    let fresh = summary(db, item).to_vec();
    let is_stale = |(other, summary): &(Item, Vec<_>)| *other == item && *summary != fresh;
    let Some(at) = held.summaries(db).and_then(|all| all.iter().position(is_stale)) else { return Vec::new() };

    let mut affected = connected(db, item);
    let mut all = held.set_summaries(db).to(None);
    all.iter_mut().for_each(|all| all[at].1.clone_from(&fresh));
    held.set_summaries(db).to(all);
    affected.extend(connected(db, item));
    affected
}

fn connected(db: &dyn Db, item: Item) -> Vec<Item> {
    let groups = pointer_groups(db);
    let own: rustc_hash::FxHashSet<_> = groups.places_of(item).iter().map(|&(group, _)| group).collect();
    groups.members(|group| own.contains(&group)).collect()
}
