//! The handle on a database: edits go in, diagnostics and modules come out.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pointee_ir::{Db, Module, Supply, Target};
use pointee_link::{Job, Linker, ListedInput};
use pointee_load::Input;
use pointee_pass::{Deduction, Schedule, View, all_items};
use pointee_threads::Crew;
use salsa::{Database as _, Setter};

use crate::database::Database;
use crate::workers::Workers;
use crate::{Collected, Execution, Output, Report, Requirements, Timing, findings, report, stages};

/// An incremental compiler for one module.
///
/// A clone is a snapshot: it is cheap, shares all results, and can answer on another thread. A setter cancels what the
/// other clones are computing, which unwinds with `salsa::Cancelled`, and then waits until they are dropped.
#[derive(Clone)]
pub struct Compiler {
    db: Database,
    jobs: Option<NonZeroUsize>,
    /// Whether the database has results for an earlier text.
    is_warm: bool,
    /// Whether every item has been through the pipeline since the last change.
    is_current: Arc<AtomicBool>,
    linker: Arc<Linker>,
    pub(crate) explainer: Arc<dyn Deduction>,
}

impl Compiler {
    pub(crate) fn from_parts(db: Database, jobs: Option<NonZeroUsize>, explainer: Arc<dyn Deduction>) -> Self {
        Self { db, jobs, is_warm: false, is_current: Arc::default(), linker: Arc::default(), explainer }
    }

