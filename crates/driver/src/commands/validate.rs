//! `pointee validate`.

use std::fs::File;
use std::io::{self, Read};

use clap::{Args, ValueEnum};
use pointee_compiler::Report;
use pointee_validate::{MAX_BYTES, Rules, has_magic_number, validate};

use super::session::Session;
use crate::failure::{Status, io_failure};
use crate::input::Input;
use crate::options::ReportOptions;

#[derive(Args)]
pub(crate) struct Validate {
    /// The SPIR-V binary; `-` is standard input
    #[arg(value_name = "X.spv")]
    input: Input,

    /// Check only one group of rules
    #[arg(long, value_enum, value_name = "RULES")]
    only: Option<Group>,

    #[command(flatten)]
    report: ReportOptions,
}

#[derive(ValueEnum, Clone, Copy)]
enum Group {
    /// Each id is defined once, and is used only where its definition is visible
    Ids,
}

impl Validate {
    pub(crate) fn run(self) -> Status {
        Session::run(self.report, |session| {
            let binary = read(&self.input).map_err(|error| io_failure("read", &self.input.name(), &error))?;
            session.will_report_on(&self.input);
            session.stopwatch.lap("read");
            let faults = validate(&binary, self.only.map_or(Rules::All, |Group::Ids| Rules::Ids));
            session.reports = faults.iter().map(|fault| Report::new(fault.code, fault.to_string())).collect();
            session.stopwatch.lap("validate");
            Ok(())
        })
    }
}

/// Reads no more than the validator needs to refuse a stream that is endless or is no SPIR-V.
fn read(input: &Input) -> io::Result<Vec<u8>> {
    let mut reader: Box<dyn Read> = match input.path() {
        Some(path) => Box::new(File::open(path)?),
        None => Box::new(io::stdin().lock()),
    };
    let mut bytes = Vec::new();
    reader.by_ref().take(size_of::<u32>() as u64).read_to_end(&mut bytes)?;
    if has_magic_number(&bytes) {
        reader.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
