//! Diagnostics with their places resolved to bytes of the text.

use std::ops::Range;

use pointee_ir::{Code, Db, Diagnostic, Module, Place, Severity, SourcePosition};
use rustc_hash::FxHashSet;

/// An error, warning or note about the current text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Its kind, which has the name and the severity.
    pub code: &'static Code,
    /// Bytes of the text; `None` if the report is about the module as a whole.
    pub range: Option<Range<usize>>,
    /// What is wrong.
    pub message: String,
    /// What the user can do about it.
    pub help: Option<String>,
    /// Other places that explain it.
    pub related: Vec<Related>,
    /// Where the IR's `!dbg` metadata puts it in the original source.
    pub source: Option<SourcePosition>,
}

/// Another part of the text that explains a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// Bytes of the text.
    pub range: Range<usize>,
    /// What that part has to do with it.
    pub message: String,
}

impl Report {
    /// A report about the module as a whole.
    pub fn new(code: &'static Code, message: impl Into<String>) -> Self {
        Self { code, range: None, message: message.into(), help: None, related: Vec::new(), source: None }
    }

    /// Adds what the user can do.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Whether it prevents output.
    pub fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }

    fn resolve(db: &dyn Db, diagnostic: Diagnostic) -> Self {
        let Diagnostic { code, place, message, help, related } = diagnostic;
        let range = (place != Place::Module).then(|| pointee_ir::locate(db, &place));
        let related =
            related.into_iter().map(|(place, message)| Related { range: pointee_ir::locate(db, &place), message });
        Self { code, range, message, help, related: related.collect(), source: pointee_ir::source_position(db, &place) }
    }

    fn key(&self) -> impl Ord {
        (self.range.as_ref().map(|range| (range.start, range.end)), self.code.severity, self.code.name, &self.message)
    }
}

/// What the parser and the passes report.
pub(crate) fn of_text(db: &dyn Db) -> Vec<Diagnostic> {
    let from_passes = Module::get(db).items(db).iter().flat_map(|&item| pointee_pass::diagnostics(db, item)).cloned();
    pointee_ir::source_diagnostics(db).into_iter().chain(from_passes).collect()
}

/// Diagnostics in the order of the text, and each once.
pub(crate) fn resolve(db: &dyn Db, mut diagnostics: Vec<Diagnostic>) -> Vec<Report> {
    // Every item repeats what is wrong with the module's settings, and finding one of those takes a search.
    let mut seen = FxHashSet::default();
    diagnostics
        .retain(|it| !matches!(it.place, Place::DataLayout | Place::Assembly) || seen.insert(it.message.clone()));
    let mut reports: Vec<_> = diagnostics.into_iter().map(|diagnostic| Report::resolve(db, diagnostic)).collect();
    reports.sort_by(|left, right| left.key().cmp(&right.key()));
    // An instruction that a pass splits into parts can be reported once for each.
    reports.dedup_by(|left, right| left.key() == right.key());
    reports
}
