//! A hover as Markdown or as plain text. Names and strings of the input can hold any character, and must stay text.

use lsp_types::{MarkupContent, MarkupKind};
use pointee_ide::{Hover, Lines, Note};

/// How many lines each list shows.
const MAX_ENTRIES: usize = 6;
const MAX_INSTRUCTIONS: usize = 24;

pub(crate) fn hover(hover: &Hover, lines: &Lines<'_>, is_markdown: bool) -> MarkupContent {
    let prose = |message: &str| if is_markdown { prose(message) } else { message.to_owned() };
    let block = |language, lines: &[String]| {
        (!lines.is_empty())
            .then(|| lines.join("\n"))
            .map(|code| if is_markdown { fenced(language, &code) } else { code })
    };
    let note = |note: &Note| format!("{} (line {})", prose(&note.message), lines.position(note.range.start).line + 1);
    let evidence = hover.evidence.iter().map(|chain| match &chain[..] {
        [first, _, _, .., last] => format!("{}, …, then {}", note(first), note(last)),
        steps => steps.iter().map(note).collect::<Vec<_>>().join(", then "),
    });
    let sections = [
        block("llvm", &hover.declaration),
        block("cpp", hover.demangled.as_slice()),
        list("The pointer", evidence.collect()),
        list("Where its uses disagree, it", hover.casts.iter().map(note).collect()),
        block("spirv", &shortened(hover.spirv.clone(), MAX_INSTRUCTIONS, ";")),
        hover.requirements.as_ref().map(|requirements| format!("Requires {requirements}")),
    ];
    let kind = if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
    MarkupContent { kind, value: sections.into_iter().flatten().collect::<Vec<_>>().join("\n\n") }
}

fn shortened(mut lines: Vec<String>, max: usize, lead: &str) -> Vec<String> {
    if lines.len() > max {
        let more = lines.split_off(max - 1).len();
        lines.push(format!("{lead} and {more} more").trim_start().to_owned());
    }
    lines
}

fn list(title: &str, entries: Vec<String>) -> Option<String> {
    (!entries.is_empty()).then(|| format!("{title}\n- {}", shortened(entries, MAX_ENTRIES, "").join("\n- ")))
}

/// The fence is longer than any run of backticks inside.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{code}\n{fence}")
}

/// A message keeps its code spans. A backtick in a quoted name would end one early, so it gets LLVM's escape.
fn prose(message: &str) -> String {
    let mut is_quoted = false;
    let escape = |letter: char| {
        is_quoted ^= letter == '"';
        if letter == '`' && is_quoted { "\\60".to_owned() } else { letter.to_string() }
    };
    message.chars().map(escape).collect()
}
