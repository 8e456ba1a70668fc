//! Finds and runs outside programs.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, thread};

use crate::Result;

pub(crate) const INSTALL_HINT: &str = "run scripts/install-tools, or scripts/test, which also runs the tests";

/// The root of the checkout.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the tests are a folder of the workspace")
}

/// Where `scripts/install-tools` puts what it gets from conda-forge.
pub(crate) fn tools_folder() -> PathBuf {
    repository().join(".tools")
}

/// A program of `.tools/bin` or of `PATH`. A test fails if it is missing.
pub fn tool(name: &str) -> Command {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = [tools_folder().join("bin")].into_iter().chain(env::split_paths(&path));
    let program = folders.map(|folder| folder.join(name)).find(|program| program.is_file());
    Command::new(program.unwrap_or_else(|| panic!("the tests need `{name}`: {INSTALL_HINT}")))
}

/// The `pointee` program, as cargo has just built it for the tests.
pub fn pointee() -> Command {
    own_program("pointee-under-test")
}

/// The `pointee-llvm` helper, which `cargo test --workspace` builds beside it.
pub fn llvm_helper() -> Command {
    own_program("pointee-llvm")
}

/// A program of this workspace. Cargo puts those in the profile's folder, and tests one level down.
pub(crate) fn own_program(name: &str) -> Command {
    let current = env::current_exe().expect("a process knows its program");
    let program = current.ancestors().skip(1).take(2).map(|folder| folder.join(name)).find(|program| program.is_file());
    Command::new(program.unwrap_or_else(|| panic!("`{name}` is not built: run `cargo build --workspace`")))
}

/// Runs a command to its end, with this standard input.
pub fn run(command: &mut Command, input: &[u8]) -> Output {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    let mut stdin = child.stdin.take().expect("standard input is a pipe");
    thread::scope(|scope| {
        // A program may end before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().expect("a child can be waited for")
    })
}

/// The standard output of a command that succeeds, or else what it said.
pub fn stdout_of(command: &mut Command, input: &[u8]) -> Result<Vec<u8>> {
    let output = run(command, input);
    if !output.status.success() {
        let program = Path::new(command.get_program()).file_name().unwrap_or_default().display();
        return Err(format!("{program} failed ({}):\n{}", output.status, String::from_utf8_lossy(&output.stderr)));
    }
    Ok(output.stdout)
}
