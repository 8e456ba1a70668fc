//! The parser's view of the tokens.
//!
//! The parser mostly knows which token it wants, and comparing the text with that costs a fraction of lexing it. So
//! there is no token of lookahead: the parser stands at the first byte of one, and asks the lexer only when it must.

use std::ops::Range;

use super::{Parse, Parser};
use crate::lexer::{continues_token, is_name_byte, leading_number, may_be_blank, word_length};
use crate::{Lexer, Symbol, Token, TokenKind, codes};

impl<'a> Parser<'a> {
    /// Goes on at `offset`, as if the previous token ended there.
    pub(super) fn seek(&mut self, offset: usize) {
        self.rest = &self.text.as_bytes()[offset..self.end];
        self.step(0);
    }

    /// Takes so many bytes as a token, and the blanks after them.
    #[inline(always)]
    pub(super) fn step(&mut self, length: usize) {
        let rest = &self.rest[length..];
        self.previous = (self.rest.len(), rest.len());
        self.rest = match rest {
            [b' ', next, ..] if !may_be_blank(*next) => &rest[1..],
            [next, ..] if !may_be_blank(*next) => rest,
            _ => self.after_blanks(rest),
        };
    }

    #[inline(never)]
    fn after_blanks(&self, rest: &'a [u8]) -> &'a [u8] {
        match rest {
            [b'\n', b' ', b' ', next, ..] if !may_be_blank(*next) => &rest[3..],
            [b'\n', b'\n', next, ..] if !may_be_blank(*next) => &rest[2..],
            _ => self.lexer_at(self.end - rest.len()).after_blanks(),
        }
    }

    fn lexer_at(&self, offset: usize) -> Lexer<'a> {
        Lexer::of_bytes(&self.text.as_bytes()[..self.end], offset)
    }

