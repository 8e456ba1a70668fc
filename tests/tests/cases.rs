//! Runs each file under `tests/cases` as a test, named by its path.

use std::fs;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use pointee_tests::case;

fn main() -> ExitCode {
    let folder = case::folder();
    let trials = case::files_in(&folder).into_iter().map(|file| {
        let name = file.strip_prefix(&folder).expect("the file is in the folder").with_extension("");
        Trial::test(name.display().to_string(), move || Ok(case::run(&fs::read_to_string(file)?)?))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
