//! A scratch folder in which to run the `pointee` program.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use pointee_tests::{pointee, run};
use tempfile::TempDir;

pub const KERNEL: &str = include_str!("../../../examples/saxpy.ll");
/// It has an error at 2:24, and one at 7:12.
pub const BROKEN: &str = "\
define i32 @first() {
  %sum = add i32 1234, %missing
  ret i32 %sum
}

define void @second() {
  br label %nowhere
}
";

pub struct Sandbox(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    /// A folder that holds `kernel.ll` and `broken.ll`.
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        sandbox.write("kernel.ll", KERNEL);
        sandbox.write("broken.ll", BROKEN);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Runs `pointee` with these arguments, which spaces separate.
    pub fn pointee(&self, arguments: &str) -> Ran {
        self.run(pointee().args(arguments.split_whitespace()), &[])
    }

    /// Runs a line of bash, in which `$pointee` is the program.
    pub fn shell(&self, line: &str) -> Ran {
        self.run(Command::new("bash").args(["-o", "pipefail", "-c", line]).env("pointee", pointee().get_program()), &[])
    }

    pub fn run(&self, command: &mut Command, input: &[u8]) -> Ran {
        let output = run(command.current_dir(self.0.path()), input);
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(!stderr.contains("internal error"), "{stderr}");
        Ran { code: output.status.code(), stdout: output.stdout, stderr }
    }
}

impl Ran {
    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn done(self) -> Vec<u8> {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// The standard output, as text, of a run that must succeed.
    #[track_caller]
    pub fn text(self) -> String {
        String::from_utf8(self.done()).unwrap()
    }

    #[track_caller]
    pub fn ends_with(&self, code: i32, message: &str) {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        assert!(self.stderr.contains(message), "`{message}` is not in:\n{}", self.stderr);
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}
