//! What commands that compile one module share: loading it, and printing what happened.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use pointee_compiler::{Compiler, Report};

use crate::failure::{Failure, Status, USAGE};
use crate::load::{Inputs, Loaded};
use crate::options::{CompileOptions, Format, ReportOptions};
use crate::output::Destination;
use crate::report::{self, Source};
use crate::stopwatch::Stopwatch;

pub(super) struct Session {
    options: ReportOptions,
    /// The name and text of the input, once it has been read.
    pub(super) name: String,
    text: Arc<str>,
    /// The parts of the text, if LLVM printed it.
    printed_entities: Vec<pointee_ir::Entity>,
    pub(super) reports: Vec<Report>,
    pub(super) stopwatch: Stopwatch,
    /// Whether standard output carries the module, and so cannot carry JSON.
    is_stdout_taken: bool,
    /// A command's own member of the JSON object.
    answer: Option<(&'static str, serde_json::Value)>,
}

impl Session {
    /// Runs a command, and then prints its reports and the failure that ended it.
    pub(super) fn run(options: ReportOptions, command: impl FnOnce(&mut Self) -> Result<(), Failure>) -> Status {
        let (name, text, printed_entities, reports, is_stdout_taken, answer) = Default::default();
        let mut session = Self {
            options,
            name,
            text,
            printed_entities,
            reports,
            stopwatch: Stopwatch::start(),
            is_stdout_taken,
            answer,
        };
        if let Err(failure) = command(&mut session) {
            session.reports.push(*failure);
        }
        report::name_places(&mut session.reports, &session.text, &session.printed_entities, options.format);
        match (session.print(), Status::of(&session.reports)) {
            (Err(_), Status::Done) => Status::Failed,
            (_, status) => status,
        }
    }

    /// Names an input that has no text to quote.
    pub(super) fn will_report_on(&mut self, input: &crate::input::Input) {
        self.name = input.name();
    }

    pub(super) fn will_write_to(&mut self, destination: &Destination) {
        self.is_stdout_taken = *destination == Destination::Standard;
    }

    pub(super) fn answer_text(&self, text: &str) -> Result<(), Failure> {
        Destination::Standard.write(text.as_bytes())
    }

    pub(super) fn answer_json(&mut self, member: &'static str, value: serde_json::Value) {
        self.answer = Some((member, value));
    }

    pub(super) fn load(
        &mut self,
        inputs: &Inputs,
        options: &CompileOptions,
    ) -> Result<ManuallyDrop<Compiler>, Failure> {
        let compiler = options.compiler(Compiler::builder()).map_err(|error| Report::new(&USAGE, error.to_string()))?;
        Ok(self.open(compiler, inputs.load()?))
    }

    /// The compiler is never dropped: the process ends sooner than its many small results could be freed.
    pub(super) fn open(&mut self, compiler: Compiler, module: Loaded) -> ManuallyDrop<Compiler> {
        let mut compiler = ManuallyDrop::new(compiler);
        self.set_module(&mut compiler, module);
        compiler
    }

    pub(super) fn set_module(&mut self, compiler: &mut Compiler, module: Loaded) {
        (self.name, self.text) = (module.name, module.text);
        self.stopwatch.lap("read");
        compiler.set_text(self.text.clone());
        if module.is_printed {
            self.printed_entities = pointee_ir::entities(compiler.db()).to_vec();
        }
        self.stopwatch.lap("split");
        if self.options.timings {
            self.stopwatch.lap_passes(compiler);
        }
    }

    fn print(&self) -> io::Result<()> {
        let source = Source::new(&self.name, &self.text, &self.reports);
        let timings = if self.options.timings { self.stopwatch.milliseconds() } else { Vec::new() };
        let mut stream: BufWriter<Box<dyn Write>> = match self.options.format {
            Format::Json if !self.is_stdout_taken => BufWriter::new(Box::new(io::stdout().lock())),
            _ => BufWriter::new(Box::new(io::stderr().lock())),
        };
        match self.options.format {
            Format::Text => report::write_text(&mut stream, &source, &self.reports, &timings)?,
            Format::Json => report::write_json(&mut stream, &source, &self.reports, &timings, &self.answer)?,
        }
        stream.flush()
    }
}
