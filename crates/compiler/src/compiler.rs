//! The handle on a database: edits go in, diagnostics and modules come out.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pointee_ir::{Db, Module, Target};
use salsa::Setter;

use crate::database::Database;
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
    text: Arc<str>,
    /// Whether every item has been through the pipeline since the last change.
    is_current: Arc<AtomicBool>,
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

    pub fn builder() -> Builder {
        Builder::default()
    }

    pub(crate) fn from_parts(db: Database, workers: Workers) -> Self {
        Self { db, workers, text: Arc::default(), is_current: Arc::default() }
    }

    /// Replaces the module's LLVM IR. Results stay for whatever the change does not touch.
    pub fn set_text(&mut self, text: impl Into<Arc<str>>) {
        self.workers.is_warm = !self.text.is_empty();
        self.text = text.into();
        pointee_ir::set_text(&mut self.db, self.text.clone());
        self.is_current = Arc::default();
    }

    pub fn set_target(&mut self, target: Target) {
        let module = Module::get(&self.db);
        if *module.target(&self.db) != target {
            module.set_target(&mut self.db).to(target);
            self.is_current = Arc::default();
        }
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// Compiles the module.
    pub fn build(&self) -> Output {
        self.compile_items();
        let binary = pointee_emit::binary(&self.db);
        Output::new(report::collect(&self.db, binary.diagnostics), binary.words)
    }

    /// Every diagnostic of [`build`](Self::build), without its output.
    pub fn diagnostics(&self) -> Vec<Report> {
        self.compile_items();
        report::collect(&self.db, pointee_emit::diagnostics(&self.db))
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

    /// The database, for the queries of the other pointee crates.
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
