//! Prints reports, for people or for programs.

mod json;
mod printed;
mod source;
mod text;

pub(crate) use json::write_json;
use pointee_compiler::Severity;
pub(crate) use printed::name_places;
pub(crate) use source::Source;
pub(crate) use text::write_text;

fn severity_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    }
}
