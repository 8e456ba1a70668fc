//! The programs behind the tests.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use pointee_tests::differential::command::Differential;
use pointee_tests::mutation::Mutations;

#[derive(Parser)]
enum Command {
    /// Compare generated programs on the host and on the OpenCL device that OCL_ICD_VENDORS selects
    Differential(Differential),
    /// Compile mutations of modules, and look for a crash, a hang or invalid output
    Mutations(Mutations),
    /// Run prepared launches on the OpenCL device. The tests start this, so that a driver's crash is not theirs
    #[command(hide = true)]
    Launch { folders: Vec<PathBuf> },
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Differential(command) => command.run(),
        Command::Mutations(command) => command.run(),
        Command::Launch { folders } => pointee_tests::device::serve(&folders),
    }
}
