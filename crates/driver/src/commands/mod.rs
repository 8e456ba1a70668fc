//! The subcommands, one file each.

mod build;
mod check;
mod session;

use clap::Subcommand;

use crate::failure::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Compile LLVM IR to SPIR-V
    Build(build::Build),
    /// Report every diagnostic of a build, and write nothing
    Check(check::Check),
}

impl Command {
    pub(crate) fn run(self) -> Status {
        match self {
            Self::Build(command) => command.run(),
            Self::Check(command) => command.run(),
        }
    }
}
