//! A function's body: its blocks and statements, and recovery from an error in one of them.

use super::types::is_type_word;
use super::{Failed, Operation, Parse, Parser};
use crate::debug::Link;
use crate::{Block, Op, Token, TokenKind, Type, Value, codes};

const USUAL_BLOCK_LENGTH: usize = 12;

/// Where the next instruction goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    /// At the start, or after a terminator: it starts a block.
    Between,
    Inside(Block),
    /// After a statement with an error, which may have been a terminator.
    Unsure(Block),
}

impl Parser<'_> {
    /// From `{` to `}`. It fails if any statement does.
    pub(super) fn function_body(&mut self) -> Parse<()> {
        let start = self.start();
        self.expect(b'{')?;
        // About what clang's output needs after the passes, so that the arena seldom grows.
        self.body.reserve(self.text.len() / 32, self.text.len() / 24);
        self.locals.reserve(self.text.len() / 56);
        self.constants.reserve((self.text.len() / 200).min(256));
        let (mut position, mut outcome) = (Position::Between, Ok(()));
        while !self.at(b'}') && !self.at_end() {
            let first = self.start();
            let mut name = None;
            if self.statement(&mut position, &mut name).is_err() {
                outcome = Err(Failed);
                self.define_broken(name);
                if let Position::Inside(block) = position {
                    position = Position::Unsure(block);
                }
                self.recover(first);
            }
            self.operands.clear();
            self.pending_annotations.clear();
            self.pending_parts.clear();
        }
        if self.at_end() {
            // What is missing would explain any other complaint.
            return if matches!(position, Position::Unsure(_)) { Err(Failed) } else { self.expected("`}`") };
        }
        self.end_block(position);
        self.advance();
        if self.body.layout.is_empty() {
            return self.fail(&codes::CONTROL_FLOW, self.since(start), "a function needs at least one block");
        }
        self.report_undefined_locals();
        outcome
    }

    fn statement(&mut self, position: &mut Position, name: &mut Option<Token>) -> Parse<()> {
        let start = self.start();
        *name = self.eat_local();
        let word = if name.is_none() { self.word() } else { "" };
        if name.is_none()
            && word.is_empty()
            && let label @ Token { kind: TokenKind::Label, .. } = self.token()
        {
            self.end_block(*position);
            self.take(label);
            *position = Position::Inside(self.start_block(Some(label), label));
            return Ok(());
        }
        if word == "uselistorder" {
            self.use_list_order()?;
            let range = self.since(start);
            self.map.iter_mut().for_each(|map| map.use_list_orders.push(range.clone()));
            return Ok(());
        }
        let block = match *position {
            Position::Inside(block) | Position::Unsure(block) => block,
            Position::Between => self.start_block(None, name.unwrap_or_else(|| self.token())),
        };
        *position = Position::Inside(block);
        match name {
            Some(_) => self.expect(b'=')?,
            None if self.rest.starts_with(b"#d") => return self.debug_record(),
            None if matches!(word, "call" | "tail") && self.at_debug_call() => return self.debug_call(),
            None => {}
        }
        let operation = self.instruction()?;
        let location = if self.at(b',') { self.attachments()? } else { None };
        if operation.op.is_terminator() {
            *position = Position::Between;
        }
        let value = self.finish_instruction(operation, *name, start)?;
        self.body[block].instructions.push(value);
        if self.map.is_some() {
            self.map_instruction(value, location);
        }
        Ok(())
    }

    #[inline]
    fn finish_instruction(&mut self, operation: Operation, name: Option<Token>, start: usize) -> Parse<Value> {
        let Operation { op, ty, flags } = operation;
        let value = match name {
            _ if ty == Type::LABEL => {
                return self.fail(&codes::TYPE, self.since(start), "no instruction gives a `label`");
            }
            Some(name) if ty == Type::VOID => {
                return self.fail(&codes::TYPE, name.range(), "this instruction has no result to name");
            }
            _ if ty == Type::VOID || name.is_some_and(|name| self.claim_next_number(name)) => {
                self.body.add(op, ty, flags, &self.operands)
            }
            _ => {
                let value = self.define_local(name, ty, self.since(start));
                (self.body[value].op, self.body[value].flags) = (op, flags);
                self.body.set_operands(value, &self.operands);
                value
            }
        };
        self.place(value, self.since(start));
        if !self.pending_annotations.is_empty() {
            self.annotations.extend(self.pending_annotations.drain(..).map(|annotation| (value, annotation)));
        }
        Ok(value)
    }

    pub(super) fn map_instruction(&mut self, value: Value, location: Link) {
        let Some(map) = &mut self.map else { return };
        map.debug.locations.extend(location.map(|location| (value, location)));
        map.located.extend(location.map(|_| value));
        map.retained.extend(self.pending_parts.drain(..).map(|(part, range)| ((value, part), range)));
        let waiting = map.debug.records.iter_mut().rev().take_while(|record| record.before.is_none());
        waiting.for_each(|record| record.before = Some(value));
    }

    fn start_block(&mut self, label: Option<Token>, first: Token) -> Block {
        let value = self.define_local(label, Type::LABEL, first.range());
        let Op::Label(block) = self.body.op(value) else { unreachable!("a value of type `label` is a block") };
        self.body.layout.push(block);
        // Growing from nothing would cost most blocks two copies.
        self.body[block].instructions.reserve_exact(USUAL_BLOCK_LENGTH);
        block
    }

    fn end_block(&mut self, position: Position) {
        if let Position::Inside(_) = position {
            let message = "the block must end in a terminator, such as `br` or `ret`";
            self.report(&codes::CONTROL_FLOW, self.token().range(), message);
        }
    }

    /// Skips to the next line that starts a statement.
    fn recover(&mut self, statement_start: usize) {
        self.eat_if(self.start() == statement_start);
        loop {
            let starts_statement = match self.token().kind {
                TokenKind::End => return,
                TokenKind::Punctuation(b'}') if self.peek().kind == TokenKind::End => return,
                TokenKind::Label | TokenKind::DebugRecord | TokenKind::Punctuation(b'}') => true,
                TokenKind::Local => self.peek().kind == TokenKind::Punctuation(b'='),
                TokenKind::Word => {
                    !is_type_word(self.word())
                        && !matches!(self.word(), "to" | "unwind" | "cleanup" | "catch" | "filter")
                }
                _ => false,
            };
            if starts_statement && self.is_first_on_line() {
                return;
            }
            self.advance();
        }
    }

    /// The order of uses means nothing to a compiler that keeps no lists of them.
    pub(super) fn use_list_order(&mut self) -> Parse<()> {
        if self.eat_word("uselistorder_bb") {
            self.expect_kind(TokenKind::Global, "a function")?;
            self.expect(b',')?;
            self.expect_kind(TokenKind::Local, "the name of a block")?;
        } else {
            self.advance();
            self.push_typed()?;
        }
        self.expect(b',')?;
        self.list(b"{}", |parser| parser.unsigned_32().map(drop))
    }
}
