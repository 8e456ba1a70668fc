//! `pointee requirements`.

use clap::Args;
use pointee_compiler::{Requirement, Requirements, TARGET};
use serde_json::{Value, json};

use super::session::Session;
use crate::failure::{Failure, Status};
use crate::load::Inputs;
use crate::options::{CompileOptions, Format, ReportOptions};
use crate::report::Source;

#[derive(Args)]
pub(crate) struct ListRequirements {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    compile: CompileOptions,

    #[command(flatten)]
    report: ReportOptions,
}

impl ListRequirements {
    pub(crate) fn run(self) -> Status {
        Session::run(self.report, |session| self.list(session))
    }

    fn list(&self, session: &mut Session) -> Result<(), Failure> {
        let compiler = session.load(&self.inputs, &self.compile)?;
        session.reports = compiler.diagnostics();
        // What the target lacks leaves the list whole. Any other error leaves code out of it.
        if session.reports.iter().any(|report| report.is_error() && *report.code != TARGET) {
            return Ok(());
        }
        let (requirements, name) = (compiler.requirements(), session.name.clone());
        session.stopwatch.lap("list");
        let starts = requirements.all().filter_map(|(_, requirement)| Some(requirement.range.as_ref()?.start));
        let source = Source::with_offsets(&name, compiler.text(), starts);
        match self.report.format {
            Format::Text => session.answer_text(&as_text(&source, &requirements))?,
            Format::Json => session.answer_json("requirements", as_json(&source, &requirements)),
        }
        Ok(())
    }
}

fn as_text(source: &Source<'_>, requirements: &Requirements) -> String {
    let width = requirements.all().map(|(_, requirement)| requirement.name.len()).max().unwrap_or(0);
    let row = |(kind, Requirement { name, range, needed_by, .. }): (&str, &Requirement)| {
        let position = range.as_ref().map(|range| source.position(range.start));
        let place = position.map(|at| format!("{}:{}:{}: ", source.name, at.line, at.column)).unwrap_or_default();
        format!("{kind:10}  {name:width$}  {place}{needed_by}\n")
    };
    requirements.all().map(row).collect()
}

fn as_json(source: &Source<'_>, requirements: &Requirements) -> Value {
    let entry = |requirement: &Requirement| {
        let position = requirement.range.as_ref().map(|range| source.position(range.start));
        json!({
            "name": requirement.name,
            "needed_by": requirement.needed_by,
            "file": source.name,
            "line": position.map(|at| at.line),
            "column": position.map(|at| at.column),
        })
    };
    json!({
        "version": entry(&requirements.version),
        "capabilities": requirements.capabilities.iter().map(entry).collect::<Value>(),
        "extensions": requirements.extensions.iter().map(entry).collect::<Value>(),
    })
}
