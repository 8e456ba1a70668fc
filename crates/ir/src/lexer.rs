//! A streaming lexer for LLVM's text. It never fails and never allocates: what it cannot read is an `Invalid` token.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr, memchr2, memmem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, or any other bare word.
    Word,
    /// `i32`
    IntType,
    /// `-12`, `u0xFF`
    Int,
    /// `1.5e3`, `0x3FF0000000000000`, `0xH3C00`
    Float,
    String,
    /// `%name`, `%"name"`, `%12`: a value, a block or a type.
    Local,
    /// `@name`
    Global,
    /// `$name`
    Comdat,
    /// `name:`, which starts a block or a field of a metadata node.
    Label,
    /// `#12`
    Group,
    /// `#dbg_value`
    DebugRecord,
    /// `!12`
    Node,
    /// `!name`
    MetadataName,
    /// `^12`
    Summary,
    Ellipsis,
    /// One of `= , * ( ) [ ] { } < > ! | :`.
    Punctuation(u8),
    /// A string or comment that does not end. It takes the rest of the text.
    Unterminated,
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The name without its sigil, colon, quotes and escapes. One that is not UTF-8 keeps its escapes.
    pub fn name(self, text: &str) -> Cow<'_, str> {
        let bare = self.bare(text);
        let Some(quoted) = bare.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else { return bare.into() };
        match unescape(quoted) {
            Cow::Owned(bytes) => String::from_utf8(bytes).map_or(quoted.into(), Cow::Owned),
            Cow::Borrowed(_) => quoted.into(),
        }
    }

    /// The number of `%12`, `12:`, `#12`, `!12` or `i12`, saturated.
    #[inline]
    pub fn number(self, text: &str) -> Option<u32> {
        let digits = text.as_bytes().get(self.bare_range())?;
        let append = |number: u32, digit: &u8| {
            digit.is_ascii_digit().then(|| number.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
        };
        digits.iter().try_fold(0, append)
    }

    fn bare(self, text: &str) -> &str {
        &text[self.bare_range()]
    }

    #[inline]
    fn bare_range(self) -> Range<usize> {
        let Range { start, end } = self.range();
        match self.kind {
            TokenKind::Label => start..end - 1,
            TokenKind::String | TokenKind::Word | TokenKind::Invalid | TokenKind::End => start..end,
            _ => start + 1..end,
        }
    }
}

/// Resolves `\\` and `\XX`. Any other backslash stands for itself.
pub(crate) fn unescape(text: &str) -> Cow<'_, [u8]> {
    let mut rest = text.as_bytes();
    if !rest.contains(&b'\\') {
        return rest.into();
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return bytes.into(),
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (digit(high) << 4 | digit(low), 3)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

static NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
        byte += 1;
    }
    table
};

#[inline]
pub(crate) fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

