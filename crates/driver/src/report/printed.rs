//! Says where a report is in a text that LLVM printed. The user has no file with those lines, so names must do.

use pointee_compiler::Report;
use pointee_ir::{Entity, Key};

use super::Source;
use crate::options::Format;

/// Adds the function or variable to each message and, where the format shows no line, the instruction.
pub(crate) fn name_places(reports: &mut [Report], text: &str, entities: &[Entity], format: Format) {
    let source = Source::with_offsets("", text, []);
    for report in reports {
        let Some(range) = &report.range else { continue };
        let before = &entities[..entities.partition_point(|entity| entity.range().start <= range.start)];
        let Some(Entity { key: key @ Key::Item(_), .. }) = before.last() else { continue };
        report.message += &match format {
            Format::Text => format!(" (in `{key}`)"),
            Format::Json => format!(" (in `{key}`, at `{}`)", source.excerpt(range).text.trim()),
        };
    }
}
