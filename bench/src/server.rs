//! The language server over its pipes: latency after an edit and typing a whole function.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::process::Command;

use pointee_lsp_client::{Client, Position, opening, position_of, type_and_compare};
use serde_json::json;

use crate::edits::editable_digits;
use crate::processes::build_pointee;
use crate::samples::Samples;
use crate::{Options, Result, source};

const URI: &str = "file:///bench.ll";
const OPENINGS: usize = 3;
const SCREEN_LINES: usize = 60;
/// The function to type is the one nearest to this length.
const TYPED_BYTES: usize = 2000;

pub(crate) fn run(options: &Options) -> Result {
    let pointee = options.pointee.clone().map_or_else(build_pointee, Ok)?;
    if !options.memory && !options.typing && !options.files.iter().all(|file| source::is_source(file)) {
        println!("Median of {OPENINGS} openings, and of {} edits spread over the file (least to most).", options.runs);
    }
    for file in &options.files {
        println!("{}", file.display());
        measure(&pointee, file, options).map_err(|error| format!("{}: {error}", file.display()))?;
    }
    Ok(())
}

/// Asks each question about the whole file, and those about a place at its last value.
pub(crate) fn browse(pointee: &Path, file: &Path) -> Result {
    let (text, mut client) = (fs::read_to_string(file)?, Client::start(Command::new(pointee), json!({})));
    client.open(URI, &text);
    client.published(URI, 0);
    for feature in ["codeLens", "documentSymbol", "foldingRange", "inlayHint", "semanticTokens/full"] {
        client.ask_at(feature, URI, (0, 0), position_of(&text, text.len()));
    }
    let last = text.rfind('%').ok_or("the module has no value")?;
    let name = position_of(&text, last + 1);
    for feature in ["hover", "references", "completion", "codeAction"] {
        client.ask_at(feature, URI, name, name);
    }
    Ok(())
}

fn measure(pointee: &Path, file: &Path, options: &Options) -> Result {
    if source::is_source(file) {
        return source::measure(pointee, file, options.runs.get());
    }
    let text = fs::read_to_string(file)?;
    if options.typing {
        let function = function_to_type(&text).ok_or("the module defines no function")?;
        let (characters, requests) = (function.len(), type_and_compare(|| Command::new(pointee), &text, function));
        println!(
            "  typed {characters} characters; none of {requests} requests failed; a fresh server answers the same"
        );
        return Ok(());
    }
    if options.memory {
        return crate::memory::measure(pointee, &text);
    }
    let (frame, mut openings) = (opening(URI, &text), Samples::default());
    let mut open = || {
        let mut client = Client::start(Command::new(pointee), json!({}));
        let diagnostics = openings.measure(|| {
            client.send_bytes(&frame);
            client.published(URI, 0)
        });
        diagnostics.iter().all(|each| each["severity"] != 1).then_some(client).ok_or("the module has errors")
    };
    (1..OPENINGS).try_for_each(|_| open().map(drop))?;
    let mut editor = Editor::new(open()?, &text)?;
    println!("  open          {openings}");
    editor.print_latency(options.runs.get(), openings.median())?;
    let (runs, digits) = (options.runs.get(), std::mem::take(&mut editor.digits));
    // A server that is killed writes no profile for `scripts/train`.
    editor.client.exit();
    let mut places: Vec<_> = (0..runs).map(|run| digits[run * digits.len() / runs].0).collect();
    places.dedup();
    crate::refreshes::print(|| Command::new(pointee), &text, &places, openings.median());
    crate::places::print(|| Command::new(pointee), &text, openings.median())
}

fn function_to_type(text: &str) -> Option<Range<usize>> {
    let starts = text.match_indices("\ndefine ").map(|(at, _)| at + 1);
    let functions = starts.filter_map(|start| Some(start..start + text[start..].find("\n}")? + 2));
    functions.min_by_key(|function| function.len().abs_diff(TYPED_BYTES))
}

struct Editor {
    client: Client,
    /// The digits that can change, and what each is now.
    digits: Vec<(Position, u8)>,
    /// For each digit, the nearest place before it that names a pointer.
    pointers: Vec<Position>,
}

impl Editor {
    fn new(client: Client, text: &str) -> Result<Self> {
        let line_starts: Vec<_> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let position = |offset: usize| {
            let line = line_starts.partition_point(|&start| start <= offset) - 1;
            (line, text[line_starts[line]..offset].encode_utf16().count())
        };
        let offsets = editable_digits(text);
        let digits: Vec<_> = offsets.iter().map(|&at| (position(at), text.as_bytes()[at])).collect();
        let pointers = offsets.iter().map(|&at| position(text[..at].rfind(" = getelementptr").unwrap_or(at))).collect();
        if digits.is_empty() {
            Err("no `add` has a constant to edit".into())
        } else {
            Ok(Self { client, digits, pointers })
        }
    }

    /// Changes a digit, and gives the new version.
    fn edit(&mut self, index: usize) -> i64 {
        let ((line, column), digit) = &mut self.digits[index];
        *digit = if *digit == b'3' { b'5' } else { b'3' };
        self.client.edit(URI, (*line, *column), (*line, *column + 1), &char::from(*digit).to_string())
    }

    /// Each time runs from an edit of its own, so each includes the work that the edit causes.
    fn print_latency(&mut self, runs: usize, opening: f64) -> Result {
        let mut samples = <[Samples; 3]>::default();
        for index in (0..runs).map(|run| run * self.digits.len() / runs).collect::<Vec<_>>() {
            samples[0].measure(|| {
                let version = self.edit(index);
                self.client.published(URI, version)
            });
            let pointer = self.pointers[index];
            let top = pointer.0.saturating_sub(SCREEN_LINES / 2);
            let questions = [("hover", pointer, pointer), ("inlayHint", (top, 0), (top + SCREEN_LINES, 0))];
            for ((feature, start, end), samples) in questions.into_iter().zip(&mut samples[1..]) {
                let (version, answer) =
                    samples.measure(|| (self.edit(index), self.client.ask_at(feature, URI, start, end)));
                if answer.is_null() || answer == json!([]) {
                    return Err(format!("{feature} has no answer at line {}", pointer.0 + 1).into());
                }
                self.client.published(URI, version);
            }
        }
        for (name, samples) in ["first edit", "hover", "inlay hints"].iter().zip(samples) {
            println!("  {name:<14}{samples}1/{:.1} of opening", opening / samples.median());
        }
        Ok(())
    }
}
