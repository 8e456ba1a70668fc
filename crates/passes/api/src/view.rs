//! The module as one pass receives it.

use std::sync::Arc;

use pointee_ir::{Db, Definition, Header, Item, Loan, Metadata, PointerWidth, Symbol, Target, Type, Value};
use pointee_types::EvidenceStep;

use crate::erased::AnyModulePass;
use crate::plan::queries::{added_items, connected, is_needed};
use crate::run::{Step, state};
use crate::schedule::{Schedule, Station};

/// The module after the passes before one, and before that one has touched any item. Whatever a pass reads through this
/// becomes a dependency of its cached result.
#[derive(Clone, Copy)]
pub struct View<'db> {
    pub(crate) db: &'db dyn Db,
    pub(crate) position: usize,
}

impl<'db> View<'db> {
    /// The module as the pass at this position of the schedule receives it. The plans must be [prepared](crate::prepare).
    pub fn before(db: &'db dyn Db, position: usize) -> Self {
        Self { db, position }
    }

    /// The module after every pass.
    pub fn finished(db: &'db dyn Db) -> Self {
        Self::before(db, Schedule::get(db).steps(db).len())
    }

    /// The database, for a pass that caches something in a query of its own. Other items must be read through the view.
    pub fn db(self) -> &'db dyn Db {
        self.db
    }

    pub fn target(self) -> &'db Target {
        pointee_ir::target(self.db)
    }

    pub fn pointer_width(self) -> PointerWidth {
        pointee_ir::pointer_width(self.db)
    }

    /// The `target datalayout` string.
    pub fn data_layout(self) -> Option<Symbol> {
        let read = pointee_ir::data_layout(self.db)?;
        Some(self.earlier_module_passes().fold(read, |layout, (_, pass)| pass.layout_after(layout)))
    }

    pub fn named_metadata(self, name: Symbol) -> Option<&'db Metadata> {
        pointee_ir::named_metadata(self.db, name)
    }

    /// A named type as it was read.
    pub fn named_type(self, name: Symbol) -> Option<Type> {
        pointee_ir::named_type(self.db, name)
    }

    /// The header of a symbol; `None` if it is missing or invalid, or a pass has discarded it. It does not change with the
    /// body, and after an error there it stays as the last pass left it.
    pub fn header(self, name: Symbol) -> Option<&'db Header> {
        header_at(self.db, Mention::new(self.db, name, self.position)).map(Arc::as_ref)
    }

    /// A whole definition, such as a variable with its initializer; `None` also if it has an error. Any edit of it runs
    /// the reader again, so a pass that needs facts about the bodies of functions is better a module pass.
    pub fn definition(self, name: Symbol) -> Option<&'db Definition> {
        self.definition_of(self.item(name)?)
    }

    pub fn definition_of(self, item: Item) -> Option<&'db Definition> {
        state(self.db, item, self.position).definition(self.db).map(Arc::as_ref)
    }

    /// Likewise, for a reader that has no need of it afterwards. It does not make the database keep the definition.
    pub fn peek(self, item: Item) -> Option<Arc<Definition>> {
        state(self.db, item, self.position).lend(self.db, Loan::Peek)
    }

    /// The item with this name, whether it was read or added.
    pub fn item(self, name: Symbol) -> Option<Item> {
        let added = self.adding_stations().find_map(|station| added_items(self.db, station).get(&name));
        added.map(|added| added.item).or_else(|| pointee_ir::find_item(self.db, name))
    }

    /// The names of the items whose fragments are planned together with one of this item's, in their order. It is for
    /// explaining a plan, and not for the module pass itself.
    pub fn connected(self, name: Symbol, fragment: usize) -> Vec<Symbol> {
        let step = self.item(name).map(|item| Step::new(self.db, item, self.position));
        step.map_or(Vec::new(), |step| connected(self.db, step, fragment))
    }

    /// What the earlier module passes [say](crate::ModulePass::explain) about a parsed value of an item.
    pub fn reasons(self, item: Item, value: Option<Value>) -> Vec<EvidenceStep> {
        let passes = self.earlier_module_passes();
        passes.filter_map(|(view, pass)| Some(pass.reasons(view, view.definition_of(item)?, value))).flatten().collect()
    }

    /// Those that this module needs, each with its own view.
    fn earlier_module_passes(self) -> impl Iterator<Item = (Self, &'db dyn AnyModulePass)> {
        let steps = Schedule::get(self.db).steps(self.db)[..self.position].iter().enumerate();
        let passes = steps.filter_map(|(position, step)| Some((position, step.pass.as_module_pass()?)));
        let needed = passes.filter(move |&(position, _)| is_needed(self.db, Station::at(self.db, position)));
        needed.map(move |(position, pass)| (Self::before(self.db, position), pass))
    }

    pub(crate) fn adding_stations(self) -> impl Iterator<Item = Station> {
        let all = Schedule::get(self.db).adding_stations(self.db).iter();
        all.take_while(move |(position, _)| *position < self.position).map(|&(_, station)| station)
    }
}

#[salsa::interned(revisions = usize::MAX)]
struct Mention<'db> {
    #[returns(copy)]
    name: Symbol,
    #[returns(copy)]
    position: usize,
}

#[salsa::tracked(returns(as_ref))]
fn header_at<'db>(db: &'db dyn Db, mention: Mention<'db>) -> Option<Arc<Header>> {
    let view = View::before(db, mention.position(db));
    let item = view.item(mention.name(db))?;
    state(db, item, view.position).header(db, item).cloned()
}
