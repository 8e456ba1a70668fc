//! The time from an edit of one function's body to a new binary, against that of a cold build in the same process.

use std::fs;
use std::path::Path;

use pointee_compiler::Compiler;

use crate::samples::Samples;
use crate::{Options, Result};

pub(crate) fn run(options: &Options) -> Result {
    println!("Median of {} edits, spread over the file (least to most).", options.runs);
    for file in &options.files {
        measure(file, options.runs.get()).map_err(|error| format!("{}: {error}", file.display()))?;
    }
    Ok(())
}

fn measure(file: &Path, runs: usize) -> Result {
    let mut text = fs::read_to_string(file)?;
    let digits = editable_digits(&text);
    if digits.is_empty() {
        return Err("no `add` has a constant to edit".into());
    }
    let (mut cold, mut warm) = (Samples::default(), Samples::default());
    let mut compiler = Compiler::new();
    let mut binary = build(&mut compiler, &text)?;
    for run in 0..runs {
        let at = digits[run * digits.len() / runs];
        text.replace_range(at..=at, if &text[at..=at] == "3" { "5" } else { "3" });
        let edited = warm.measure(|| build(&mut compiler, &text))?;
        let mut fresh = Compiler::new();
        if edited == binary || edited != cold.measure(|| build(&mut fresh, &text))? {
            return Err(format!("the edit at byte {at} did not give the binary that it should").into());
        }
        binary = edited;
    }
    println!("{}\n  cold build{cold}", file.display());
    println!("  edit      {warm}1/{:.1} of a cold build", cold.median() / warm.median());
    Ok(())
}

fn build(compiler: &mut Compiler, text: &str) -> Result<Vec<u8>> {
    compiler.set_text(text);
    Ok(compiler.build().binary().ok_or("the module has errors")?)
}

/// The offset of the last digit of each line such as `%sum = add i32 %x, 1`.
pub(crate) fn editable_digits(text: &str) -> Vec<usize> {
    let digit_of_line = |(start, _)| {
        let line = text[start..].lines().next()?;
        line.rsplit_once(", ")?.1.parse::<u16>().ok().map(|_| start + line.len() - 1)
    };
    text.match_indices(" = add ").filter_map(digit_of_line).collect()
}
