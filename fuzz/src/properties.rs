//! What must hold for any input. A broken property panics, which libFuzzer reports with the input.

use libfuzzer_sys::Corpus;
use pointee_compiler::{Code, Compiler, Severity};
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
    let output = flags::compiler(text).build();
    if let Some(report) = output.diagnostics().iter().find(|report| *report.code == Code::INTERNAL) {
        panic!("internal error: {}", report.message);
    }
    // A change seldom mends an error, so a refused input would only breed more of its kind.
    let Some(binary) = output.binary() else { return Corpus::Reject };
    if let Some(fault) = validate(&binary, Rules::All).first() {
        panic!("invalid output: {fault}");
    }
    Corpus::Keep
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
