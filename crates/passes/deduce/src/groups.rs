//! Joining the fragments of all items by their keys, and solving each group on its own.

use std::ops::Range;
use std::sync::Arc;

use pointee_ir::{Db, Item, Type};
use rustc_hash::FxHashMap;

use crate::graph::{Joined, Key, Sets};
use crate::summary::{Fragment, summary};

/// Fragments that keys connect.
#[salsa::tracked(debug)]
pub(crate) struct Group<'db> {
    /// Its first key, which identifies it from one revision to the next.
    #[returns(copy)]
    pub key: Key,
    /// In the order of their items' names, so that moving a function changes nothing.
    #[tracked]
    #[returns(deref)]
    pub fragments: Vec<Arc<Fragment>>,
}

#[derive(Debug, PartialEq, Eq, salsa::SalsaValue)]
pub(crate) struct Groups<'db> {
    /// For each fragment of the module, its group and its position there.
    places: Vec<(Group<'db>, usize)>,
    /// Where the fragments of each item are in `places`.
    spans: Spans,
}

impl<'db> Groups<'db> {
    pub fn places_of(&self, item: Item) -> &[(Group<'db>, usize)] {
        self.spans.get(&item).map_or(&[], |span| &self.places[span.clone()])
    }

    /// The items with a fragment in a group that `is_wanted`, in no order.
    pub fn members(&self, is_wanted: impl Fn(Group<'db>) -> bool) -> impl Iterator<Item = Item> {
        let has_one = move |span: &Range<usize>| self.places[span.clone()].iter().any(|&(group, _)| is_wanted(group));
        self.spans.iter().filter(move |(_, span)| has_one(span)).map(|(&item, _)| item)
    }
}

type Spans = FxHashMap<Item, Range<usize>>;

#[salsa::tracked]
pub(crate) fn pointer_groups<'db>(db: &'db dyn Db) -> Groups<'db> {
    let mut fragments: Vec<&Arc<Fragment>> = Vec::new();
    let mut spans = Spans::default();
    for (item, summary) in crate::held::summaries(db) {
        spans.insert(item, fragments.len()..fragments.len() + summary.len());
        fragments.extend(summary);
    }

    let mut sets = Sets::new(fragments.len());
    let mut first_with = FxHashMap::default();
    for (at, fragment) in (0..).zip(&fragments) {
        for &key in fragment.keys.iter().flatten() {
            sets.join(at, *first_with.entry(key).or_insert(at));
        }
    }
    let mut places = vec![None; fragments.len()];
    for members in sets.members().lists() {
        let Some(&key) = members.first().and_then(|&at| fragments[at].keys.iter().flatten().next()) else { continue };
        let group = Group::new(db, key, members.iter().map(|&at| fragments[at].clone()).collect());
        members.iter().enumerate().for_each(|(position, &at)| places[at] = Some((group, position)));
    }
    Groups { places: places.into_iter().flatten().collect(), spans }
}

/// The type of each node of each fragment.
#[salsa::tracked(returns(deref))]
fn solution<'db>(db: &'db dyn Db, group: Group<'db>) -> Vec<Vec<Type>> {
    let mut joined = Joined::default();
    let add = |fragment: &Arc<Fragment>| joined.add(&fragment.keys, fragment.constraints.iter().copied());
    let numbers: Vec<_> = group.fragments(db).iter().map(add).collect();
    let types = crate::solve::solve(joined.node_count, &joined.constraints, pointee_ir::pointer_width(db));
    numbers.iter().map(|nodes| nodes.iter().map(|&node| types[node as usize]).collect()).collect()
}

/// The solution of each fragment in an item's summary.
#[salsa::tracked(returns(deref))]
pub(crate) fn shared_facts(db: &dyn Db, item: Item) -> Vec<Vec<Type>> {
    if summary(db, item).is_empty() {
        return Vec::new();
    }
    let places = pointer_groups(db).places_of(item);
    places.iter().map(|&(group, position)| solution(db, group)[position].clone()).collect()
}
