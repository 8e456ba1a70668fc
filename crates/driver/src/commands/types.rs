//! `pointee types`.

use std::fmt::Write;

use clap::Args;
use pointee_compiler::PointerType;
use pointee_ir::Identifier;
use serde_json::{Value, json};

use super::session::Session;
use crate::failure::Status;
use crate::load::Inputs;
use crate::options::{CompileOptions, Format, ReportOptions};
use crate::report::Source;

#[derive(Args)]
pub(crate) struct Types {
    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    compile: CompileOptions,

    #[command(flatten)]
    report: ReportOptions,
}

impl Types {
    pub(crate) fn run(self) -> Status {
        Session::run(self.report, |session| {
            let compiler = session.load(&self.inputs, &self.compile)?;
            session.reports = compiler.diagnostics();
            let pointers = compiler.pointer_types();
            match self.report.format {
                Format::Text => session.answer_text(&as_text(&pointers))?,
                Format::Json => {
                    let source =
                        Source::with_offsets("", compiler.text(), pointers.iter().map(|each| each.range.start));
                    session.answer_json("pointers", pointers.iter().map(|pointer| as_json(&source, pointer)).collect());
                }
            }
            Ok(())
        })
    }
}

fn as_text(pointers: &[PointerType]) -> String {
    let mut text = String::new();
    for pointers in pointers.chunk_by(|a, b| a.definition == b.definition) {
        let is_variable = pointers[0].value.starts_with('@');
        if !is_variable {
            let _ = writeln!(text, "@{}", Identifier(&pointers[0].definition));
        }
        for PointerType { value, ty, .. } in pointers {
            let _ = writeln!(text, "{}{value}: {ty}", if is_variable { "" } else { "  " });
        }
        let structs: std::collections::BTreeSet<_> = pointers.iter().flat_map(|pointer| &pointer.structs).collect();
        structs.iter().for_each(|definition| _ = writeln!(text, "  where {definition}"));
    }
    text
}

/// The source must know where the pointer's range starts.
pub(super) fn as_json(source: &Source<'_>, pointer: &PointerType) -> Value {
    let position = source.position(pointer.range.start);
    json!({
        "definition": pointer.definition,
        "value": pointer.value,
        "type": pointer.ty,
        "pointee": pointer.pointee,
        "structs": pointer.structs,
        "line": position.line,
        "column": position.column,
    })
}
