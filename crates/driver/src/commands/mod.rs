//! The subcommands, one file each.

mod build;
mod check;
mod requirements;
mod session;
mod types;
mod why;

use clap::Subcommand;

use crate::failure::Status;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Compile LLVM IR to SPIR-V
    Build(build::Build),
    /// Report every diagnostic of a build, and write nothing
    Check(check::Check),
    /// List each pointer's deduced type
    Types(types::Types),
    /// Show the evidence behind a pointer's type, and the reason for each of its casts
    Why(why::Why),
    /// List the version, capabilities and extensions that a module needs, each with its first line
    Requirements(requirements::ListRequirements),
}

impl Command {
    pub(crate) fn run(self) -> Status {
        match self {
            Self::Build(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Types(command) => command.run(),
            Self::Why(command) => command.run(),
            Self::Requirements(command) => command.run(),
        }
    }
}
