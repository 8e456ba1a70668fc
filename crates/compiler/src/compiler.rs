//! The handle on a database: edits go in, diagnostics and modules come out.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pointee_ir::{Changed, Db, Module, Target};
use salsa::Setter;

use crate::database::Database;
use crate::focus::{Focus, SharedFocus};
use crate::workers::Workers;
use crate::{Builder, Execution, Output, Report, Requirements, Timing, report, stages};

/// An incremental compiler for one module.
///
/// A clone is a snapshot: it is cheap, shares all results, and can answer on another thread. A setter cancels what the
/// other clones are computing, which unwinds with `salsa::Cancelled`, and then waits until they are dropped.
#[derive(Clone)]
pub struct Compiler {
    db: Database,
    workers: Workers,
    /// Whether every item has been through the pipeline since the last change.
    is_current: Arc<AtomicBool>,
    /// Only an editor has one.
    focus: Option<SharedFocus>,
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new()
    }
}

impl Compiler {
    /// A compiler with the default pipeline and target, and an empty text.
    pub fn new() -> Self {
        Self::builder().finish()
    }

    /// Starts from the default pipeline, to change it or the number of threads.
    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn from_parts(db: Database, workers: Workers, focus: Option<SharedFocus>) -> Self {
        Self { db, workers, is_current: Arc::default(), focus }
    }

    /// Replaces the module's LLVM IR. Results stay for whatever the change does not touch.
    pub fn set_text<'a>(&mut self, text: impl Into<Cow<'a, str>>) {
        self.change(|db| pointee_ir::set_text(db, text.into()));
    }

    /// Replaces some bytes of the text. Unlike [`set_text`](Self::set_text), it does not look at the rest.
    /// A range that does not fit the text is cut to fit.
    pub fn edit_text(&mut self, range: Range<usize>, replacement: &str) {
        let [start, end] = [range.start, range.end].map(|offset| self.text().floor_char_boundary(offset));
        self.change(|db| pointee_ir::edit_text(db, start..end.max(start), replacement));
    }

    /// Changes what the output may use, if it differs.
    pub fn set_target(&mut self, target: Target) {
        let module = Module::get(&self.db);
        if *module.target(&self.db) != target {
            self.change(|db| {
                module.set_target(db).to(target);
                Changed::More
            });
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut dyn Db) -> Changed) {
        // After this no snapshot is left that could set the focus.
        salsa::Database::trigger_cancellation(&mut self.db);
        self.workers.is_warm = !self.text().is_empty();
        self.is_current = Arc::default();
        match &self.focus {
            Some(focus) => focus.follow(&mut self.db, change),
            None => _ = change(&mut self.db),
        }
    }

    /// The text that all ranges refer to.
    pub fn text(&self) -> &str {
        pointee_ir::text(&self.db)
    }

    /// Compiles the module.
    pub fn build(&self) -> Output {
        self.compile_items();
        let (binary, mut diagnostics) =
            self.workers.both(&self.db, |db| pointee_emit::binary(db), |db| report::of_text(db));
        diagnostics.extend(binary.diagnostics);
        Output::new(report::resolve(&self.db, diagnostics), binary.words)
    }

    /// Every diagnostic of [`build`](Self::build), without its output.
    pub fn diagnostics(&self) -> Vec<Report> {
        let check_module = || {
            self.compile_items();
            [report::of_text(&self.db), pointee_emit::diagnostics(&self.db)].concat()
        };
        let diagnostics = match &self.focus {
            Some(focus) => focus.diagnostics(&self.db, check_module),
            None => check_module(),
        };
        report::resolve(&self.db, diagnostics)
    }

    /// The names of the functions in which a cast remains, in the order of the text. It is not stable.
    #[doc(hidden)]
    pub fn functions_with_casts(&self) -> Vec<String> {
        let db = &self.db;
        let focused = self.focus.as_ref().and_then(SharedFocus::get).map(Focus::into_items);
        let items = Module::get(db).items(db).iter().copied();
        let suspects = items.filter(|item| focused.as_ref().is_none_or(|focused| focused.contains(item)));
        suspects
            .filter(|&item| !pointee_bitcasts::remaining_casts(db, item).is_empty())
            .map(|item| item.name(db).to_string())
            .collect()
    }

    /// The version, capabilities and extensions that the module needs. A definition that has an error is left out.
    pub fn requirements(&self) -> Requirements {
        self.compile_items();
        Requirements::of(&self.db)
    }

    /// The IR after all passes, with deduced pointees. A definition that has an error is left out.
    pub fn ir(&self) -> String {
        self.compile_items();
        let items = Module::get(&self.db).items(&self.db);
        let definitions = items.iter().filter_map(|&item| pointee_pass::finished(&self.db, item));
        pointee_ir::print_module(&self.db, definitions.map(Arc::as_ref))
    }

    /// Does the outstanding work on functions and variables one stage at a time, and measures each.
    pub fn time_stages(&self) -> Vec<Timing> {
        let timings = stages::run_timed(&self.db, self.workers);
        self.is_current.store(true, Ordering::Relaxed);
        timings
    }

    /// The queries that were computed since the last call, sorted. It needs [`Builder::record_executions`].
    pub fn take_executions(&self) -> Vec<Execution> {
        self.db.take_executions()
    }

    /// The database, for the queries of the other pointee crates. It is not stable.
    #[doc(hidden)]
    pub fn db(&self) -> &dyn Db {
        &self.db
    }

    pub(crate) fn compile_items(&self) {
        if !self.is_current.load(Ordering::Relaxed) {
            stages::run(&self.db, self.workers);
            self.is_current.store(true, Ordering::Relaxed);
        }
    }
}
