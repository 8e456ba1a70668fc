//! Keeping the index current, and telling salsa when that changes what a query has read.
//!
//! Only a setter can give the signal. So after a keystroke the setter refreshes the index at once, which visits little,
//! and gives the signal only if it must. After any other change it gives the signal, and leaves the rest to [`prepare`].

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use pointee_ir::{Db, Editing, Item, Module, Symbol};
use salsa::{Durability, Setter};
use smallvec::SmallVec;

use super::groups::ItemLinks;
use super::index::{Added, Phase, ShareLinks};
use super::queries::{fragments, module_pass};
use crate::erased::AnyModulePass;
use crate::run::{Step, outcome};
use crate::schedule::Schedule;
use crate::{Share, View, shares};

/// The values that passes may be given while a setter waits. More is work for threads, which an edit can cancel.
const MAX_WORK_IN_SETTER: usize = 100_000;

/// Runs a query for each share, on as many threads as it likes. It only fills caches, so it may also do nothing.
pub type Spread<'a> = &'a dyn Fn(&[Share], &(dyn Fn(&dyn Db, Share) + Sync));

/// Makes a change to the inputs. Every change must go through here.
pub fn change(db: &mut dyn Db, change: impl FnOnce(&mut dyn Db)) {
    // After this no snapshot is left that could use the index.
    db.trigger_cancellation();
    let durable_revision = |db: &dyn Db| db.zalsa().last_changed_revision(Durability::HIGH);
    let (schedule, before) = (Schedule::get(db), durable_revision(db));
    change(db);
    let is_typed = {
        let is_live = Module::get(db).editing(db) == Editing::Live;
        let mut index = schedule.index(db).write();
        index.is_typed = is_live && index.is_complete();
        index.progress = Default::default();
        index.is_typed
    };
    // A pass that panics here does so again for whoever asks, and that is where callers expect it.
    let is_quiet = |db: &dyn Db| catch_unwind(AssertUnwindSafe(|| follow_quietly(db))).unwrap_or(false);
    if !(is_typed && durable_revision(db) == before && is_quiet(db)) {
        schedule.set_index_signal(db).to(());
    }
}

/// Refreshes the index for as long as that is little work and needs no signal, and says whether it got to the end.
fn follow_quietly(db: &dyn Db) -> bool {
    let index = Schedule::get(db).index(db);
    let limit = index.work() + MAX_WORK_IN_SETTER;
    let refresher = Refresher { db, spread: &|_, _| {}, goes_on: &|is_quiet| is_quiet && index.work() <= limit };
    refresher.refresh(View::finished(db).position).is_some()
}

/// Makes the plans of the passes before a view. Call it after a change, before the view or any query on it is used.
pub fn prepare(view: View<'_>, spread: Spread<'_>) {
    Refresher { db: view.db, spread, goes_on: &|_| true }.refresh(view.position);
}

struct Refresher<'a> {
    db: &'a dyn Db,
    spread: Spread<'a>,
    /// It is asked after each piece of work, and told whether queries can see that without the signal.
    goes_on: &'a dyn Fn(bool) -> bool,
}

impl<'a> Refresher<'a> {
    fn refresh(&self, end: usize) -> Option<()> {
        let schedule = Schedule::get(self.db);
        let index = schedule.index(self.db);
        let start = index.read().progress.0;
        if start >= end {
            return Some(());
        }
        // It always asks from the first pass on, so that no answer depends on where an earlier call has ended.
        let mut witnesses = VecDeque::new();
        for (position, scheduled) in schedule.steps(self.db).iter().enumerate().take(end) {
            if let Some(pass) = scheduled.pass.as_module_pass() {
                let is_needed = self.is_needed(position, &mut witnesses)?;
                if position >= start {
                    self.refresh_groups(position, is_needed)?;
                    if pass.has_additions() {
                        self.refresh_additions(position, is_needed)?;
                    }
                }
            }
            let mut index = index.write();
            index.progress = index.progress.max((position + 1, Phase::Nothing));
        }
        Some(())
    }

    /// `witnesses` has, for this module pass and the next ones, a share that needed it at an earlier position, if any did.
    fn is_needed(&self, position: usize, witnesses: &mut VecDeque<Option<Share>>) -> Option<bool> {
        let is_needed = match witnesses.pop_front() {
            Some(None) => false,
            Some(Some(share)) if share_needs(self.db, ShareStep::new(self.db, share, position))[0] => true,
            _ => {
                let shares = self.of_shares(position, share_needs)?;
                let witness = |at| shares.iter().find(|(_, needs)| needs[at]).map(|&(share, _)| share);
                *witnesses = (0..run_from(self.db, position).count()).map(witness).collect();
                witnesses.pop_front().flatten().is_some()
            }
        };
        // What was found for the passes after a needed one holds only for its input.
        witnesses.retain(|_| !is_needed);
        Some(is_needed)
    }

