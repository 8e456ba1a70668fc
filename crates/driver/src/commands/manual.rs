//! `pointee manual`.

use std::fs;
use std::path::PathBuf;

use clap::{Args, CommandFactory};

use super::session::Session;
use crate::CommandLine;
use crate::failure::{Status, io_failure};
use crate::options::ReportOptions;

#[derive(Args)]
pub(crate) struct Manual {
    /// Where to write `pointee.1` and a page for each command, such as `~/.local/share/man/man1`
    folder: PathBuf,
}

impl Manual {
    pub(crate) fn run(self) -> Status {
        Session::run(ReportOptions::default(), |_| {
            fs::create_dir_all(&self.folder)
                .and_then(|()| clap_mangen::generate_to(CommandLine::command(), &self.folder))
                .map_err(|error| io_failure("write to", &self.folder.to_string_lossy(), &error))
        })
    }
}
