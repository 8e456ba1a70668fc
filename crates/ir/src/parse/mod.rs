//! A recursive-descent parser for one item or section at a time. This file has its state and its view of the tokens.
//!
//! The parser checks what it needs to build the model, such as that a use has the type of its definition, and leaves
//! the other rules to the verifier. After an error it goes on at the next statement or entity.

mod attributes;
mod calls;
mod constants;
mod debug_fields;
mod exceptions;
mod function;
mod instructions;
mod items;
mod locals;
mod memory;
mod metadata;
mod numbers;
mod opencl_types;
mod sections;
mod types;

use std::ops::Range;

pub(crate) use attributes::Attributes;
pub(crate) use instructions::FLAG_KEYWORDS;
pub(crate) use items::ParsedItem;
use locals::Locals;
use rustc_hash::FxHashMap;
pub(crate) use types::type_limit;

use crate::mapping::Part;
use crate::module::settings::Dialect;
use crate::module::types::NamedType;
use crate::{
    Annotation, Body, Code, Db, Flags, Key, Lexer, Op, SourceMap, Symbol, Token, TokenKind, Type, Value, codes, limits,
};

/// An error at bytes of the item or section that was parsed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextError {
    pub(crate) code: &'static Code,
    pub(crate) range: Range<usize>,
    pub(crate) message: String,
}

/// The error has been reported, here or at the definition of what could not be used.
pub(crate) struct Failed;

pub(crate) type Parse<T> = Result<T, Failed>;

/// An instruction or constant expression whose operands are on top of [`Parser::operands`].
struct Operation {
    op: Op,
    ty: Type,
    flags: Flags,
}

impl Operation {
    fn new(op: Op, ty: Type) -> Self {
        Self { op, ty, flags: Flags::empty() }
    }
}

