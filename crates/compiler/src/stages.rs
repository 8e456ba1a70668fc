//! The order in which the work on items is done: in few waves for speed, or one stage at a time to measure it.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pointee_ir::{Chore, Db, Diagnostic, Item};
use pointee_pass::{Schedule, Share, View, shares};

use crate::database::Database;
use crate::overgrowth;
use crate::workers::Workers;

/// The wall time of one pass or stage over the whole module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    /// The name of the pass or stage.
    pub stage: &'static str,
    /// How long it took.
    pub time: Duration,
}

const TYPICAL_CHORE_BYTES: usize = 4 << 10;

type ShareQuery<'a> = &'a (dyn Fn(&dyn Db, Share) + Sync);

/// After an error no query may ask for a plan.
pub(crate) type Prepared<'db> = Result<(), &'db Diagnostic>;

#[derive(Clone, Copy)]
enum Unit<'a> {
    Share(Share),
    Chore(&'a Chore),
}

/// Makes the plans before a position, unless the module [grows too much](overgrowth) on the way. Each needs a wave of its
/// own, or the first thread to reach it would do all its work while the rest waited. The reader's chores, most of which
/// are metadata, go with the first.
pub(crate) fn prepare<'db>(db: &'db Database, workers: &Workers, position: usize) -> Prepared<'db> {
    let is_first = Cell::new(true);
    let spread = |shares: &[Share], query: ShareQuery<'_>| match is_first.replace(false) {
        true => wave(db, workers, shares.iter().copied(), &pointee_ir::chores(db), &|db, share| {
            query(db, share);
            overgrowth::wide_functions(db, share);
        }),
        false => wave(db, workers, shares.iter().copied(), &[], query),
    };
    if let Some(lowered) = overgrowth::lowered(db).filter(|&lowered| lowered <= position) {
        pointee_pass::prepare(View::before(db, lowered), &spread);
        overgrowth::check(db).as_ref()?;
    }
    pointee_pass::prepare(View::before(db, position), &spread);
    Ok(())
}

/// The position after every pass.
pub(crate) fn end(db: &dyn Db) -> usize {
    Schedule::get(db).steps(db).len()
}

fn wave(
    db: &Database,
    workers: &Workers,
    shares: impl Iterator<Item = Share>,
    chores: &[Chore],
    query: ShareQuery<'_>,
) {
    let item_size = |item: &Item| item.source(db).map_or(0, |source| source.size());
    let size = |unit| match unit {
        Unit::Share(share) => share.items(db).iter().map(item_size).sum(),
        Unit::Chore(_) => TYPICAL_CHORE_BYTES,
    };
    workers.for_each(db, shares.map(Unit::Share).chain(chores.iter().map(Unit::Chore)), size, |db, unit| match unit {
        Unit::Share(share) => query(db, share),
        Unit::Chore(chore) => chore(db),
    });
}

/// Runs a query for each share of the finished module.
pub(crate) fn for_each_share<'db>(db: &'db Database, workers: &Workers, query: ShareQuery<'_>) -> Prepared<'db> {
    prepare(db, workers, end(db))?;
    wave(db, workers, shares(View::finished(db)), &[], query);
    Ok(())
}

/// Does all the work on items that a build needs.
pub(crate) fn run<'db>(db: &'db Database, workers: &Workers) -> Prepared<'db> {
    for_each_share(db, workers, &|db, share| share.items(db).iter().for_each(|&item| finish(db, item)))
}

fn finish(db: &dyn Db, item: Item) {
    pointee_requirements::prepare(db, item);
    if pointee_ir::target(db).debug {
        // Emission has one thread, so the nodes are read here.
        let debug = pointee_ir::item_debug(db, item);
        debug.nodes.iter().chain(debug.locations.values()).for_each(|&id| _ = pointee_ir::debug_node(db, id));
    }
}

/// The stages end where the module is refused.
pub(crate) fn run_timed(db: &Database, workers: &Workers) -> Vec<Timing> {
    let steps = Schedule::get(db).steps(db);
    let timed = |stage, position, query: &(dyn Fn(&dyn Db, Item) + Sync)| {
        let (start, view) = (Instant::now(), View::before(db, position));
        let chores = if position == 0 { pointee_ir::chores(db) } else { Vec::new() };
        prepare(db, workers, position).ok()?;
        wave(db, workers, shares(view), &chores, &|db, share| share.items(db).iter().for_each(|&item| query(db, item)));
        Some(Timing { stage, time: start.elapsed() })
    };
    let names = ["parse"].into_iter().chain(steps.iter().map(|step| step.pass.name));
    let pass = |(position, name)| timed(name, position, &|db, item| _ = View::before(db, position).peek(item));
    let mut timings: Vec<_> = names.enumerate().map_while(pass).collect();
    timings.extend(timed("select", steps.len(), &|db, item| _ = pointee_select::code(db, item)));
    timings.extend(timed("requirements", steps.len(), &finish));
    timings
}
