//! `pointee check`.

use clap::Args;

use super::session::Session;
use crate::failure::Status;
use crate::input::Input;
use crate::options::{CompileOptions, ReportOptions};

#[derive(Args)]
pub(crate) struct Check {
    /// The LLVM IR; `-` is standard input
    #[arg(value_name = "IN")]
    input: Input,

    #[command(flatten)]
    compile: CompileOptions,

    #[command(flatten)]
    report: ReportOptions,
}

impl Check {
    pub(crate) fn run(self) -> Status {
        Session::run(self.report, |session| {
            session.reports = session.load(&self.input, &self.compile)?.diagnostics();
            session.stopwatch.lap("check");
            Ok(())
        })
    }
}
