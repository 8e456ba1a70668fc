//! Runs each file under `tests/cases` as a test, named by its path.

use std::fs;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use pointee_tests::case;

fn main() -> ExitCode {
    let folder = case::folder();
    let trials = ["ll", "cl"].into_iter().flat_map(|extension| case::files_with(extension, &folder)).map(|file| {
        let name = file.strip_prefix(&folder).expect("the file is in the folder").with_extension("");
        Trial::test(name.display().to_string(), move || {
            let text = fs::read_to_string(&file)?;
            let is_source = file.extension().is_some_and(|extension| extension == "cl");
            Ok(case::run(&if is_source { case::from_opencl(&text)? } else { text })?)
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}
