//! The queries of a module pass: from each item's summary, by way of its groups, to its rewrite.

use std::collections::BTreeMap;
use std::sync::{Arc, RwLockReadGuard};

use pointee_ir::{Db, Definition, Item, Symbol};
use rustc_hash::FxHashMap;

use super::groups::{Member, Seat, Seats};
use super::index::{Added, Index, Phase, Progress};
use crate::erased::{AnyModulePass, AnyNotes, Erased};
use crate::run::Step;
use crate::schedule::{Schedule, Station};
use crate::{Context, Summary, View};

pub(super) fn module_pass(db: &dyn Db, position: usize) -> &dyn AnyModulePass {
    Schedule::get(db).steps(db)[position].pass.as_module_pass().expect("only a module pass has a plan")
}

/// The index, with a dependency on its signal.
fn index(db: &dyn Db, needed: Progress) -> RwLockReadGuard<'_, Index> {
    let schedule = Schedule::get(db);
    schedule.index_signal(db);
    let index = schedule.index(db).read();
    assert!(index.progress >= needed, "a plan was read before it was prepared");
    index
}

#[salsa::tracked(returns(copy))]
pub(crate) fn is_needed(db: &dyn Db, station: Station) -> bool {
    let position = station.position(db);
    index(db, (position, Phase::Groups)).passes[position].is_needed
}

#[salsa::tracked]
pub(crate) fn added_items(db: &dyn Db, station: Station) -> BTreeMap<Symbol, Added> {
    let position = station.position(db);
    index(db, (position + 1, Phase::Nothing)).passes[position].added.clone()
}

#[salsa::tracked]
fn seats<'db>(db: &'db dyn Db, step: Step<'db>) -> Seats {
    let (item, position) = (step.item(db), step.position(db));
    let index = index(db, (position, Phase::Groups));
    if index.restless.contains(&item) {
        db.report_untracked_read();
    }
    index.passes[position].groups.seats(item)
}

#[salsa::tracked(no_eq, returns(as_ref))]
fn summary<'db>(db: &'db dyn Db, step: Step<'db>) -> Option<Summary<Erased, AnyNotes>> {
    let view = View::before(db, step.position(db));
    Some(module_pass(db, view.position).any_summary(view, &*view.peek(step.item(db))?))
}

/// What other items can see, so most edits of a body stop here.
#[salsa::tracked(returns(deref))]
pub(super) fn fragments<'db>(db: &'db dyn Db, step: Step<'db>) -> Vec<Erased> {
    summary(db, step).map_or(Vec::new(), |summary| summary.fragments.clone())
}

/// A group of several fragments, by the first.
#[salsa::interned(revisions = usize::MAX)]
struct Group<'db> {
    #[returns(copy)]
    leader: Member,
    #[returns(copy)]
    position: usize,
}

impl<'db> Group<'db> {
    fn of(db: &'db dyn Db, step: Step<'db>, fragment: usize) -> Option<Self> {
        let leader = match seat(db, step, fragment)? {
            Seat::Leads(members) => members[0],
            Seat::Follows(leader) => *leader,
        };
        Some(Self::new(db, leader, step.position(db)))
    }

    fn members(self, db: &'db dyn Db) -> &'db [Member] {
        let (item, fragment) = self.leader(db);
        match seat(db, Step::new(db, item, self.position(db)), fragment) {
            Some(Seat::Leads(members)) => members,
            _ => &[],
        }
    }
}

fn seat<'db>(db: &'db dyn Db, step: Step<'db>, fragment: usize) -> Option<&'db Seat> {
    let seats = seats(db, step);
    Some(&seats[seats.binary_search_by_key(&fragment, |(at, _)| *at).ok()?].1)
}

#[salsa::tracked]
fn plan<'db>(db: &'db dyn Db, group: Group<'db>) -> FxHashMap<Member, Erased> {
    let (members, position) = (group.members(db), group.position(db));
    let named = |&(item, at): &Member| (item.name(db), &fragments(db, Step::new(db, item, position))[at]);
    let fragments: Vec<_> = members.iter().map(named).collect();
    members.iter().copied().zip(module_pass(db, position).any_plan(View::before(db, position), &fragments)).collect()
}

/// A new plan stops here for the items whose parts it kept. Most fragments are alone, and need no query of their own.
#[salsa::tracked(returns(deref))]
fn parts<'db>(db: &'db dyn Db, step: Step<'db>) -> Vec<Erased> {
    let (item, view) = (step.item(db), View::before(db, step.position(db)));
    let (name, pass) = (item.name(db), module_pass(db, view.position));
    let part = |(at, fragment)| match Group::of(db, step, at) {
        Some(group) => plan(db, group)[&(item, at)].clone(),
        None => pass.any_plan(view, &[(name, fragment)]).remove(0),
    };
    fragments(db, step).iter().enumerate().map(part).collect()
}

pub(crate) fn rewrite<'db>(
    db: &'db dyn Db,
    step: Step<'db>,
    pass: &dyn AnyModulePass,
    ctx: &mut Context<'_>,
    definition: &mut Arc<Definition>,
) {
    let Some(Summary { fragments, notes }) = summary(db, step) else { return };
    pass.any_edit(ctx, definition, notes, if fragments.is_empty() { &[] } else { parts(db, step) });
}

pub(crate) fn connected<'db>(db: &'db dyn Db, step: Step<'db>, fragment: usize) -> Vec<Symbol> {
    let members = Group::of(db, step, fragment).map_or(&[][..], |group| group.members(db));
    let mut items: Vec<Item> = members.iter().map(|&(item, _)| item).filter(|&item| item != step.item(db)).collect();
    items.dedup();
    items.into_iter().map(|item| item.name(db)).collect()
}
