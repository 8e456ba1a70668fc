//! What a pass may read beyond its definition, and where it reports.

use pointee_ir::{Body, Code, Db, Diagnostic, Header, Module, Place, PointerWidth, Symbol, Target, Value};

/// Whatever a pass reads through this becomes a dependency of its cached result.
pub struct Context<'db> {
    db: &'db dyn Db,
    name: Symbol,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) is_discarded: bool,
}

impl<'db> Context<'db> {
    pub(crate) fn new(db: &'db dyn Db, name: Symbol) -> Self {
        Self { db, name, diagnostics: Vec::new(), is_discarded: false }
    }

    pub fn db(&self) -> &'db dyn Db {
        self.db
    }

    pub fn target(&self) -> &'db Target {
        Module::get(self.db).target(self.db)
    }

    pub fn pointer_width(&self) -> PointerWidth {
        pointee_ir::pointer_width(self.db)
    }

    /// The header of another symbol as it was parsed, before any pass.
    pub fn header(&self, name: Symbol) -> Option<&'db Header> {
        pointee_ir::header(self.db, name).map(|header| &**header)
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
}
