//! What must hold for any input. A broken property panics, which libFuzzer reports with the input.

use libfuzzer_sys::Corpus;
use pointee_compiler::{Code, Compiler, Output, Severity};
use pointee_ir::{locate, print_source, source_diagnostics};
use pointee_validate::{MAX_FAULTS, Rules, validate};

use crate::flags;

/// Each diagnostic lies in the text, and a module without errors prints as another without errors.
pub fn parser(text: &str) {
    let mut compiler = Compiler::new();
    compiler.set_text(text);
    for diagnostic in source_diagnostics(compiler.db()) {
        assert!(text.get(locate(compiler.db(), &diagnostic.place)).is_some(), "not in the text: {diagnostic:?}");
    }
    let printed = print_source(compiler.db());
    if first_source_error(&compiler).is_none() {
        compiler.set_text(printed);
        assert_eq!(first_source_error(&compiler), None, "the printed module does not parse");
    }
}

/// A build reports an error in the input, or its output is valid.
pub fn pipeline(text: &str) -> Corpus {
    let compiler = flags::compiler(text);
    check_output(&compiler.build());
    // The changes of a text that does not parse seldom reach the passes.
    if first_source_error(&compiler).is_none() { Corpus::Keep } else { Corpus::Reject }
}

fn check_output(output: &Output) {
    if let Some(report) = output.diagnostics().iter().find(|report| *report.code == Code::INTERNAL) {
        panic!("internal error: {}", report.message);
    }
    if let Some(fault) = output.binary().and_then(|binary| validate(&binary, Rules::All).pop()) {
        panic!("invalid output: {fault}");
    }
}

/// The faults are few, and a binary that breaks a rule of ids is never valid.
pub fn validator(binary: &[u8]) {
    let faults = validate(binary, Rules::All);
    assert!(faults.len() <= MAX_FAULTS);
    assert!(!faults.is_empty() || validate(binary, Rules::Ids).is_empty());
}

fn first_source_error(compiler: &Compiler) -> Option<String> {
    let mut diagnostics = source_diagnostics(compiler.db()).into_iter();
    diagnostics.find(|diagnostic| diagnostic.code.severity == Severity::Error).map(|error| error.message)
}
