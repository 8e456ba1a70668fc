//! The list of passes, and the chain of queries that runs it.

use std::sync::Arc;

use pointee_ir::{Db, Definition, Diagnostic, Item};

use crate::{Context, Pass, Stage};

/// The query between the two stages. It is a function, because the crate that has it is built on this one.
pub type Deduction = for<'db> fn(&'db dyn Db, Item) -> &'db Outcome;

/// The passes of a database, in their order within each stage.
#[salsa::input(singleton)]
pub struct Pipeline {
    #[returns(deref)]
    pub untyped: Vec<Arc<dyn Pass>>,
    #[returns(copy)]
    pub deduction: Deduction,
    #[returns(deref)]
    pub typed: Vec<Arc<dyn Pass>>,
}

impl Pipeline {
    pub fn passes(self, db: &dyn Db, stage: Stage) -> &[Arc<dyn Pass>] {
        match stage {
            Stage::Untyped => self.untyped(db),
            Stage::Typed => self.typed(db),
        }
    }
}

/// The result of one pass over one item.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// `None` if the item has an error or was discarded.
    pub definition: Option<Arc<Definition>>,
    /// Those of this pass alone.
    pub diagnostics: Vec<Diagnostic>,
}

/// One pass over one item.
#[salsa::interned(debug, revisions = usize::MAX)]
pub struct Step<'db> {
    #[returns(copy)]
    pub item: Item,
    #[returns(copy)]
    pub stage: Stage,
    #[returns(copy)]
    pub index: usize,
}

#[salsa::tracked]
pub fn step_outcome<'db>(db: &'db dyn Db, step: Step<'db>) -> Outcome {
    let Some(input) = after(db, step.item(db), step.stage(db), step.index(db)) else { return Outcome::default() };
    let pass = &Pipeline::get(db).passes(db, step.stage(db))[step.index(db)];
    let mut ctx = Context::new(db, input.name());
    let output = pass.run(&mut ctx, input);
    let survives = !ctx.is_discarded && !ctx.diagnostics.iter().any(Diagnostic::is_error);
    let definition = survives.then(|| match output {
        Some(mut output) => {
            output.body.shrink();
            Arc::new(output)
        }
        None => input.clone(),
    });
    Outcome { definition, diagnostics: ctx.diagnostics }
}

/// The item after the first `count` passes of a stage.
fn after(db: &dyn Db, item: Item, stage: Stage, count: usize) -> Option<&Arc<Definition>> {
    match (count.checked_sub(1), stage) {
        (Some(index), _) => step_outcome(db, Step::new(db, item, stage, index)).definition.as_ref(),
        (None, Stage::Untyped) => pointee_ir::definition(db, item),
        (None, Stage::Typed) => Pipeline::get(db).deduction(db)(db, item).definition.as_ref(),
    }
}

/// The item as deduction gets it.
pub fn untyped(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    after(db, item, Stage::Untyped, Pipeline::get(db).untyped(db).len())
}

/// The item after every pass.
pub fn finished(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    after(db, item, Stage::Typed, Pipeline::get(db).typed(db).len())
}

/// What the passes and deduction report about an item.
#[salsa::tracked(returns(deref))]
pub fn diagnostics(db: &dyn Db, item: Item) -> Vec<Diagnostic> {
    let pipeline = Pipeline::get(db);
    let of_stage = |stage| {
        (0..pipeline.passes(db, stage).len()).map(move |index| step_outcome(db, Step::new(db, item, stage, index)))
    };
    let outcomes = of_stage(Stage::Untyped).chain([pipeline.deduction(db)(db, item)]).chain(of_stage(Stage::Typed));
    outcomes.flat_map(|outcome| outcome.diagnostics.iter().cloned()).collect()
}
