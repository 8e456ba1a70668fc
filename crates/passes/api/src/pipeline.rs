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
    /// Those of this pass and of the earlier ones of its stage. Deduction counts as the first of the typed stage.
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
    let (input, earlier) = after(db, step.item(db), step.stage(db), step.index(db));
    let Some(input) = input else { return Outcome { definition: None, diagnostics: earlier.to_vec() } };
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
    Outcome { definition, diagnostics: earlier.iter().cloned().chain(ctx.diagnostics).collect() }
}

/// The item after the first `count` passes of a stage, and their diagnostics.
fn after(db: &dyn Db, item: Item, stage: Stage, count: usize) -> (Option<&Arc<Definition>>, &[Diagnostic]) {
    let outcome = match (count.checked_sub(1), stage) {
        (Some(index), _) => step_outcome(db, Step::new(db, item, stage, index)),
        (None, Stage::Untyped) => return (pointee_ir::definition(db, item), &[]),
        (None, Stage::Typed) => Pipeline::get(db).deduction(db)(db, item),
    };
    (outcome.definition.as_ref(), &outcome.diagnostics)
}

fn after_all(db: &dyn Db, item: Item, stage: Stage) -> (Option<&Arc<Definition>>, &[Diagnostic]) {
    after(db, item, stage, Pipeline::get(db).passes(db, stage).len())
}

/// The item as deduction gets it.
pub fn untyped(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    after_all(db, item, Stage::Untyped).0
}

/// The item after every pass.
pub fn finished(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    after_all(db, item, Stage::Typed).0
}

/// What the passes and deduction report about an item.
pub fn diagnostics(db: &dyn Db, item: Item) -> impl Iterator<Item = &Diagnostic> {
    [Stage::Untyped, Stage::Typed].into_iter().flat_map(move |stage| after_all(db, item, stage).1)
}
