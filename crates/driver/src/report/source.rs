//! Lines and columns of byte offsets, and the excerpts that show them.
//!
//! One sweep over the text finds all positions, and an excerpt has a bounded length. So the cost is linear even when a
//! single line of megabytes holds every error.

use std::collections::BTreeMap;
use std::ops::Range;

use pointee_compiler::Report;

/// How many bytes of a line an excerpt has at most, before and after the start of a range.
const REACH: usize = 100;
const ELLIPSIS: &str = "...";

/// Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// A line, or the part of it that is near a range.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub(crate) text: String,
    /// The bytes of `text` that the range covers.
    pub(crate) marked: Range<usize>,
    pub(crate) starts_line: bool,
}

pub(crate) struct Source<'a> {
    /// Empty if no input was read.
    pub(crate) name: &'a str,
    text: &'a str,
    positions: BTreeMap<usize, Position>,
}

impl<'a> Source<'a> {
    /// A source that knows the positions that these reports mention.
    pub(crate) fn new(name: &'a str, text: &'a str, reports: &[Report]) -> Self {
        let ranges = |report: &Report| {
            let related = report.related.iter().map(|related| related.range.clone());
            report.range.clone().into_iter().chain(related).collect::<Vec<_>>()
        };
        Self::with_offsets(name, text, reports.iter().flat_map(ranges).flat_map(|range| [range.start, range.end]))
    }

    pub(crate) fn with_offsets(name: &'a str, text: &'a str, offsets: impl IntoIterator<Item = usize>) -> Self {
        let mut position = Position { line: 1, column: 1 };
        let mut positions: BTreeMap<_, _> = offsets.into_iter().map(|offset| (offset, position)).collect();
        let mut swept = text.len() - text.trim_start_matches('\u{FEFF}').len();
        for (&offset, slot) in &mut positions {
            let end = text.floor_char_boundary(offset).max(swept);
            let mut passed = &text[swept..end];
            if let Some((lines, rest)) = passed.rsplit_once('\n') {
                position = Position { line: position.line + lines.matches('\n').count() + 1, column: 1 };
                passed = rest;
            }
            position.column += passed.chars().count();
            (*slot, swept) = (position, end);
        }
        Self { name, text, positions }
    }

    /// The offset must be among those that the source was made with.
    pub(crate) fn position(&self, offset: usize) -> Position {
        self.positions[&offset]
    }

    pub(crate) fn excerpt(&self, range: &Range<usize>) -> Excerpt {
        let boundary = |offset| self.text.floor_char_boundary(offset);
        let start = boundary(range.start);
        let (first, last) = (boundary(start.saturating_sub(REACH)), boundary(start + REACH));
        let (before, after) = (&self.text[first..start], &self.text[start..last]);
        let mut text = match before.rsplit_once('\n') {
            Some((_, line)) => line.to_owned(),
            None if first == 0 => before.trim_start_matches('\u{FEFF}').to_owned(),
            None => format!("{ELLIPSIS}{before}"),
        };
        let (rest, is_cut) = after.split_once('\n').map_or((after, last < self.text.len()), |(line, _)| (line, false));
        let rest = rest.trim_end_matches('\r');
        let marked = text.len()..text.len() + boundary(range.end).saturating_sub(start).min(rest.len());
        text += rest;
        if is_cut {
            text += ELLIPSIS;
        }
        Excerpt { text, marked, starts_line: first == 0 || before.contains('\n') }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_a_byte_order_mark() {
        let source = Source::with_offsets("", "\u{FEFF}ab\r\n\né x", [11, 4, 0, 12]);
        let positions = [0, 4, 11, 12].map(|offset| source.position(offset)).map(|at| (at.line, at.column));
        assert_eq!(positions, [(1, 1), (1, 2), (3, 3), (3, 4)]);
    }

    #[test]
    fn an_excerpt_is_one_line() {
        let source = Source::with_offsets("", "one\r\ntwo words\r\nthree", []);
        assert_eq!(source.excerpt(&(9..19)), Excerpt { text: "two words".into(), marked: 4..9, starts_line: true });
        assert_eq!(source.excerpt(&(21..21)), Excerpt { text: "three".into(), marked: 5..5, starts_line: true });
    }

    #[test]
    fn a_long_line_is_cut_around_the_range() {
        let text = format!("{0}here{0}", "€".repeat(1000));
        let excerpt = Source::with_offsets("", &text, []).excerpt(&(3000..3004));
        assert_eq!(excerpt.text, format!("...{}here{}...", "€".repeat(34), "€".repeat(32)));
        assert_eq!(&excerpt.text[excerpt.marked], "here");
    }
}
