//! A text with its tokens, and guesses at its types, operands and functions that need no parser.

use std::ops::Range;

use fastrand::Rng;
use pointee_ir::{Lexer, Token, TokenKind};

pub(super) struct Text<'a> {
    pub(super) source: &'a str,
    pub(super) tokens: Vec<Token>,
}

/// The bytes of a type, and of the value after it if that is one token.
pub(super) struct Typed {
    pub(super) ty: Range<usize>,
    pub(super) value: Option<Range<usize>>,
}

impl<'a> Text<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, tokens: Lexer::new(source, 0).collect() }
    }

    pub(super) fn spelling(&self, token: Token) -> &'a str {
        &self.source[token.range()]
    }

    pub(super) fn occurrences(&self, token: Token) -> impl Iterator<Item = Range<usize>> {
        self.tokens.iter().filter(move |&&other| self.spelling(other) == self.spelling(token)).map(|it| it.range())
    }

    pub(super) fn any_token(&self, rng: &mut Rng, is_wanted: impl Fn(Token) -> bool) -> Option<Token> {
        rng.choice(self.tokens.iter().copied().filter(|&token| is_wanted(token)).collect::<Vec<_>>())
    }

    pub(super) fn any_line(&self, rng: &mut Rng) -> Option<Range<usize>> {
        Some(self.line_at(rng.choice(&self.tokens)?.start as usize))
    }

    /// A comma, and what follows it up to the next one or the end of the list.
    pub(super) fn any_element(&self, rng: &mut Rng) -> Option<Range<usize>> {
        let start = self.any_token(rng, |token| token.kind == TokenKind::Punctuation(b','))?.start as usize;
        Some(start..start + 1 + end_of_element(&self.source[start + 1..self.line_at(start).end]))
    }

    /// Some bytes, their line, their function or the whole text.
    pub(super) fn any_scope(&self, rng: &mut Rng, bytes: Range<usize>) -> Range<usize> {
        match rng.u8(..6) {
            0 | 1 => bytes,
            2 => self.line_at(bytes.start),
            3 => self.function_at(bytes.start).unwrap_or(bytes),
            _ => 0..self.source.len(),
        }
    }

    pub(super) fn line_at(&self, at: usize) -> Range<usize> {
        let start = self.source[..at].rfind('\n').map_or(0, |end| end + 1);
        start..self.source[at..].find('\n').map_or(self.source.len(), |end| at + end + 1)
    }

    pub(super) fn function_at(&self, at: usize) -> Option<Range<usize>> {
        let start = self.source[..self.line_at(at).end].rfind("define ")?;
        Some(start..start + self.source[start..].find("\n}")? + 2).filter(|range| range.contains(&at))
    }

    /// Every type but the named ones, with those inside other types.
    pub(super) fn types(&self) -> Vec<Typed> {
        let typed = |first: usize| {
            let last = self.last_of_type(first)?;
            let value = self.tokens.get(last + 1).filter(|&&token| self.is_value(token)).map(|token| token.range());
            Some(Typed { ty: self.tokens[first].start as usize..self.tokens[last].end as usize, value })
        };
        (0..self.tokens.len()).filter_map(typed).collect()
    }

    /// The type and the bytes of each operand that is one token.
    pub(super) fn operands(&self) -> Vec<(&'a str, Range<usize>)> {
        let is_declared = |at| ["define", "declare"].iter().any(|word| self.source[self.line_at(at)].starts_with(word));
        let operands = self.types().into_iter().filter_map(|it| Some((&self.source[it.ty], it.value?)));
        operands.filter(|(_, value)| !is_declared(value.start) && !self.source[value.end..].starts_with('(')).collect()
    }

    fn is_value(&self, token: Token) -> bool {
        let is_named = matches!(token.kind, TokenKind::Local | TokenKind::Global);
        let is_keyword =
            ["true", "false", "null", "undef", "poison", "zeroinitializer"].contains(&self.spelling(token));
        let starts_line = self.source[..token.start as usize].trim_end_matches(' ').ends_with('\n');
        (is_named || is_keyword || matches!(token.kind, TokenKind::Int | TokenKind::Float)) && !starts_line
    }

    /// The last token of the type that starts with this one.
    fn last_of_type(&self, first: usize) -> Option<usize> {
        let ahead = |count| self.tokens.get(first + count).map_or("", |&token| self.spelling(token));
        match (ahead(0), ahead(1), ahead(2)) {
            ("ptr", "addrspace", _) => self.closing(first + 2),
            ("target", "(", _) => self.closing(first + 1),
            ("<" | "[", _, "x") | ("{", _, "," | "}" | "addrspace") => self.closing(first),
            ("ptr" | "half" | "bfloat" | "float" | "double", ..) => Some(first),
            _ => (self.tokens[first].kind == TokenKind::IntType).then_some(first),
        }
    }

    fn closing(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        (opening..self.tokens.len()).find(|&at| {
            match self.tokens[at].kind {
                TokenKind::Punctuation(b'(' | b'[' | b'{' | b'<') => depth += 1,
                TokenKind::Punctuation(b')' | b']' | b'}' | b'>') => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }

    pub(super) fn insert(&self, at: usize, new: &str) -> String {
        self.replace(at..at, new)
    }

    pub(super) fn replace(&self, range: Range<usize>, new: &str) -> String {
        self.edit([(range, new)])
    }

    pub(super) fn replace_all(&self, ranges: impl IntoIterator<Item = Range<usize>>, new: &str) -> String {
        self.edit(ranges.into_iter().map(|range| (range, new)))
    }

    /// The text after some replacements. One that starts before the end of the one before it is left out.
    pub(super) fn edit(&self, edits: impl IntoIterator<Item = (Range<usize>, impl AsRef<str>)>) -> String {
        let (mut edited, mut done) = (String::new(), 0);
        for (range, new) in edits {
            if range.start >= done {
                edited.extend([&self.source[done..range.start], new.as_ref()]);
                done = range.end;
            }
        }
        edited + &self.source[done..]
    }
}

/// The length of the first element of a list, whose other elements follow a comma.
pub(super) fn end_of_element(list: &str) -> usize {
    let mut depth = 0;
    let ends = |character| {
        depth += i32::from("<[{(".contains(character)) - i32::from(">]})".contains(character));
        depth < 0 || (depth == 0 && matches!(character, ',' | '\n'))
    };
    list.find(ends).unwrap_or(list.len())
}
