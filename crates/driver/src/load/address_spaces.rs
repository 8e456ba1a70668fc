//! Renumbers the address spaces of AdaptiveCpp's modules, in which 0 is generic and 4 is private.
//!
//! The triple does not reveal such a module. Its variables do, which are in space 4, and so does the entry `A4` of its
//! data layout. The text is edited within its lines, so that diagnostics keep their line numbers.

use bstr::ByteSlice;
use pointee_compiler::Code;
use pointee_ir::{Lexer, Token};

use crate::failure::{Failure, failure};

/// The module with the usual numbers, in which 0 is private and 4 is generic.
pub(super) fn standardize(name: &str, text: String) -> Result<String, Failure> {
    if !may_be_swapped(text.as_bytes()) {
        return Ok(text);
    }
    let tokens: Vec<_> = Lexer::new(&text, 0).collect();
    let cursors = || (0..tokens.len()).map(|at| Cursor { text: &text, tokens: &tokens, at });
    let has_a4 = cursors().filter_map(Cursor::layout).flatten().any(|entry| entry == "A4");
    let is_space_4 = |space: &str| space.parse() == Ok(4) || has_a4 && space == "\"A\"";
    let swapped = cursors().filter_map(Cursor::alloca_space).filter(|space| is_space_4(space)).count();
    if swapped == 0 && !has_a4 {
        return Ok(text);
    }
    if swapped < cursors().filter(|cursor| cursor.spelling(0) == "alloca").count() {
        let message =
            format!("{name} has its stack in address space 4, as from AdaptiveCpp, but an `alloca` elsewhere");
        let help = "allocate every variable in space 0; or every one in space 4, which makes 4 private and 0 generic";
        return Err(failure(&Code::UNSUPPORTED, message, help));
    }
    let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, new) in cursors().filter_map(|cursor| Some((tokens[cursor.at].range(), cursor.replacement()?))) {
        edited.extend([&text[copied..range.start], &new]);
        copied = range.end;
    }
    Ok(edited + &text[copied..])
}

/// A quick search that spares other modules the lexer.
fn may_be_swapped(text: &[u8]) -> bool {
    let follows_comma = |at: usize| text[..at].trim_ascii_end().ends_with(b",");
    let starts_entry = |at: usize| text[..at].ends_with(b"-") || text[..at].ends_with(b"\"");
    text.find_iter("addrspace").any(follows_comma) || text.find_iter("A4").any(starts_entry)
}

/// One token, with a view of its neighbours.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    text: &'a str,
    tokens: &'a [Token],
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Empty before the first token and after the last.
    fn spelling(self, offset: isize) -> &'a str {
        self.tokens.get(self.at.wrapping_add_signed(offset)).map_or("", |token| &self.text[token.range()])
    }

    /// The entries, if this is the string of the data layout.
    fn layout(self) -> Option<impl Iterator<Item = &'a str>> {
        let entries = (self.spelling(-2) == "datalayout").then(|| self.spelling(0).trim_matches('"').split('-'))?;
        Some(entries.filter(|entry| !entry.is_empty()))
    }

    /// Only an `alloca` has a comma before `addrspace`.
    fn alloca_space(self) -> Option<&'a str> {
        (self.spelling(0) == "addrspace" && self.spelling(-1) == ",").then(|| self.spelling(2))
    }

    /// Space 0 is mostly left unsaid, so its new number must be added to pointer types and variables.
    fn replacement(self) -> Option<String> {
        let (word, follows_space) = (self.spelling(0), self.spelling(-4) == "addrspace");
        match word {
            "ptr" if self.spelling(1) != "addrspace" => Some("ptr addrspace(4)".into()),
            "global" | "constant" if self.spelling(-1) == "externally_initialized" => None,
            "global" | "constant" | "externally_initialized" | "*" if !follows_space => {
                Some(format!(" addrspace(4) {word}"))
            }
            _ if self.spelling(-2) == "addrspace" => match word.parse() {
                Ok(0) => Some("4".into()),
                Ok(4) => Some("0".into()),
                _ => None,
            },
            _ => self.layout().map(standard_layout),
        }
    }
}

/// Functions are where plain pointers point, which is now space 4. What the optimiser adds goes to the global space.
fn standard_layout<'a>(entries: impl Iterator<Item = &'a str>) -> String {
    let mut entries: Vec<_> = entries.filter(|&entry| entry != "A4").collect();
    for default in ["P4", "G1"] {
        if !entries.iter().any(|entry| entry.starts_with(&default[..1])) {
            entries.push(default);
        }
    }
    format!("\"{}\"", entries.join("-"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(text: &str) -> String {
        standardize("m", text.into()).map_or_else(|failure| failure.message, |text| text.to_string())
    }

    #[test]
    fn spaces_0_and_4_change_places() {
        let swapped = "target datalayout = \"e-A4-n8\" @a = global i8* null @b = addrspace(1) constant ptr null \
            alloca ptr addrspace(0), addrspace(4) ; ptr\n c\"ptr\" ptr addrspace(4) i8 addrspace(3)*";
        let expected = "target datalayout = \"e-n8-P4-G1\" @a =  addrspace(4) global i8 addrspace(4) * null \
            @b = addrspace(1) constant ptr addrspace(4) null \
            alloca ptr addrspace(4), addrspace(0) ; ptr\n c\"ptr\" ptr addrspace(0) i8 addrspace(3)*";
        assert_eq!(standard(swapped), expected);
    }

    #[test]
    fn comments_strings_and_allocas_of_generic_pointers_are_no_evidence() {
        let text = "; alloca i8, addrspace(4)\n c\"e-A4\" alloca ptr addrspace(4), addrspace(0) ptr";
        assert_eq!(standard(text), text);
    }

    #[test]
    fn allocas_in_both_spaces_are_refused() {
        assert!(standard("alloca i8, addrspace(4) alloca i8").contains("an `alloca` elsewhere"));
    }
}
