//! `pointee check`.

use clap::Args;

use super::session::Session;
use crate::failure::Status;
use crate::load::Inputs;
use crate::options::{CompileOptions, ReportOptions};

#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    compile: CompileOptions,

    #[command(flatten)]
    report: ReportOptions,
}

impl Check {
    pub(crate) fn run(self) -> Status {
        Session::run(self.report, |session| {
            session.reports = session.load(&self.inputs, &self.compile)?.diagnostics();
            session.stopwatch.lap("check");
            Ok(())
        })
    }
}
