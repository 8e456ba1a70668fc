//! What a pass may read beyond its definition, and where it reports.

use std::sync::Arc;

use pointee_ir::{Body, Code, Db, Definition, Diagnostic, Header, Place, PointerWidth, Symbol, Target, Value};

use crate::View;
use crate::run::Addition;

/// The work of one pass on one item. What it reads here becomes a dependency of its cached result.
pub struct Context<'db> {
    view: View<'db>,
    name: Symbol,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) additions: Vec<Addition>,
    pub(crate) is_discarded: bool,
}

impl<'db> Context<'db> {
    pub(crate) fn new(view: View<'db>, name: Symbol) -> Self {
        Self { view, name, diagnostics: Vec::new(), additions: Vec::new(), is_discarded: false }
    }

    /// The rest of the module, as this pass receives it.
    pub fn view(&self) -> View<'db> {
        self.view
    }

    /// See [`View::db`].
    pub fn db(&self) -> &'db dyn Db {
        self.view.db()
    }

    pub fn target(&self) -> &'db Target {
        self.view.target()
    }

    pub fn pointer_width(&self) -> PointerWidth {
        self.view.pointer_width()
    }

    /// See [`View::header`].
    pub fn header(&self, name: Symbol) -> Option<&'db Header> {
        self.view.header(name)
    }

    /// The place in the source that a value was made for.
    pub fn place(&self, body: &Body, value: Value) -> Place {
        Place::Value(self.name, body[value].origin)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports that a value cannot be compiled, and what the user can do.
    pub fn unsupported(&mut self, body: &Body, value: Value, message: impl Into<String>, help: impl Into<String>) {
        self.report(Diagnostic::new(&Code::UNSUPPORTED, self.place(body, value), message).with_help(help));
    }

    /// Leaves the definition out of the output, as for the declaration of a builtin whose calls become instructions.
    pub fn discard(&mut self) {
        self.is_discarded = true;
    }

    /// Adds an item for the later passes, unless the module has one of that name. Many items may add the same, and the
    /// one with the first name counts. Diagnostics about it are shown at the name of that one.
    ///
    /// Only a module pass that [says so](crate::ModulePass::adds_items) may add items.
    pub fn add(&mut self, definition: Definition) {
        self.additions.push(Addition { definition: Arc::new(definition), is_copy: false });
    }

    /// Like [`add`](Self::add), for a renamed and edited clone of this item. Its values keep their places.
    pub fn add_copy(&mut self, definition: Definition) {
        self.additions.push(Addition { definition: Arc::new(definition), is_copy: true });
    }
}
