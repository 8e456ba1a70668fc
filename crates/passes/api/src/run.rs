//! The chain of queries that takes one item through the schedule.

use std::sync::Arc;

use pointee_ir::{Code, Db, Definition, Diagnostic, Header, Item, Loan, Place, Product};

use crate::erased::Kind;
use crate::plan::queries::{added_items, is_needed, rewrite};
use crate::schedule::{Schedule, Scheduled, Station};
use crate::{Context, View};

/// One pass over one item.
#[salsa::interned(debug, revisions = usize::MAX)]
pub struct Step<'db> {
    #[returns(copy)]
    pub item: Item,
    #[returns(copy)]
    pub position: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Addition {
    pub(crate) definition: Arc<Definition>,
    pub(crate) is_copy: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Outcome {
    /// `None` if the item has an error or was discarded.
    definition: Option<Product>,
    /// `None` if it was discarded.
    header: Option<Arc<Header>>,
    /// Those of this pass and of the earlier ones.
    diagnostics: Vec<Diagnostic>,
    /// Sorted by name.
    pub(crate) additions: Box<[Addition]>,
}

/// An item at some position of the schedule.
#[derive(Clone, Copy)]
pub(crate) enum State<'db> {
    Read(Item),
    Added(Option<&'db Arc<Definition>>),
    After(Step<'db>, &'db Outcome),
}

impl<'db> State<'db> {
    pub(crate) fn definition(self, db: &'db dyn Db) -> Option<&'db Arc<Definition>> {
        match self {
            Self::Read(item) => pointee_ir::definition(db, item),
            Self::Added(definition) => definition,
            Self::After(step, outcome) => Some(outcome.definition.as_ref()?.keep(|| remake(db, step))),
        }
    }

    /// The definition, for a reader that has no need of it afterwards.
    pub(crate) fn lend(self, db: &dyn Db, loan: Loan) -> Option<Arc<Definition>> {
        match self {
            Self::Read(item) => pointee_ir::lend_definition(db, item, loan),
            Self::Added(definition) => definition.cloned(),
            Self::After(step, outcome) => Some(outcome.definition.as_ref()?.lend(loan, || remake(db, step))),
        }
    }

    pub(crate) fn header(self, db: &'db dyn Db, item: Item) -> Option<&'db Arc<Header>> {
        match self {
            Self::After(_, outcome) => outcome.header.as_ref(),
            Self::Added(Some(definition)) => Some(&definition.header),
            Self::Read(_) if let Some(header) = pointee_ir::verified_header(db, item) => Some(header),
            Self::Read(_) | Self::Added(None) => pointee_ir::sound_header(db, item.name(db)),
        }
    }

    fn diagnostics(self) -> &'db [Diagnostic] {
        if let Self::After(_, outcome) = self { &outcome.diagnostics } else { &[] }
    }
}

/// The item as the pass at `position` receives it.
pub(crate) fn state(db: &dyn Db, item: Item, position: usize) -> State<'_> {
    let steps = Schedule::get(db).steps(db);
    let last = match position.checked_sub(1) {
        Some(last) if steps[last].pass.is_module_pass() => last_to_run(db, Station::at(db, position)),
        last => last,
    };
    let added_at = item.adding_step(db);
    if let Some(last) = last.filter(|&last| Some(last) > added_at) {
        let step = Step::new(db, item, last);
        return State::After(step, outcome(db, step));
    }
    match added_at {
        Some(_) => State::Added(addition(db, item).map(|addition| &addition.definition)),
        None => State::Read(item),
    }
}

/// The last position before a station whose pass runs in this module.
#[salsa::tracked(returns(copy))]
fn last_to_run(db: &dyn Db, station: Station) -> Option<usize> {
    let steps = Schedule::get(db).steps(db);
    (0..station.position(db)).rfind(|&at| !steps[at].pass.is_module_pass() || is_needed(db, Station::at(db, at)))
}

#[salsa::tracked]
pub(crate) fn outcome<'db>(db: &'db dyn Db, step: Step<'db>) -> Outcome {
    let (item, position) = (step.item(db), step.position(db));
    let before = state(db, item, position);
    let Some(mut definition) = before.lend(db, Loan::Take) else {
        let (header, diagnostics) = (before.header(db, item).cloned(), before.diagnostics().to_vec());
        return Outcome { header, diagnostics, ..Outcome::default() };
    };
    let schedule = Schedule::get(db);
    let scheduled = &schedule.steps(db)[position];
    // Only an edit asks for the count, and threads would take turns at it.
    if scheduled.keeps_results {
        schedule.index(db).count_work(definition.body.value_count());
    }
    let (name, received_header) = (definition.name(), definition.header.clone());
    let mut ctx = Context::new(View::before(db, position), name);
    // While this is held, a change makes a copy.
    let received = scheduled.check.is_some().then(|| definition.clone());
    run(step, scheduled, &mut ctx, &mut definition);
    let is_changed = received.is_none_or(|received| !Arc::ptr_eq(&received, &definition));

    let Context { mut diagnostics, mut additions, is_discarded, .. } = ctx;
    let may_add = scheduled.pass.as_module_pass().is_some_and(|pass| pass.has_additions());
    let misdeeds = [
        (definition.name() != name, "renamed this; it can add a copy and discard the original"),
        (!additions.is_empty() && !may_add, "added an item, which only a module pass with `adds_items` may"),
    ];
    for (_, misdeed) in misdeeds.into_iter().filter(|(is_done, _)| *is_done) {
        let message = format!("the pass `{}` {misdeed}", scheduled.pass.name);
        diagnostics.push(Diagnostic::new(&Code::INTERNAL, Place::Definition(name), message));
    }
    let is_sound = |diagnostics: &[Diagnostic]| !diagnostics.iter().any(Diagnostic::is_error);
    if let Some(check) = scheduled.check.as_ref().filter(|_| is_sound(&diagnostics)) {
        diagnostics.extend(if is_discarded { Vec::new() } else { check(&definition, is_changed) });
        let faults = additions.iter().flat_map(|addition| check(&addition.definition, true));
        diagnostics.extend(faults.map(|fault| Diagnostic { place: Place::Definition(name), ..fault }));
    }
    let is_sound = is_sound(&diagnostics);
    additions.retain(|_| is_sound);
    additions.sort_by_key(|addition| addition.definition.name());
    additions.dedup_by_key(|addition| addition.definition.name());
    Outcome {
        header: (!is_discarded).then(|| if is_sound { definition.header.clone() } else { received_header }),
        definition: (is_sound && !is_discarded).then(|| Product::new(definition, scheduled.keeps_results)),
        diagnostics: before.diagnostics().iter().cloned().chain(diagnostics).collect(),
        additions: additions.into(),
    }
}

