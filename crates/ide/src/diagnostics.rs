//! The compiler's reports, and a hint for each cast that remains.

use std::ops::Range;

use pointee_bitcasts::{RemainingCast, Root, remaining_casts};
use pointee_compiler::{Related, Report};
use pointee_ir::{Db, Item, Key, Symbol};
use pointee_select::Program;

use crate::snapshot::within;
use crate::{Cancellable, Snapshot};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// There is no output.
    Error,
    /// There is output, but perhaps not what was meant.
    Warning,
    /// For information.
    Note,
    /// A detail of the output.
    Hint,
}

/// Something to tell the user about the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The stable name of its kind, such as `syntax`. The hint for a cast is `cast`.
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// `None` if it is about the module as a whole.
    pub range: Option<Range<usize>>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Other places that explain it.
    pub related: Vec<Note>,
    /// The place in the front end's source, as `file:line:column`, if the module has debug information.
    pub source: Option<String>,
}

/// A remark about a part of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The part.
    pub range: Range<usize>,
    /// The remark.
    pub message: String,
}

impl Note {
    pub(crate) fn of(related: Related) -> Self {
        Self { range: related.range, message: related.message }
    }
}

impl Diagnostic {
    pub(crate) fn of(report: Report) -> Self {
        let severity = match report.code.severity {
            pointee_ir::Severity::Error => Severity::Error,
            pointee_ir::Severity::Warning => Severity::Warning,
            pointee_ir::Severity::Note => Severity::Note,
        };
        let Report { code, range, message, help, related, source, .. } = report;
        let (related, source) = (related.into_iter().map(Note::of).collect(), source.map(|it| it.to_string()));
        Self { code: code.name, severity, range, message, help, related, source }
    }
}

impl Snapshot {
    /// What a build reports, in the order of the text, and then a hint for each cast between pointer types.
    ///
    /// A module for another machine has one note that says so, and nothing else.
    pub fn diagnostics(&self) -> Cancellable<Vec<Diagnostic>> {
        self.answer(|| {
            if let Some(note) = self.foreign_note() {
                return vec![note];
            }
            let reports = self.compiler.diagnostics().into_iter().map(Diagnostic::of);
            let names = self.compiler.functions_with_casts();
            let items = names.iter().filter_map(|name| pointee_ir::find_item(self.db(), Symbol::new(name)));
            let casts = items.flat_map(|item| casts(self.db(), item).iter().map(move |cast| (item, cast)));
            reports.chain(casts.filter_map(|(item, cast)| self.cast_hint(item, cast))).collect()
        })
    }

    /// Whether the module is for another machine, so that nothing of it should be compiled.
    pub(crate) fn is_foreign(&self) -> bool {
        triple_error(self.db()).is_some()
    }

    fn foreign_note(&self) -> Option<Diagnostic> {
        let error = triple_error(self.db())?;
        let settings = self.entities().filter(|entity| entity.key == Key::Target).map(|entity| entity.range());
        Some(Diagnostic {
            code: error.code.name,
            severity: Severity::Note,
            range: settings.filter(|range| self.text()[range.clone()].contains("triple")).last(),
            message: format!("{}, so only navigation works in this file", error.message),
            help: error.help,
            related: Vec::new(),
            source: None,
        })
    }

    fn cast_hint(&self, item: Item, cast: &Cast) -> Option<Diagnostic> {
        let entity = self.entity_of(Key::Item(item.name(self.db())))?;
        let root = match cast.root {
            Root::Global(name) => self.entity_of(Key::Item(name)).and_then(|it| Some(self.name_token(it)?.range())),
            Root::Value(_) => cast.root_range.as_ref().map(|range| within(entity, range)),
        };
        Some(Diagnostic {
            code: "cast",
            severity: Severity::Hint,
            range: Some(within(entity, &cast.range)),
            message: cast.message.clone(),
            help: None,
            related: Vec::from_iter(root.map(|range| Note { range, message: "the pointer comes from here".into() })),
            source: None,
        })
    }
}

/// The triple is checked before any item, so a program without items will do.
fn triple_error(db: &dyn Db) -> Option<pointee_ir::Diagnostic> {
    let errors = pointee_requirements::of_program(db, &Program::of_items(db, &[])).diagnostics;
    errors.into_iter().find(|error| *error.code == pointee_requirements::TRIPLE)
}

/// A cast, with ranges that count from the start of its function.
#[derive(Debug, PartialEq, Eq)]
struct Cast {
    range: Range<usize>,
    message: String,
    root: Root,
    root_range: Option<Range<usize>>,
}

/// A query, so that an edit finds the positions in one function again and not in all.
#[salsa::tracked(returns(deref))]
fn casts(db: &dyn Db, item: Item) -> Vec<Cast> {
    let describe = |&RemainingCast { root, from, to, user }| {
        let map = pointee_ir::source_map(db, item);
        let root_range = if let Root::Value(value) = root { map.range(value) } else { None };
        Some(Cast { range: map.range(user)?, message: format!("`{from}` is cast to `{to}`"), root, root_range })
    };
    remaining_casts(db, item).iter().filter_map(describe).collect()
}
