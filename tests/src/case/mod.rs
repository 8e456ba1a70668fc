//! Case files: modules whose comments say what must become of them.

mod check;
mod directives;
mod values;

use std::fs;
use std::path::{Path, PathBuf};

use directives::{Directives, Expected};
use pointee_compiler::Report;

use crate::device::{self, Launch};
use crate::{Compiled, Module, Result, compile_with, line_of, repository};

pub fn folder() -> PathBuf {
    repository().join("tests/cases")
}

/// The `.ll` files at any depth of a folder, sorted.
pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("cannot list {}: {error}", folder.display()));
    let paths = entries.map(|entry| entry.expect("a folder can be listed").path());
    let mut files: Vec<_> = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ll"));
    files.sort();
    files
}

/// Checks all that the text of a case expects, once for each of its `FLAGS` lines.
pub fn run(text: &str) -> Result {
    let directives = Directives::parse(text)?;
    if directives.flags.is_empty() {
        return run_with(text, &directives, "");
    }
    let run_one =
        |flags: &String| run_with(text, &directives, flags).map_err(|error| format!("with `{flags}`: {error}"));
    directives.flags.iter().try_for_each(run_one)
}

fn run_with(text: &str, directives: &Directives, flags: &str) -> Result {
    let compiled = compile_with(text, flags)?;
    check_diagnostics(&directives.diagnostics, &compiled)?;
    if !directives.ir.is_empty() {
        check::check_all(&directives.ir, &compiled.compiler.ir())?;
    }
    let Some(module) = compiled.module else {
        let expects_module =
            directives.casts.is_some() || !directives.assembly.is_empty() || !directives.output.is_empty();
        return if expects_module { Err("a case with an error has no module to check".to_owned()) } else { Ok(()) };
    };
    check::check_all(&directives.assembly, &module.assembly())?;
    if let Some(expected) = directives.casts.filter(|&expected| expected != module.pointer_casts()) {
        return Err(format!("{} pointer casts, not {expected}, in:\n{}", module.pointer_casts(), module.assembly()));
    }
    let unoptimised = compile_with(text, &format!("{flags} --disable-pass bitcasts")).and_then(Compiled::into_module);
    let mut modules = vec![module, unoptimised.map_err(|error| format!("{WITHOUT_BITCASTS}{error}"))?];
    modules.dedup();
    if directives.output.is_empty() { Ok(()) } else { check_values(directives, &modules) }
}

const WITHOUT_BITCASTS: &str = "with `--disable-pass bitcasts`: ";

/// Each diagnostic must have a comment, and each comment a diagnostic.
fn check_diagnostics(expected: &[Expected], compiled: &Compiled) -> Result {
    let matches = |expected: &Expected, report: &Report| {
        expected.line == line_of(compiled.compiler.text(), report)
            && (expected.severity, expected.code.as_str()) == (report.code.severity, report.code.name)
            && [&report.message].into_iter().chain(&report.help).any(|text| text.contains(&expected.text))
    };
    let unexpected =
        compiled.reports.iter().filter(|report| !expected.iter().any(|expected| matches(expected, report)));
    let missing = expected.iter().filter(|expected| !compiled.reports.iter().any(|report| matches(expected, report)));
    let failures: Vec<_> = unexpected
        .map(|report| format!("unexpected: {}", compiled.describe(report)))
        .chain(missing.map(|expected| format!("missing: {expected:?}")))
        .collect();
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
}

/// `modules` holds the default one, and then the one without bitcast elimination if that differs.
fn check_values(directives: &Directives, modules: &[Module]) -> Result {
    let launch = |module: &Module| Launch {
        binary: module.binary(),
        input: values::to_bytes(&directives.input),
        output_length: values::to_bytes(&directives.output).len(),
    };
    let results = device::run_all(&modules.iter().map(launch).collect::<Vec<_>>());
    for (result, context) in results.into_iter().zip(["", WITHOUT_BITCASTS]) {
        match result {
            Ok(buffer) => values::compare(&directives.output, &buffer).map_err(|error| format!("{context}{error}"))?,
            Err(rejection) if directives.faulty_drivers.iter().any(|name| rejection.platform.contains(name)) => {
                eprintln!("not run, because of a known fault: {rejection}");
            }
            Err(rejection) => return Err(format!("{context}{rejection}")),
        }
    }
    Ok(())
}