fn run(step: Step<'_>, scheduled: &Scheduled, ctx: &mut Context<'_>, definition: &mut Arc<Definition>) {
    match &scheduled.pass.kind {
        Kind::Item(pass) => pass.edit(ctx, definition),
        Kind::Module(pass) => rewrite(ctx.db(), step, &**pass, ctx, definition),
    }
}

/// The definition of an outcome, after it was taken.
#[cold]
fn remake(db: &dyn Db, step: Step<'_>) -> Arc<Definition> {
    let position = step.position(db);
    let mut definition = state(db, step.item(db), position).definition(db).expect("the pass has run on this").clone();
    let mut ctx = Context::new(View::before(db, position), definition.name());
    run(step, &Schedule::get(db).steps(db)[position], &mut ctx, &mut definition);
    definition
}

/// The item whose rewrite added this one.
fn adder(db: &dyn Db, item: Item) -> Option<Step<'_>> {
    let position = item.adding_step(db)?;
    Some(Step::new(db, added_items(db, Station::at(db, position)).get(&item.name(db))?.adder, position))
}

#[salsa::tracked(returns(as_ref))]
fn addition(db: &dyn Db, item: Item) -> Option<Addition> {
    let additions = &outcome(db, adder(db, item)?).additions;
    let at = additions.binary_search_by_key(&item.name(db), |addition| addition.definition.name()).ok()?;
    Some(additions[at].clone())
}

/// The place in what was read that a place in an added item stands for, and any other place itself.
pub fn source_place(db: &dyn Db, mut place: Place) -> Place {
    while let Some(name) = place.definition().filter(|&name| pointee_ir::find_item(db, name).is_none())
        && let Some(item) = View::finished(db).item(name)
        && let Some((adder, addition)) = adder(db, item).zip(addition(db, item))
    {
        place = match place {
            Place::Value(_, value) if addition.is_copy => Place::Value(adder.item(db).name(db), value),
            _ => Place::Definition(adder.item(db).name(db)),
        };
    }
    place
}

/// The item that this is a copy of, in the end, and any other item itself.
pub fn original(db: &dyn Db, item: Item) -> Item {
    let copied =
        |&item: &Item| Some(adder(db, item).filter(|_| addition(db, item).is_some_and(|it| it.is_copy))?.item(db));
    std::iter::successors(Some(item), copied).last().unwrap_or(item)
}

/// The item as deduction leaves it.
pub fn typed(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    state(db, item, Schedule::get(db).deduction(db) + 1).definition(db)
}

/// The item after every pass.
pub fn finished(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    state(db, item, View::finished(db).position).definition(db)
}

/// Likewise, for the one step that follows the passes. It is freed with the result unless the schedule keeps it.
pub fn take_finished(db: &dyn Db, item: Item) -> Option<Arc<Definition>> {
    state(db, item, View::finished(db).position).lend(db, Loan::Take)
}

/// What the passes report about an item.
pub fn diagnostics(db: &dyn Db, item: Item) -> &[Diagnostic] {
    state(db, item, View::finished(db).position).diagnostics()
}
