//! What commands that compile one module share: loading it, and printing what happened.

use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::sync::Arc;

use pointee_compiler::{Compiler, Report};

use crate::failure::{Failure, Status, USAGE};
use crate::input::Input;
use crate::options::{CompileOptions, Format, ReportOptions};
use crate::output::Destination;
use crate::report::{self, Source};
use crate::stopwatch::Stopwatch;

pub(super) struct Session {
    options: ReportOptions,
    /// The name and text of the input, once it has been read.
    name: String,
    text: Arc<str>,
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
        let (name, text, reports, is_stdout_taken, answer) = Default::default();
        let mut session = Self { options, name, text, reports, stopwatch: Stopwatch::start(), is_stdout_taken, answer };
        if let Err(failure) = command(&mut session) {
            session.reports.push(*failure);
        }
        match (session.print(), Status::of(&session.reports)) {
            (Err(_), Status::Done) => Status::Failed,
            (_, status) => status,
        }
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

    /// The compiler is never dropped: the process ends sooner than its many small results could be freed.
    pub(super) fn load(&mut self, input: &Input, options: &CompileOptions) -> Result<ManuallyDrop<Compiler>, Failure> {
        let compiler = options.compiler(Compiler::builder()).map_err(|error| Report::new(&USAGE, error.to_string()))?;
        let mut compiler = ManuallyDrop::new(compiler);
        self.text = input.read_text()?;
        self.name = input.name();
        self.stopwatch.lap("read");
        compiler.set_text(self.text.clone());
        self.stopwatch.lap("split");
        if self.options.timings {
            self.stopwatch.lap_passes(&compiler);
        }
        Ok(compiler)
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
