//! Modules that cannot be compiled as they are written. An error at each line would help nobody, so they get one note,
//! and only the answers that come from tokens.

use pointee_ir::{Code, Db, Key, Place};

use crate::{Diagnostic, Severity, Snapshot};

impl Snapshot {
    pub(crate) fn is_foreign(&self) -> bool {
        foreign_setting(self.db()).is_some()
    }

    pub(crate) fn foreign_note(&self) -> Option<Diagnostic> {
        let (keyword, error) = foreign_setting(self.db())?;
        let settings = self.entities().filter(|entity| entity.key == Key::Target).map(|entity| entity.range());
        Some(Diagnostic {
            code: error.code.name,
            severity: Severity::Note,
            range: settings.filter(|range| self.text()[range.clone()].contains(keyword)).last(),
            message: format!("{}, so only navigation works in this file", error.message),
            help: error.help,
            related: Vec::new(),
            source: None,
        })
    }
}

/// The keyword of the `target` line that makes the module foreign, and what is wrong with it.
fn foreign_setting(db: &dyn Db) -> Option<(&'static str, pointee_ir::Diagnostic)> {
    let triple = pointee_requirements::foreign_triple(db).map(|error| ("triple", error));
    triple.or_else(|| Some(("datalayout", swapped_spaces(db)?)))
}

/// The `pointee` program renumbers such a text, but here every offset must stay one of the text that the user has.
fn swapped_spaces(db: &dyn Db) -> Option<pointee_ir::Diagnostic> {
    let is_swapped = pointee_ir::data_layout(db)?.as_str().split('-').any(|entry| entry == "A4");
    is_swapped.then(|| {
        let message = "the data layout has the stack in address space 4, as from AdaptiveCpp";
        pointee_ir::Diagnostic::new(&Code::UNSUPPORTED, Place::Module, message)
            .with_help("`pointee check` and `pointee build` renumber the address spaces, and take this file")
    })
}
