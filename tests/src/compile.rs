//! Compiles text in this process, with the verifier after each pass and spirv-val on the result.

use clap::Parser;
use pointee::CompileOptions;
use pointee_compiler::{Compiler, Report};

use crate::{Module, Result};

pub struct Compiled {
    pub compiler: Compiler,
    pub reports: Vec<Report>,
    /// `None` if a report is an error.
    pub module: Option<Module>,
}

impl Compiled {
    /// The module, or the errors that prevented it.
    pub fn into_module(self) -> Result<Module> {
        let lines = self.reports.iter().map(|report| self.describe(report));
        let errors = lines.collect::<Vec<_>>().join("\n");
        self.module.ok_or(errors)
    }

    pub(crate) fn describe(&self, report: &Report) -> String {
        let line = line_of(self.compiler.text(), report).map_or("module".to_owned(), |line| format!("line {line}"));
        format!("{line}: {:?} {}: {}", report.code.severity, report.code.name, report.message)
    }
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[command(flatten)]
    options: CompileOptions,
}

/// A compiler that verifies each pass, set up by flags of the command line, such as `--spirv-version 1.2`.
pub fn compiler(flags: &str) -> Result<Compiler> {
    let flags = Flags::try_parse_from(flags.split_whitespace()).map_err(|error| error.to_string())?;
    flags.options.compiler(Compiler::builder().verify_each_pass()).map_err(|error| error.to_string())
}

/// Fails if the flags are wrong or the output is invalid. Errors in the text are in the result.
pub fn compile_with(text: &str, flags: &str) -> Result<Compiled> {
    let mut compiler = compiler(flags)?;
    compiler.set_text(text);
    let output = compiler.build();
    let reports = output.diagnostics().to_vec();
    if compiler.diagnostics() != reports {
        return Err("a check and a build report different diagnostics".to_owned());
    }
    let module = output.words().is_some().then(|| Module::checked(output)).transpose()?;
    Ok(Compiled { compiler, reports, module })
}

/// The valid module that a text must compile to.
#[track_caller]
pub fn compile(text: &str) -> Module {
    compile_with(text, "").and_then(Compiled::into_module).unwrap_or_else(|failure| panic!("{failure}"))
}

/// The errors of a text, each as `line 3: Error code: message`.
#[track_caller]
pub fn errors(text: &str) -> Vec<String> {
    let compiled = compile_with(text, "").unwrap_or_else(|failure| panic!("{failure}"));
    compiled.reports.iter().filter(|report| report.is_error()).map(|report| compiled.describe(report)).collect()
}

/// The line where a report starts, from 1.
pub fn line_of(text: &str, report: &Report) -> Option<usize> {
    report.range.as_ref().map(|range| text[..range.start].matches('\n').count() + 1)
}