    fn refresh_groups(&self, position: usize, is_needed: bool) -> Option<()> {
        let links = if is_needed { self.of_shares(position, share_links)? } else { Vec::new() };
        let mut index = Schedule::get(self.db).index(self.db).write();
        let is_quiet = index.set_links(position, links.into_iter().map(|(share, it)| (share, it.clone())).collect());
        let was_needed = std::mem::replace(&mut index.passes[position].is_needed, is_needed);
        index.progress = index.progress.max((position, Phase::Groups));
        (self.goes_on)(is_quiet && was_needed == is_needed).then_some(())
    }

    fn refresh_additions(&self, position: usize, is_needed: bool) -> Option<()> {
        let db = self.db;
        let shares = if is_needed { self.of_shares(position, share_additions)? } else { Vec::new() };
        let mut offers: Vec<_> = shares.into_iter().flat_map(|(_, offers)| offers).copied().collect();
        // Of several offers for one name the map keeps the last.
        offers.sort_by_cached_key(|&(_, adder)| std::cmp::Reverse(adder.name(db)));
        let added =
            offers.into_iter().map(|(name, adder)| (name, Added { item: Item::added(db, name, position), adder }));
        let added: BTreeMap<_, _> = added.collect();
        let mut index = Schedule::get(db).index(db).write();
        let is_quiet = index.passes[position].added == added;
        index.passes[position].added = added;
        (self.goes_on)(is_quiet).then_some(())
    }

    fn of_shares<T>(
        &self,
        position: usize,
        query: for<'db> fn(&'db dyn Db, ShareStep<'db>) -> &'db T,
    ) -> Option<Vec<(Share, &'a T)>> {
        let db = self.db;
        let shares: Vec<_> = shares(View::before(db, position)).collect();
        // What an earlier call has got past is cached.
        if Schedule::get(db).index(db).read().progress.0 <= position {
            (self.spread)(&shares, &|db, share| _ = query(db, ShareStep::new(db, share, position)));
        }
        let answer = |share| (self.goes_on)(true).then(|| (share, query(db, ShareStep::new(db, share, position))));
        shares.into_iter().map(answer).collect()
    }
}

/// One module pass over one share.
#[salsa::interned(revisions = usize::MAX)]
struct ShareStep<'db> {
    #[returns(copy)]
    share: Share,
    #[returns(copy)]
    position: usize,
}

impl<'db> ShareStep<'db> {
    fn steps(self, db: &'db dyn Db) -> impl Iterator<Item = Step<'db>> {
        self.share(db).items(db).iter().map(move |&item| Step::new(db, item, self.position(db)))
    }
}

/// The module passes that one wave asks whether they are needed, since most are not, and each wave reads every item anew.
/// They are those from a position up to the end of its stage, or up to an item pass that may give one a reason to run.
fn run_from(db: &dyn Db, position: usize) -> impl Iterator<Item = &dyn AnyModulePass> {
    let steps = &Schedule::get(db).steps(db)[position..];
    let adjacent = steps.iter().take_while(|step| step.pass.is_module_pass()).count();
    let built_in = steps.iter().take_while(|step| step.is_built_in).count();
    let run = steps[..adjacent.max(built_in)].iter().take_while(|step| step.pass.stage == steps[0].pass.stage);
    run.filter_map(|step| step.pass.as_module_pass())
}

#[salsa::tracked]
fn share_needs<'db>(db: &'db dyn Db, step: ShareStep<'db>) -> Vec<bool> {
    let view = View::before(db, step.position(db));
    let passes: SmallVec<[_; 16]> = run_from(db, view.position).collect();
    let mut needs = vec![false; passes.len()];
    for &item in step.share(db).items(db) {
        let Some(definition) = view.peek(item) else { continue };
        for (pass, is_needed) in passes.iter().zip(&mut needs) {
            *is_needed = *is_needed || pass.needs(view, &definition);
        }
        if needs[0] {
            break;
        }
    }
    needs
}

#[salsa::tracked]
fn share_links<'db>(db: &'db dyn Db, step: ShareStep<'db>) -> ShareLinks {
    let pass = module_pass(db, step.position(db));
    let links = |step: Step<'db>| {
        let fragments: Vec<_> = fragments(db, step).iter().map(|fragment| pass.any_links(fragment)).collect();
        let item = step.item(db);
        (!fragments.is_empty()).then(|| (item, Arc::new(ItemLinks { name: item.name(db), fragments })))
    };
    Arc::new(step.steps(db).filter_map(links).collect())
}

/// The new names that the items of a share add, each with its item.
#[salsa::tracked]
fn share_additions<'db>(db: &'db dyn Db, step: ShareStep<'db>) -> Vec<(Symbol, Item)> {
    let view = View::before(db, step.position(db));
    let of_item =
        |step: Step<'db>| outcome(db, step).additions.iter().map(move |it| (it.definition.name(), step.item(db)));
    step.steps(db).flat_map(of_item).filter(|&(name, _)| view.item(name).is_none()).collect()
}
