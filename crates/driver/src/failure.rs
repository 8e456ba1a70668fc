//! Exit codes, and the errors that come from around the compiler and not from the module.

use std::io;
use std::process::ExitCode;

use pointee_compiler::{Code, Report};

pub(crate) const USAGE: Code = Code::error("usage", "The command line asks for something that cannot be done.");
pub(crate) const IO: Code = Code::error("io", "A file or stream cannot be read or written.");
pub(crate) const NOT_TEXT: Code = Code::error("not-text", "The input is neither LLVM IR as text nor bitcode.");
pub(crate) const HELPER: Code = Code::error("helper", "The program `pointee-llvm` is missing, or died.");
pub(crate) const LLVM: Code = Code::error("llvm", "LLVM cannot read, link or optimise the input.");
pub(crate) const UNKNOWN_EXTENSION: Code =
    Code::warning("unknown-extension", "`--ext` names an extension that pointee does not know.");

/// The codes that only the program reports.
pub const CODES: &[&Code] = &[&HELPER, &IO, &LLVM, &NOT_TEXT, &UNKNOWN_EXTENSION, &USAGE];

/// An error that ends a command.
pub(crate) type Failure = Box<Report>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done = 0,
    Failed = 1,
    Misused = 2,
}

impl Status {
    pub(crate) fn of(reports: &[Report]) -> Self {
        match reports.iter().find(|report| report.is_error()) {
            Some(report) if *report.code == USAGE => Self::Misused,
            Some(_) => Self::Failed,
            None => Self::Done,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

pub(crate) fn failure(code: &'static Code, message: impl Into<String>, help: impl Into<String>) -> Failure {
    Box::new(Report::new(code, message).with_help(help))
}

/// `action` is a verb, such as "read".
pub(crate) fn io_failure(action: &str, name: &str, error: &io::Error) -> Failure {
    Box::new(Report::new(&IO, format!("cannot {action} {name}: {error}")))
}