pub(crate) struct Parser<'a> {
    db: &'a dyn Db,
    dialect: Dialect,
    text: &'a str,
    lexer: Lexer<'a>,
    token: Token,
    /// The text of `token` if it is a word, and otherwise empty.
    word: &'a str,
    previous: Token,
    depth: u32,
    errors: Vec<TextError>,
    /// The nodes, comdats and symbols outside the body that must exist.
    references: Vec<Key>,
    named_types: FxHashMap<Symbol, NamedType>,
    /// Whether `named_types` holds a placeholder for every name that exists.
    has_placeholders: bool,
    /// Types by their text, for those that take long to parse.
    spelled_types: Vec<(&'a str, Type)>,
    /// The opaque pointers of the first address spaces.
    pointers: [Option<Type>; 8],

    body: Body,
    operands: Vec<Value>,
    constants: FxHashMap<(Op, Type), Value>,
    splats: FxHashMap<(Value, Type), Value>,
    locals: Locals<'a>,
    annotations: Vec<(Value, Annotation)>,
    /// Annotations and retained text of the instruction that is being parsed.
    pending_annotations: Vec<Annotation>,
    pending_parts: Vec<(Part, Range<usize>)>,
    map: Option<Box<SourceMap>>,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(db: &'a dyn Db, text: &'a str, dialect: Dialect) -> Self {
        let start = Token { kind: TokenKind::End, start: 0, end: 0 };
        Self {
            db,
            dialect,
            text,
            lexer: Lexer::new(text, 0),
            token: start,
            word: "",
            previous: start,
            depth: 0,
            errors: Vec::new(),
            references: Vec::new(),
            named_types: FxHashMap::default(),
            has_placeholders: false,
            spelled_types: Vec::new(),
            pointers: [None; 8],
            body: Body::default(),
            operands: Vec::new(),
            constants: FxHashMap::default(),
            splats: FxHashMap::default(),
            locals: Locals::default(),
            annotations: Vec::new(),
            pending_annotations: Vec::new(),
            pending_parts: Vec::new(),
            map: None,
        }
    }

    pub(crate) fn into_errors(self) -> Vec<TextError> {
        self.errors
    }

    /// Goes on at `offset`, as if the previous token ended there.
    fn seek(&mut self, offset: usize) {
        self.lexer.seek(offset);
        self.token = Token { kind: TokenKind::End, start: offset as u32, end: offset as u32 };
        self.advance();
    }

    /// Takes the current token.
    fn advance(&mut self) -> Token {
        self.previous = self.token;
        self.token = self.lexer.next_token();
        self.word = if self.token.kind == TokenKind::Word { &self.text[self.token.range()] } else { "" };
        self.previous
    }

    fn peek(&self) -> Token {
        self.lexer.clone().next_token()
    }

    fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.range()]
    }

    fn start(&self) -> usize {
        self.token.start as usize
    }

    /// From `start` to the end of the last token taken.
    fn since(&self, start: usize) -> Range<usize> {
        start..start.max(self.previous.end as usize)
    }

    fn is_first_on_line(&self) -> bool {
        self.text[self.previous.end as usize..self.start()].contains('\n')
    }

    #[inline]
    fn at(&self, punctuation: u8) -> bool {
        self.token.kind == TokenKind::Punctuation(punctuation)
    }

    #[inline]
    fn eat_if(&mut self, is_wanted: bool) -> bool {
        if is_wanted {
            self.advance();
        }
        is_wanted
    }

    #[inline]
    fn eat(&mut self, punctuation: u8) -> bool {
        self.eat_if(self.at(punctuation))
    }

    #[inline]
    fn eat_word(&mut self, word: &str) -> bool {
        self.eat_if(self.word == word)
    }

    /// Takes the current word if `read` knows it.
    #[inline]
    fn eat_keyword<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let meaning = read(self.word)?;
        self.advance();
        Some(meaning)
    }

    #[inline]
    fn expect(&mut self, punctuation: u8) -> Parse<()> {
        if self.eat(punctuation) { Ok(()) } else { self.expected(format_args!("`{}`", char::from(punctuation))) }
    }

    #[inline]
    fn expect_word(&mut self, word: &str) -> Parse<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected(format_args!("`{word}`")) }
    }

    fn expect_keyword<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Parse<T> {
        self.eat_keyword(read).map_or_else(|| self.expected(what), Ok)
    }

    fn expect_one_of(&mut self, what: &str, words: &[&str]) -> Parse<()> {
        self.expect_keyword(what, |word| words.contains(&word).then_some(()))
    }

    fn expect_kind(&mut self, kind: TokenKind, what: &str) -> Parse<Token> {
        if self.token.kind == kind { Ok(self.advance()) } else { self.expected(what) }
    }

    fn string(&mut self) -> Parse<Symbol> {
        Ok(Symbol::new(&self.expect_kind(TokenKind::String, "a string")?.name(self.text)))
    }

    fn unsigned(&mut self) -> Parse<u64> {
        let spelling = self.spelling(self.token);
        let number = match spelling.strip_prefix("u0x") {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => spelling.parse(),
        };
        let Ok(number) = number else { return self.expected("an unsigned integer of at most 64 bits") };
        self.advance();
        Ok(number)
    }

    fn unsigned_32(&mut self) -> Parse<u32> {
        u32::try_from(self.unsigned()?).or_else(|_| self.fail_previous(&codes::SYNTAX, "the number must fit 32 bits"))
    }

    #[inline]
    fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.expect(b'(')?;
        let result = inner(self)?;
        self.expect(b')')?;
        Ok(result)
    }

    /// Elements between commas, in the given brackets.
    #[inline]
    fn list(&mut self, [open, close]: &[u8; 2], mut element: impl FnMut(&mut Self) -> Parse<()>) -> Parse<()> {
        self.expect(*open)?;
        if self.eat(*close) {
            return Ok(());
        }
        loop {
            element(self)?;
            if self.eat(*close) {
                return Ok(());
            }
            if !self.eat(b',') {
                return self.expected(format_args!("`,` or `{}`", char::from(*close)));
            }
        }
    }

    /// Takes a comma, unless it starts the attachments.
    #[inline]
    fn eat_comma(&mut self) -> bool {
        self.eat_if(self.at(b',') && !self.is_before_attachment())
    }

    fn is_before_attachment(&self) -> bool {
        match self.text.as_bytes()[self.token.end as usize..] {
            [b' ', b'a'..=b'z', ..] => false,
            _ => self.peek().kind == TokenKind::MetadataName,
        }
    }

    /// Every recursion of the parser passes through here.
    fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth > limits::NESTING {
            let message = format!("this nests more than {} deep", limits::NESTING);
            return self.fail(&Code::LIMIT, self.token.range(), message);
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    /// Keeps the text since `start` for the printer.
    #[inline]
    fn retain(&mut self, part: Part, start: usize) {
        if self.map.is_some() {
            self.pending_parts.push((part, self.since(start)));
        }
    }

    #[inline]
    fn place(&mut self, value: Value, range: Range<usize>) {
        if let Some(map) = &mut self.map {
            map.ranges.resize(self.body.value_count(), 0..0);
            map.ranges[value.index()] = range.start as u32..range.end as u32;
        }
    }

    #[cold]
    fn report(&mut self, code: &'static Code, range: Range<usize>, message: impl Into<String>) {
        self.errors.push(TextError { code, range, message: message.into() });
    }

    #[cold]
    fn fail<T>(&mut self, code: &'static Code, range: Range<usize>, message: impl Into<String>) -> Parse<T> {
        self.report(code, range, message);
        Err(Failed)
    }

    #[cold]
    fn fail_previous<T>(&mut self, code: &'static Code, message: impl Into<String>) -> Parse<T> {
        self.fail(code, self.previous.range(), message)
    }

    #[cold]
    fn expected<T>(&mut self, what: impl std::fmt::Display) -> Parse<T> {
        self.report_expected(&what, self.is_first_on_line());
        Err(Failed)
    }

    /// With `blame_previous` the error is at the end of the line that stopped short, and not on the innocent next one.
    #[cold]
    fn report_expected(&mut self, what: &dyn std::fmt::Display, blame_previous: bool) {
        const SHOWN_CHARACTERS: usize = 40;
        let line = self.spelling(self.token).lines().next().unwrap_or("");
        let shown: String = line.chars().take(SHOWN_CHARACTERS).collect();
        let (here, end) = (self.start()..self.start() + line.len(), self.previous.end as usize);
        let (range, message) = match self.token.kind {
            TokenKind::Unterminated if line.starts_with('/') => (here, "this comment has no closing `*/`".into()),
            TokenKind::Unterminated => (here, "this string has no closing `\"`".into()),
            TokenKind::End => (end..end, format!("expected {what}, but the definition ends here")),
            _ if blame_previous => (end..end, format!("expected {what} before the end of the line")),
            _ => (here, format!("expected {what}, found `{}`", shown.replace(char::is_control, "\u{fffd}"))),
        };
        self.report(&codes::SYNTAX, range, message);
    }

    /// Like [`Parser::expected`], where a new line is no surprise.
    #[cold]
    fn expected_start<T>(&mut self, what: &str) -> Parse<T> {
        self.report_expected(&what, false);
        Err(Failed)
    }

    /// Refuses the `%name` just taken if `=` follows: it starts the next line, and this one lacks its end.
    #[inline]
    fn refuse_definition(&mut self, before: Token, what: &str) -> Parse<()> {
        if !self.at(b'=') {
            return Ok(());
        }
        self.seek(before.end as usize);
        self.expected(what)
    }
}
