//! The slot of the pipeline that says what a program requires.

use std::sync::Arc;

use pointee_ir::{Db, Item, Value};
use pointee_select::Program;
use salsa::Durability;

use crate::needs::Needs;
use crate::{Requirements, checks, module, of_item, part, types};

/// Decides the version, capabilities and extensions that a module declares, and reports what its target lacks.
///
/// It is also asked about parts of a module: for one kernel's requirements, and for diagnostics after an edit. So an
/// error must be at an item, and show in each part that holds that item and no earlier one with the same error.
pub trait RequirementCollector: Send + Sync + 'static {
    /// The name in the pipeline.
    fn name(&self) -> &'static str {
        "requirements"
    }

    /// Work on one item that threads may do before [`collect`](Self::collect).
    fn prepare(&self, _db: &dyn Db, _item: Item) {}

    /// It must be pure. [`Requirements::of_every_module`] and [`Declared`] are places to start from.
    fn collect(&self, db: &dyn Db, program: &Program<'_>) -> Requirements;

    /// What the instructions require that were made for a parsed value, or for the header. Hovers show it.
    fn of_origin(&self, _db: &dyn Db, _item: Item, _origin: Option<Value>) -> Option<Requirements> {
        None
    }
}

/// The default: exactly what the grammar and the specification ask for the emitted words.
pub struct Declared;

impl RequirementCollector for Declared {
    fn prepare(&self, db: &dyn Db, item: Item) {
        of_item(db, item);
    }

    fn collect(&self, db: &dyn Db, program: &Program<'_>) -> Requirements {
        module::collect(db, program)
    }

    fn of_origin(&self, db: &dyn Db, item: Item, origin: Option<Value>) -> Option<Requirements> {
        part::of_origins(db, item, |each| each == origin)
    }
}

/// What is left when the collection of requirements is removed.
pub struct Undeclared;

impl RequirementCollector for Undeclared {
    fn collect(&self, _: &dyn Db, _: &Program<'_>) -> Requirements {
        Requirements::of_every_module()
    }
}

#[salsa::input(singleton)]
struct Slot {
    collector: Arc<dyn RequirementCollector>,
}

/// Call it once for each database.
pub fn install(db: &mut dyn Db, collector: Arc<dyn RequirementCollector>) {
    let _ = Slot::builder(collector).durability(Durability::NEVER_CHANGE).new(db);
    types::install(db);
}

fn collector(db: &dyn Db) -> &dyn RequirementCollector {
    &**Slot::get(db).collector(db)
}

/// Runs every stage that works on one item, so a caller can warm the items in parallel.
pub fn prepare(db: &dyn Db, item: Item) {
    pointee_select::code(db, item);
    collector(db).prepare(db, item);
}

/// The requirements of everything that the module emits.
pub fn of_module(db: &dyn Db) -> Requirements {
    of_program(db, &Program::new(db))
}

/// The requirements of a program or a part, with the errors of selection.
pub fn of_program(db: &dyn Db, program: &Program<'_>) -> Requirements {
    // IR for another machine would only add errors that follow from this one.
    if let Some(error) = checks::foreign_triple(db) {
        return Requirements { diagnostics: vec![error], ..Requirements::of_every_module() };
    }
    let mut requirements = collector(db).collect(db, program);
    requirements.diagnostics.extend_from_slice(&program.diagnostics);
    // Emission relies on this, whoever collected the rest.
    if !requirements.has_checked_types {
        let fragments = program.units.iter().map(|unit| unit.fragment);
        types::walk(db, fragments, &mut Needs::default(), &mut requirements.diagnostics);
    }
    requirements
}

/// What the instructions require that were made for a parsed value, or for the header, with their operands' types.
pub fn of_origin(db: &dyn Db, item: Item, origin: Option<Value>) -> Option<Requirements> {
    collector(db).of_origin(db, item, origin)
}