    /// Replaces the module's LLVM IR. Results stay for whatever the change does not touch.
    pub fn set_text<'a>(&mut self, text: impl Into<Cow<'a, str>>) {
        self.replace(|db| pointee_ir::set_text(db, text.into()));
    }

    /// Replaces some bytes of the text. Unlike [`set_text`](Self::set_text), it does not look at the rest.
    /// A range that does not fit the text is cut to fit.
    pub fn edit_text(&mut self, range: Range<usize>, replacement: &str) {
        let [start, end] = [range.start, range.end].map(|offset| self.text().floor_char_boundary(offset));
        self.replace(|db| pointee_ir::edit_text(db, start..end.max(start), replacement));
    }

    /// Replaces the module by that of a bitcode file of LLVM 14 to 23. What is wrong with the file is among the
    /// diagnostics. Results stay for each function that is the same as before.
    pub fn set_bitcode(&mut self, bytes: impl Into<Vec<u8>>) {
        self.set_module(pointee_bitcode::read(bytes.into()));
    }

    /// Replaces the module by the one that these inputs are linked into, under LLVM's rules. One input is taken as it is.
    ///
    /// After an edit, pass them all again. An input is known by its name, and results stay for whatever the change does
    /// not touch.
    ///
    /// ```
    /// use pointee_compiler::{Compiler, Input};
    ///
    /// let mut compiler = Compiler::new();
    /// compiler.set_inputs([Input::text("a.ll", "@x = global i32 1"), Input::text("b.ll", "@x = global i32 2")]);
    /// let conflict = &compiler.diagnostics()[0];
    /// assert_eq!((conflict.code.name, conflict.input.as_deref()), ("link", Some("b.ll")));
    /// ```
    pub fn set_inputs(&mut self, inputs: impl IntoIterator<Item = Input>) {
        match <[Input; 1]>::try_from(Vec::from_iter(inputs)) {
            Ok([input]) => match input.contents.into_supply() {
                Ok(module) => self.set_module(module),
                Err(text) => self.set_text(Arc::unwrap_or_clone(text)),
            },
            Err(inputs) => {
                // The linker is then this compiler's alone.
                self.db.trigger_cancellation();
                let workers = &self.workers();
                let spread = |db: &Database, sizes: &[usize], job: Job<'_>| spread(workers, db, sizes, job);
                let module = Arc::make_mut(&mut self.linker).link(&mut self.db, inputs, spread);
                self.change(|db| pointee_ir::supply(db, module));
            }
        }
    }

    /// Has the readers drop these attributes, which pointee does not know: keywords of the text, and numbers of bitcode.
    /// The code must mean the same without them.
    pub fn set_hint_attributes(&mut self, attributes: Vec<String>) {
        let module = Module::get(&self.db);
        if *module.hint_attributes(&self.db) != attributes {
            self.change(|db| _ = module.set_hint_attributes(db).to(attributes));
            if self.linker.inputs().len() > 0 {
                self.set_inputs(Vec::from_iter(self.linker.inputs().cloned()));
            }
        }
    }

    /// Replaces the module by one that is no text: [`Definitions`](crate::Definitions), or what any other reader
    /// supplies. Results stay for each item that is the same as before.
    pub fn set_module(&mut self, module: impl Into<Supply>) {
        self.replace(|db| pointee_ir::supply(db, module.into()));
    }

    /// Changes what the output may use, if it differs.
    pub fn set_target(&mut self, target: Target) {
        let module = Module::get(&self.db);
        if *module.target(&self.db) != target {
            self.change(|db| _ = module.set_target(db).to(target));
        }
    }

    /// A change after which the module is no linked one.
    fn replace(&mut self, change: impl FnOnce(&mut dyn Db)) {
        let mut linker = (self.linker.inputs().len() > 0).then(|| Linker::clone(&self.linker));
        self.change(|db| {
            linker.iter_mut().for_each(|linker| linker.clear(db));
            change(db);
        });
        linker.into_iter().for_each(|linker| self.linker = Arc::new(linker));
    }

    fn change(&mut self, change: impl FnOnce(&mut dyn Db)) {
        self.is_warm = !pointee_ir::buckets(&self.db).is_empty();
        self.is_current = Arc::default();
        pointee_pass::change(&mut self.db, change);
        let workers = &self.workers();
        let left_out = pointee_link::left_out(&self.db, &|sizes, job| spread(workers, &self.db, sizes, job));
        if *Module::get(&self.db).left_out(&self.db) != left_out {
            pointee_pass::change(&mut self.db, |db| pointee_ir::leave_out(db, left_out));
        }
    }

    /// The text that was set; empty if the module is no text.
    pub fn text(&self) -> &str {
        pointee_ir::text(&self.db)
    }

    /// The text that all ranges refer to: the module's own, or else its headers and instructions as they were read.
    /// That of a linked module has one such text for each input.
    pub fn listing(&self) -> Arc<String> {
        pointee_ir::listing(&self.db)
    }

    /// Where each input is in the [listing](Self::listing); empty unless several were linked.
    pub fn listed_inputs(&self) -> &[ListedInput] {
        pointee_link::listed_inputs(&self.db)
    }

    /// Compiles the module.
    pub fn build(&self) -> Output {
        let workers = &self.workers();
        if let Err(refusal) = self.compile_items_on(workers) {
            return Output::new(report::resolve(&self.db, vec![refusal.clone()]), Vec::new());
        }
        let (binary, mut diagnostics) =
            workers.both(&self.db, |db| pointee_emit::binary(db), |db| report::of_items(db));
        diagnostics.extend(binary.diagnostics);
        Output::new(report::resolve(&self.db, diagnostics), binary.words)
    }

    /// Every diagnostic of [`build`](Self::build), without its output.
    pub fn diagnostics(&self) -> Vec<Report> {
        let diagnostics = match stages::for_each_share(&self.db, &self.workers(), &findings::prepare) {
            Ok(()) => findings::diagnostics(&self.db),
            Err(refusal) => vec![refusal.clone()],
        };
        report::resolve(&self.db, diagnostics)
    }

    /// The version, capabilities and extensions that the module needs. A definition that has an error is left out.
    pub fn requirements(&self) -> Requirements {
        let found = self.compile_items().map(|()| pointee_requirements::of_module(&self.db));
        Requirements::resolve(&self.db, found.unwrap_or_else(|_| Collected::of_every_module()))
    }

    /// The IR after all passes, with deduced pointees. A definition that has an error is left out.
    pub fn ir(&self) -> String {
        self.compile_items().map_or(String::new(), |()| print(View::finished(&self.db)))
    }

    /// The IR as the pass of this name leaves it; `None` if no pass over the IR has that name.
    pub fn ir_after(&self, pass: &str) -> Option<String> {
        let after = Schedule::get(&self.db).steps(&self.db).iter().position(|step| step.pass.name == pass)? + 1;
        Some(
            stages::prepare(&self.db, &self.workers(), after)
                .map_or(String::new(), |()| print(View::before(&self.db, after))),
        )
    }

    /// Does the outstanding work on functions and variables one stage at a time, and measures each.
    pub fn time_stages(&self) -> Vec<Timing> {
        let timings = stages::run_timed(&self.db, &self.workers());
        self.is_current.store(self.planned_db().is_some(), Ordering::Relaxed);
        timings
    }

    /// The queries that were computed since the last call, sorted. It needs
    /// [`record_executions`](crate::Builder::record_executions).
    pub fn take_executions(&self) -> Vec<Execution> {
        self.db.take_executions()
    }

    /// How many cached results were checked and found current since the last call. It needs
    /// [`record_executions`](crate::Builder::record_executions).
    pub fn take_check_count(&self) -> usize {
        self.db.take_check_count()
    }

    /// The database, for the queries of `pointee-ir`. It is not stable.
    #[doc(hidden)]
    pub fn db(&self) -> &dyn Db {
        &self.db
    }

    /// The database with the plans of all module passes, for the queries of the later crates; `None` if the module is
    /// refused as a whole. It is not stable.
    #[doc(hidden)]
    pub fn planned_db(&self) -> Option<&dyn Db> {
        stages::prepare(&self.db, &self.workers(), stages::end(&self.db)).ok().map(|()| self.db())
    }

    pub(crate) fn compile_items(&self) -> stages::Prepared<'_> {
        self.compile_items_on(&self.workers())
    }

    fn workers(&self) -> Workers {
        Workers { crew: Crew::new(self.jobs), is_warm: self.is_warm }
    }

    fn compile_items_on(&self, workers: &Workers) -> stages::Prepared<'_> {
        if !self.is_current.load(Ordering::Relaxed) {
            stages::run(&self.db, workers)?;
            self.is_current.store(true, Ordering::Relaxed);
        }
        Ok(())
    }
}

fn spread(workers: &Workers, db: &Database, sizes: &[usize], job: Job<'_>) {
    workers.for_each(db, 0..sizes.len(), |at| sizes[at], |db, at| job(db, at));
}

fn print(view: View<'_>) -> String {
    let definitions = all_items(view).into_iter().filter_map(|item| view.definition_of(item));
    pointee_ir::print_module(view.db(), view.data_layout(), definitions)
}