/// Yields the tokens of a text, without its comments.
#[derive(Clone, Debug)]
pub struct Lexer<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Lexer<'a> {
    /// Starts at the byte `offset`, which is between two tokens.
    pub fn new(text: &'a str, offset: usize) -> Self {
        Self { bytes: text.as_bytes(), at: offset }
    }

    pub(crate) fn seek(&mut self, offset: usize) {
        self.at = offset;
    }

    pub(crate) fn rest_from(&self, offset: usize) -> &'a [u8] {
        &self.bytes[offset..]
    }

    /// The next token, and `End` for ever after the last.
    #[inline]
    pub fn next_token(&mut self) -> Token {
        // Nearly every token follows one space or none, and is of a few kinds. The rest of the lexer stays out of line,
        // so that these need few registers.
        let start = self.at + usize::from(self.byte(self.at) == b' ');
        let (kind, end) = match self.byte(start) {
            first @ (b'=' | b',' | b'(' | b')' | b'[' | b']') => (TokenKind::Punctuation(first), start + 1),
            b'a'..=b'z' => self.word(start),
            b'%' if self.byte(start + 1).is_ascii_digit() => {
                (TokenKind::Local, self.end_of_run(start + 2, |byte| byte.is_ascii_digit()))
            }
            _ => return self.any_token(start),
        };
        self.at = end;
        Token { kind, start: start as u32, end: end as u32 }
    }

    #[inline(never)]
    fn any_token(&mut self, mut start: usize) -> Token {
        let (kind, end) = loop {
            let Some(&first) = self.bytes.get(start) else { break (TokenKind::End, start) };
            match first {
                b' ' | b'\n' | b'\t' | b'\r' | 0 => start = self.end_of_run(start + 1, |byte| byte == b' '),
                b'=' | b',' | b'*' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' | b'|' | b':' => {
                    break (TokenKind::Punctuation(first), start + 1);
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => break self.word(start),
                b'%' => break self.named(start, TokenKind::Local),
                b'0'..=b'9' | b'-' | b'+' => break self.number(start),
                b';' => start = memchr2(b'\n', b'\r', &self.bytes[start..]).map_or(self.bytes.len(), |at| start + at),
                b'/' if self.byte(start + 1) == b'*' => match memmem::find(&self.bytes[start + 2..], b"*/") {
                    Some(length) => start += length + 4,
                    None => break (TokenKind::Unterminated, self.bytes.len()),
                },
                0xef if start == 0 && self.bytes.starts_with("\u{feff}".as_bytes()) => start += 3,
                _ => break self.rare(start, first),
            }
        };
        self.at = end;
        Token { kind, start: start as u32, end: end as u32 }
    }

    #[inline(never)]
    fn rare(&self, start: usize, first: u8) -> (TokenKind, usize) {
        let numbered = |kind| (kind, self.end_of_run(start + 1, |byte| byte.is_ascii_digit()));
        let name_end = || self.end_of_run(start + 1, is_name_byte);
        match (first, self.byte(start + 1)) {
            (b'@', _) => self.named(start, TokenKind::Global),
            (b'!', b'0'..=b'9') => numbered(TokenKind::Node),
            (b'#', b'0'..=b'9') => numbered(TokenKind::Group),
            (b'^', b'0'..=b'9') => numbered(TokenKind::Summary),
            (b'#', b'd') => (TokenKind::DebugRecord, name_end()),
            (b'!', next) if is_name_byte(next) || next == b'\\' => {
                (TokenKind::MetadataName, self.end_of_run(start + 1, |byte| is_name_byte(byte) || byte == b'\\'))
            }
            (b'!', _) => (TokenKind::Punctuation(b'!'), start + 1),
            (b'"', _) => match self.string(start, TokenKind::String) {
                (TokenKind::String, end) => self.label_or(TokenKind::String, end),
                unterminated => unterminated,
            },
            (b'$' | b'.', _) if self.byte(name_end()) == b':' => (TokenKind::Label, name_end() + 1),
            (b'$', _) => self.named(start, TokenKind::Comdat),
            (b'.', _) if &self.bytes[start..name_end()] == b"..." => (TokenKind::Ellipsis, start + 3),
            _ => (TokenKind::Invalid, self.end_of_run(start + 1, |byte| !byte.is_ascii() || is_name_byte(byte))),
        }
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    #[inline]
    fn end_of_run(&self, mut at: usize, accepts: impl Fn(u8) -> bool) -> usize {
        while at < self.bytes.len() && accepts(self.bytes[at]) {
            at += 1;
        }
        at
    }

    #[inline]
    fn label_or(&self, kind: TokenKind, end: usize) -> (TokenKind, usize) {
        if self.byte(end) == b':' { (TokenKind::Label, end + 1) } else { (kind, end) }
    }

    #[inline(always)]
    fn word(&self, start: usize) -> (TokenKind, usize) {
        let end = self.end_of_run(start + 1, is_name_byte);
        let kind = match &self.bytes[start..end] {
            [b'i', digits @ ..] if !digits.is_empty() && digits.iter().all(u8::is_ascii_digit) => TokenKind::IntType,
            [b'u' | b's', b'0', b'x', digits @ ..] if is_hexadecimal(digits) => TokenKind::Int,
            _ => TokenKind::Word,
        };
        self.label_or(kind, end)
    }

    #[inline]
    fn named(&self, start: usize, kind: TokenKind) -> (TokenKind, usize) {
        match self.byte(start + 1) {
            b'0'..=b'9' => (kind, self.end_of_run(start + 2, |byte| byte.is_ascii_digit())),
            b'"' => self.string(start + 1, kind),
            next if is_name_byte(next) => (kind, self.end_of_run(start + 2, is_name_byte)),
            _ => (TokenKind::Invalid, start + 1),
        }
    }

    fn string(&self, quote: usize, kind: TokenKind) -> (TokenKind, usize) {
        match memchr(b'"', &self.bytes[quote + 1..]) {
            Some(length) => (kind, quote + length + 2),
            None => (TokenKind::Unterminated, self.bytes.len()),
        }
    }

    #[inline]
    fn number(&self, start: usize) -> (TokenKind, usize) {
        let digits = |at| self.end_of_run(at, |byte| byte.is_ascii_digit());
        let (first, mut end) = (self.bytes[start], digits(start + 1));
        let has_digits = first.is_ascii_digit() || end > start + 1;
        let mut kind = if has_digits && first != b'+' { TokenKind::Int } else { TokenKind::Invalid };
        if has_digits && self.byte(end) == b'.' {
            (kind, end) = (TokenKind::Float, digits(end + 1));
            let exponent = end + 1 + usize::from(matches!(self.byte(end + 1), b'+' | b'-'));
            if matches!(self.byte(end), b'e' | b'E') && self.byte(exponent).is_ascii_digit() {
                end = digits(exponent);
            }
        }
        let name_end = self.end_of_run(end, is_name_byte);
        match &self.bytes[start..name_end] {
            _ if name_end == end => self.label_or(kind, end),
            _ if self.byte(name_end) == b':' => (TokenKind::Label, name_end + 1),
            [b'0', b'x', b'H' | b'R' | b'K' | b'L' | b'M', digits @ ..] | [b'0', b'x', digits @ ..]
                if is_hexadecimal(digits) =>
            {
                (TokenKind::Float, name_end)
            }
            // `[4x i32]`
            _ if self.byte(end) == b'x' => (kind, end),
            _ => (TokenKind::Invalid, name_end),
        }
    }
}

fn is_hexadecimal(digits: &[u8]) -> bool {
    !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit)
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        Some(self.next_token()).filter(|token| token.kind != TokenKind::End)
    }
}
