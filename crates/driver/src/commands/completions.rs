//! `pointee completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::session::Session;
use crate::CommandLine;
use crate::failure::Status;
use crate::options::ReportOptions;
use crate::output::Destination;

#[derive(Args)]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Status {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut CommandLine::command(), "pointee", &mut script);
        Session::run(ReportOptions::default(), |_| Destination::Standard.write(&script))
    }
}
