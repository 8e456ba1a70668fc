//! The source files and headers that something is reported in.
//!
//! They follow the listing, from an offset that no listing reaches, so a range still says which file it is in.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, fs};

use pointee_clang::{LineStarts, Message, Spot};
use pointee_compiler::{Compiler, MAX_TEXT_BYTES, Related, Report};

const FIRST_OFFSET: usize = usize::MAX / 2;

/// The inputs as they were before `-O`.
#[derive(Clone)]
pub(crate) struct Unoptimized {
    /// Few builds need it.
    pub(crate) compiler: Rc<LazyCell<Compiler, Box<dyn FnOnce() -> Compiler>>>,
    /// That of the only input, if it is a text.
    pub(crate) name: Option<String>,
}

#[derive(Clone, Default)]
pub(crate) struct Originals {
    /// The inputs that are source, by the names that the user gave them.
    pub(crate) inputs: Vec<String>,
    /// All inputs, if LLVM made one text of them.
    pub(crate) unoptimized: Option<Unoptimized>,
    files: Vec<File>,
    /// The index of each file by every spelling so far; `None` if it cannot be read.
    indices: HashMap<PathBuf, Option<usize>>,
}

#[derive(Clone)]
pub(super) struct File {
    pub(super) name: String,
    pub(super) start: usize,
    pub(super) text: String,
    lines: LineStarts,
}

impl Originals {
    pub(crate) fn holds(offset: usize) -> bool {
        offset >= FIRST_OFFSET
    }

    pub(super) fn file_at(&self, offset: usize) -> Option<&File> {
        self.files[..self.files.partition_point(|file| file.start <= offset)].last()
    }

    /// A message of clang's about an input.
    pub(crate) fn report(&mut self, input: &str, Message { code, spot, text, notes }: Message) -> Report {
        let mut range_of = |it: Option<Spot>| it.and_then(|it| self.range(&it.file, it.line, it.column, it.end_column));
        let mut report = Report::new(code, text);
        (report.range, report.input) = (range_of(spot.clone()), Some(input.to_owned()));
        // `#line` can name a file that does not exist.
        if let Some(Spot { file, line, .. }) = spot.filter(|_| report.range.is_none()) {
            report.message += &format!(" (at {}:{line})", file.escape_debug());
        }
        for (spot, note) in notes {
            match range_of(spot) {
                Some(range) => report.related.push(Related::new(range, note)),
                None => report.message += &format!("; {note}"),
            }
        }
        report
    }

    pub(super) fn range(
        &mut self,
        path: &str,
        line: u32,
        column: Option<u32>,
        end_column: Option<u32>,
    ) -> Option<Range<usize>> {
        let index = self.index(Path::new(path))?;
        let File { start, text, lines, .. } = &self.files[index];
        let range = lines.range(text, line, column, end_column);
        Some(start + range.start..start + range.end)
    }

    fn index(&mut self, path: &Path) -> Option<usize> {
        if let Some(&known) = self.indices.get(path) {
            return known;
        }
        let index = path.canonicalize().ok().and_then(|real| {
            let index = self.indices.get(&real).copied().unwrap_or_else(|| self.read(path, &real));
            *self.indices.entry(real).or_insert(index)
        });
        *self.indices.entry(path.to_owned()).or_insert(index)
    }

    fn read(&mut self, path: &Path, real: &Path) -> Option<usize> {
        fs::metadata(real).ok().filter(|it| it.is_file() && it.len() <= MAX_TEXT_BYTES as u64)?;
        // clang's columns count bytes, so each that is no UTF-8 stays one.
        let mut text = String::new();
        for chunk in fs::read(real).ok()?.utf8_chunks() {
            text.extend([chunk.valid(), &"?".repeat(chunk.invalid().len())]);
        }
        // To clang a lone CR ends a line too.
        let text = Vec::from_iter(text.split("\r\n").map(|part| part.replace('\r', "\n"))).join("\r\n");
        let given = self.inputs.iter().find(|input| Path::new(input).canonicalize().is_ok_and(|it| it == real));
        let name = given.cloned().unwrap_or_else(|| {
            let near = env::current_dir().ok().and_then(|here| real.strip_prefix(here.canonicalize().ok()?).ok());
            near.unwrap_or(path).components().collect::<PathBuf>().display().to_string()
        });
        self.add(&name, &text);
        Some(self.files.len() - 1)
    }

    /// Gives the offset at which the text starts.
    pub(super) fn add(&mut self, name: &str, text: &str) -> usize {
        let start = self.files.last().map_or(FIRST_OFFSET, |last| last.start + last.text.len() + 1);
        self.files.push(File { name: name.to_owned(), start, lines: LineStarts::of(text), text: text.to_owned() });
        start
    }
}
