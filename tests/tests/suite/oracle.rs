//! LLVM as the judge of pointee's parser, verifier and printer.

use std::path::{Path, PathBuf};
use std::{env, fs};

use pointee_compiler::{Code, Compiler};
use pointee_tests::mutation::mutate;
use pointee_tests::{Result, llvm_helper, repository, stdout_of, tool};

use crate::toolchain::input;

/// LLVM's own print of a module, which is the same for every way to write it, or LLVM's objection.
fn read_by_llvm(text: &str) -> Result<String> {
    let printed = stdout_of(llvm_helper().args(["-O0", "module", &text.len().to_string()]), text.as_bytes())?;
    Ok(String::from_utf8_lossy(&printed).into_owned())
}

/// Whether both accept the text, where a pass answers for the signatures and addresses of intrinsics.
/// It is an error if only one does, or if pointee prints another module.
fn compare(text: &str) -> Result<bool> {
    let mut compiler = Compiler::new();
    compiler.set_text(text);
    let error = pointee_ir::source_diagnostics(compiler.db()).into_iter().find(|diagnostic| diagnostic.is_error());
    let expected = match (read_by_llvm(text), error) {
        (Ok(expected), None) => expected,
        (Err(_), Some(_)) => return Ok(false),
        // LLVM's verifier never ends on some cycles of debug information, and so has no verdict.
        (Err(objection), None) if objection.contains("SIGXCPU") => return Ok(false),
        (Ok(_), Some(error)) if *error.code == Code::LIMIT => return Ok(false),
        (Ok(_), Some(error)) => return Err(format!("only pointee refuses: {}", error.message)),
        (Err(_), None) if compiler.diagnostics().iter().any(is_about_intrinsic) => return Ok(false),
        (Err(objection), None) => return Err(format!("only LLVM refuses: {objection}")),
    };
    let found = read_by_llvm(&pointee_ir::print_source(compiler.db()))?;
    match expected.lines().chain(["the end"]).zip(found.lines().chain(["the end"])).find(|(a, b)| a != b) {
        Some((expected, found)) => Err(format!("pointee prints\n{found}\nfor\n{expected}")),
        None => Ok(true),
    }
}

fn is_about_intrinsic(report: &pointee_compiler::Report) -> bool {
    report.code.name == "intrinsic-signature"
        || report.message.starts_with("`@llvm.") && report.message.contains("has no address")
}

/// Every module of the tests and examples, in a fixed order, but for those that are too new for LLVM 22.
pub fn modules() -> Vec<PathBuf> {
    let mut pending = ["tests", "examples", "crates"].map(|folder| repository().join(folder)).to_vec();
    let mut found = Vec::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() && !path.ends_with("llvm-23") {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}

#[track_caller]
fn assert_agreement(verdicts: &[(String, Result<bool>)]) {
    let describe = |(name, verdict): &(String, Result<bool>)| Some(format!("{name}: {}", verdict.as_ref().err()?));
    let disagreements: Vec<_> = verdicts.iter().filter_map(describe).collect();
    assert!(disagreements.is_empty(), "{} of {}:\n{}", disagreements.len(), verdicts.len(), disagreements.join("\n"));
    for outcome in [true, false] {
        assert!(verdicts.iter().any(|(_, verdict)| *verdict == Ok(outcome)), "some must be accepted, and some refused");
    }
}

#[test]
fn each_test_module_is_the_same_to_llvm() {
    let verdict = |path: &PathBuf| (path.display().to_string(), compare(&read(path)));
    assert_agreement(&modules().iter().map(verdict).collect::<Vec<_>>());
}

#[test]
fn host_code_with_debug_information_is_the_same_to_llvm() {
    for (compiler, flags, source) in [
        ("clang++-22", "-S -emit-llvm -O0", "host.cpp"),
        ("clang++-22", "-S -emit-llvm -O2", "host.cpp"),
        ("clang++-19", "-S -emit-llvm -O1", "host.cpp"),
        ("rustc", "--emit=llvm-ir --crate-type=lib --edition=2024 -Copt-level=0", "host.rs"),
        ("rustc", "--emit=llvm-ir --crate-type=lib --edition=2024 -Copt-level=2", "host.rs"),
    ] {
        let scratch = tempfile::tempdir().unwrap();
        let module = scratch.path().join("host.ll");
        stdout_of(tool(compiler).args(flags.split(' ')).arg("-g").arg(input(source)).arg("-o").arg(&module), &[])
            .unwrap();
        let text = read(&module);
        assert!(text.contains("!DILocalVariable") && text.contains("landingpad"));
        assert_eq!(compare(&text), Ok(true), "{compiler} {flags}");
    }
}

/// The usual seeds have fixed modules, so that a new case changes no mutation. `POINTEE_ORACLE_SEEDS` asks for a longer
/// run, which goes on with every module.
#[test]
fn mutations_are_errors_exactly_where_llvm_says() {
    const USUAL_SEEDS: usize = 200;
    let seeds = env::var("POINTEE_ORACLE_SEEDS").map_or(USUAL_SEEDS, |count| count.parse().unwrap());
    let fixed = ["crates/ir/tests/ir/tour.ll", "examples/saxpy.ll", "tests/tests/suite/inputs/swapped.ll"];
    let (fixed, all) = (fixed.map(|path| repository().join(path)), modules());
    let verdict = |seed: usize| {
        let paths = if seed < USUAL_SEEDS { &fixed[..] } else { &all };
        let path = &paths[seed % paths.len()];
        let text = mutate(&mut fastrand::Rng::with_seed(seed as u64), &read(path));
        (format!("seed {seed} of {}", path.display()), compare(&text))
    };
    assert_agreement(&(0..seeds).map(verdict).collect::<Vec<_>>());
}