    /// The tokens from the current one on.
    pub(super) fn lexer(&self) -> Lexer<'a> {
        self.lexer_at(self.start())
    }

    pub(super) fn token(&self) -> Token {
        self.lexer().next_token()
    }

    /// The token after the current one.
    pub(super) fn peek(&self) -> Token {
        self.lexer_at(self.token().end as usize).next_token()
    }

    /// Takes the current token.
    pub(super) fn advance(&mut self) -> Token {
        self.take(self.token())
    }

    /// The text of the current token if it is a word or an integer type, and otherwise nothing.
    #[inline]
    pub(super) fn word(&self) -> &'a str {
        &self.text[self.start()..self.start() + word_length(self.rest)]
    }

    /// The first byte of the current token, or 0 at the end.
    #[inline(always)]
    pub(super) fn first(&self) -> u8 {
        self.rest.first().copied().unwrap_or(0)
    }

    pub(super) fn spelling(&self, token: Token) -> &'a str {
        &self.text[token.range()]
    }

    #[inline]
    pub(super) fn start(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline]
    pub(super) fn previous_range(&self) -> Range<usize> {
        self.end - self.previous.0..self.end - self.previous.1
    }

    /// From `start` to the end of the last token taken.
    #[inline]
    pub(super) fn since(&self, start: usize) -> Range<usize> {
        start..start.max(self.previous_range().end)
    }

    pub(super) fn is_first_on_line(&self) -> bool {
        self.text[self.previous_range().end..self.start()].contains('\n')
    }

    #[inline]
    pub(super) fn at_end(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline(always)]
    pub(super) fn at(&self, punctuation: u8) -> bool {
        let starts_name = || matches!(self.rest.get(1), Some(&next) if is_name_byte(next) || next == b'\\');
        self.first() == punctuation && !(punctuation == b'!' && starts_name())
    }

    /// `word` may also be an integer type.
    #[inline(always)]
    pub(super) fn at_word(&self, word: &str) -> bool {
        self.rest.strip_prefix(word.as_bytes()).is_some_and(|after| !continues_token(after))
    }

    /// The number and the length of the current token, if it is `sigil` and a number of a usual size.
    #[inline(always)]
    pub(super) fn numbered(&self, sigil: u8) -> Option<(u32, usize)> {
        let (number, digits) = leading_number(self.rest.strip_prefix(&[sigil])?)?;
        Some((number, 1 + digits))
    }

    /// Takes a token that [`Parser::token`] gave.
    #[inline]
    pub(super) fn take(&mut self, token: Token) -> Token {
        self.step(token.range().len());
        token
    }

    #[inline]
    pub(super) fn eat_if(&mut self, is_wanted: bool) -> bool {
        if is_wanted {
            self.advance();
        }
        is_wanted
    }

    #[inline(always)]
    pub(super) fn eat(&mut self, punctuation: u8) -> bool {
        self.at(punctuation).then(|| self.step(1)).is_some()
    }

    #[inline(always)]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        self.at_word(word).then(|| self.step(word.len())).is_some()
    }

    /// Takes the current word if `read` knows it.
    #[inline]
    pub(super) fn eat_keyword<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let word = self.word();
        read(word).inspect(|_| self.step(word.len()))
    }

    /// Takes an integer without a sign, if it is of a usual size.
    #[inline(always)]
    pub(super) fn eat_small_integer(&mut self) -> Option<u32> {
        let (number, digits) =
            leading_number(self.rest).filter(|&(_, digits)| !continues_token(&self.rest[digits..]))?;
        self.step(digits);
        Some(number)
    }

    /// Takes a comma, unless it starts the attachments.
    #[inline]
    pub(super) fn eat_comma(&mut self) -> bool {
        let is_separator = match self.rest {
            [b',', b' ', b'a'..=b'z' | b'[' | b'<', ..] => true,
            [b',', b' ', b'!', b'a'..=b'z', ..] => false,
            _ => self.at(b',') && self.peek().kind != TokenKind::MetadataName,
        };
        is_separator && self.eat(b',')
    }

    #[inline(always)]
    pub(super) fn expect(&mut self, punctuation: u8) -> Parse<()> {
        if self.eat(punctuation) { Ok(()) } else { self.expected_literally(char::from(punctuation)) }
    }

    #[inline(always)]
    pub(super) fn expect_word(&mut self, word: &str) -> Parse<()> {
        if self.eat_word(word) { Ok(()) } else { self.expected_literally(word) }
    }

    #[cold]
    fn expected_literally(&mut self, token: impl std::fmt::Display) -> Parse<()> {
        self.expected(format_args!("`{token}`"))
    }

    pub(super) fn expect_keyword<T>(&mut self, what: &str, read: impl FnOnce(&str) -> Option<T>) -> Parse<T> {
        self.eat_keyword(read).map_or_else(|| self.expected(what), Ok)
    }

    pub(super) fn expect_one_of(&mut self, what: &str, words: &[&str]) -> Parse<()> {
        self.expect_keyword(what, |word| words.contains(&word).then_some(()))
    }

    pub(super) fn expect_kind(&mut self, kind: TokenKind, what: &str) -> Parse<Token> {
        let token = self.token();
        if token.kind == kind { Ok(self.take(token)) } else { self.expected(what) }
    }

    pub(super) fn string(&mut self) -> Parse<Symbol> {
        Ok(Symbol::new(&self.expect_kind(TokenKind::String, "a string")?.name(self.text)))
    }

    pub(super) fn unsigned(&mut self) -> Parse<u64> {
        if let Some(number) = self.eat_small_integer() {
            return Ok(number.into());
        }
        let spelling = self.spelling(self.token());
        let number = match spelling.strip_prefix("u0x") {
            Some(digits) => u64::from_str_radix(digits, 16),
            None => spelling.parse(),
        };
        let Ok(number) = number else { return self.expected("an unsigned integer of at most 64 bits") };
        self.advance();
        Ok(number)
    }

    pub(super) fn unsigned_32(&mut self) -> Parse<u32> {
        u32::try_from(self.unsigned()?).or_else(|_| self.fail_previous(&codes::SYNTAX, "the number must fit 32 bits"))
    }

    #[inline]
    pub(super) fn parenthesized<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        self.expect(b'(')?;
        let result = inner(self)?;
        self.expect(b')')?;
        Ok(result)
    }

    /// Elements between commas, in the given brackets.
    #[inline]
    pub(super) fn list(
        &mut self,
        &[open, close]: &[u8; 2],
        mut element: impl FnMut(&mut Self) -> Parse<()>,
    ) -> Parse<()> {
        self.expect(open)?;
        if self.eat(close) {
            return Ok(());
        }
        loop {
            element(self)?;
            if self.eat(close) {
                return Ok(());
            }
            if !self.eat(b',') {
                return self.expected(format_args!("`,` or `{}`", char::from(close)));
            }
        }
    }
}
