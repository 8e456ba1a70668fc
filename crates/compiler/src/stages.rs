//! The order in which the work on items is done: in two waves for speed, or one stage at a time to measure it.

use std::time::{Duration, Instant};

use pointee_ir::{Item, Module, Section};
use pointee_pass::{Pipeline, Stage, Step};

use crate::database::Database;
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

const TYPICAL_SECTION_BYTES: usize = 4 << 10;

#[derive(Clone, Copy)]
enum Part {
    Item(Item),
    Section(Section),
}

/// The solve needs every summary. In a single wave the first thread to reach it would make them all while the rest waited.
pub(crate) fn run(db: &Database, workers: Workers) {
    for_each_part(db, workers, |db, item| pointee_deduce::prepare(db, item));
    workers.for_each_item(db, finish);
}

/// Runs a query for every item, and meanwhile checks the rest of the text, most of which is metadata.
fn for_each_part(db: &Database, workers: Workers, query: impl Fn(&Database, Item) + Sync) {
    let items = Module::get(db).items(db).iter().copied().map(Part::Item);
    let parts = items.chain(pointee_ir::sections(db).into_iter().map(Part::Section));
    let size = |part| match part {
        Part::Item(item) => item.text(db).len(),
        Part::Section(_) => TYPICAL_SECTION_BYTES,
    };
    workers.for_each(db, parts, size, |db, part| match part {
        Part::Item(item) => query(db, item),
        Part::Section(section) => pointee_ir::check_section(db, section),
    });
}

fn finish(db: &Database, item: Item) {
    pointee_requirements::of_item(db, item);
    if pointee_ir::target(db).debug {
        // Emission has one thread, so the nodes are read here.
        let debug = pointee_ir::item_debug(db, item);
        debug.nodes.iter().chain(debug.locations.values()).for_each(|&id| _ = pointee_ir::debug_node(db, id));
    }
}

pub(crate) fn run_timed(db: &Database, workers: Workers) -> Vec<Timing> {
    let wave = |stage, query: &(dyn Fn(&Database, Item) + Sync)| timed(stage, || workers.for_each_item(db, query));
    let passes = |stage| {
        Pipeline::get(db).passes(db, stage).iter().enumerate().map(move |(index, pass)| {
            wave(pass.name(), &|db, item| _ = pointee_pass::step_outcome(db, Step::new(db, item, stage, index)))
        })
    };
    let mut timings =
        vec![timed("parse", || for_each_part(db, workers, |db, item| _ = pointee_ir::definition(db, item)))];
    timings.extend(passes(Stage::Untyped));
    timings.push(wave("summarize", &|db, item| pointee_deduce::prepare(db, item)));
    timings.push(wave("deduce", &|db, item| _ = pointee_deduce::typed(db, item)));
    timings.extend(passes(Stage::Typed));
    timings.push(wave("select", &|db, item| _ = pointee_select::code(db, item)));
    timings.push(wave("requirements", &finish));
    timings
}

fn timed(stage: &'static str, work: impl FnOnce()) -> Timing {
    let start = Instant::now();
    work();
    Timing { stage, time: start.elapsed() }
}
