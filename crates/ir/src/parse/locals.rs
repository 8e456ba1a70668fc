//! The names and numbers of a function's values. A use before the definition makes the value, which the definition
//! then fills in.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Parse, Parser};
use crate::lexer::leading_number;
use crate::mapping::LocalName;
use crate::{Flags, Occurrence, Op, Token, TokenKind, Type, Value, codes};

#[derive(Clone, Debug)]
pub(super) enum Name<'a> {
    Number(u32),
    Text(Cow<'a, str>),
}

#[derive(Clone, Copy, Default)]
enum Slot {
    #[default]
    Unseen,
    Used(Value),
    Defined(Value),
    /// Its definition has an error, so its uses report none.
    Broken,
}

#[derive(Default)]
pub(super) struct Locals<'a> {
    dense: Vec<Slot>,
    /// Numbers may skip, so the highest are not worth a vector.
    sparse: FxHashMap<u32, Slot>,
    named: FxHashMap<Cow<'a, str>, Slot>,
    next_number: u32,
    /// The first use of each value that was not defined by then.
    early_uses: Vec<Token>,
}

impl Locals<'_> {
    pub(super) fn reserve(&mut self, numbers: usize) {
        self.dense.resize(self.dense.len().max(numbers), Slot::Unseen);
        self.early_uses.reserve(numbers / 8);
    }
}

impl<'a> Parser<'a> {
    #[inline]
    pub(super) fn local_name(&self, token: Token) -> Name<'a> {
        token.number(self.text).map_or_else(|| Name::Text(token.name(self.text)), Name::Number)
    }

    #[inline]
    fn slot(&mut self, name: &Name<'a>) -> &mut Slot {
        let Locals { dense, sparse, named, .. } = &mut self.locals;
        match *name {
            Name::Number(number) if (number as usize) < self.text.len() => {
                if number as usize >= dense.len() {
                    dense.resize(number as usize + 64, Slot::Unseen);
                }
                &mut dense[number as usize]
            }
            Name::Number(number) => sparse.entry(number).or_default(),
            Name::Text(ref text) => named.entry(text.clone()).or_default(),
        }
    }

    fn placeholder(&mut self, ty: Type) -> Value {
        if ty != Type::LABEL {
            return self.body.add(Op::Poison, ty, Flags::empty(), &[]);
        }
        let block = self.body.add_block();
        self.body[block].label
    }

    /// Takes a `%name` if one is next.
    #[inline]
    pub(super) fn eat_local(&mut self) -> Option<Token> {
        let Some((_, length)) = self.numbered(b'%') else {
            return (self.first() == b'%' && self.token().kind == TokenKind::Local).then(|| self.advance());
        };
        let start = self.start() as u32;
        self.step(length);
        Some(Token { kind: TokenKind::Local, start, end: start + length as u32 })
    }

    pub(super) fn use_local(&mut self, ty: Type) -> Parse<Value> {
        // Nearly every use is of a known number, and is right.
        if let Some((number, length)) = self.numbered(b'%')
            && let Some(&(Slot::Defined(value) | Slot::Used(value))) = self.locals.dense.get(number as usize)
            && matches!(self.rest[length..], [b',' | b')' | b'\n', ..] | [b' ', b']' | b't', ..])
            && self.body.ty(value) == ty
            && self.map.is_none()
        {
            self.step(length);
            return Ok(value);
        }
        self.use_any_local(ty)
    }

    #[inline(never)]
    fn use_any_local(&mut self, ty: Type) -> Parse<Value> {
        let line_end = self.previous_range().end;
        let Some(token) = self.eat_local() else { return self.constant(ty) };
        self.refuse_definition(line_end, "a value")?;
        let name = self.local_name(token);
        let value = match *self.slot(&name) {
            Slot::Defined(value) | Slot::Used(value) => value,
            Slot::Broken => return Ok(self.placeholder(ty)),
            Slot::Unseen => {
                let value = self.placeholder(ty);
                *self.slot(&name) = Slot::Used(value);
                self.locals.early_uses.push(token);
                value
            }
        };
        self.mention(value, token, false);
        if self.body.ty(value) != ty {
            let (name, found) = (self.spelling(token), self.body.ty(value).brief());
            let message = format!("`{name}` has the type `{found}`, but is used as `{ty}`");
            return self.fail(&codes::TYPE, token.range(), message);
        }
        Ok(value)
    }

    #[inline]
    fn mention(&mut self, value: Value, token: Token, is_definition: bool) {
        if let Some(map) = &mut self.map {
            map.occurrences.push(Occurrence { range: token.range(), value, is_definition });
        }
    }

    /// The name that a definition has, or the number that it gets.
    #[inline]
    fn defined_name(&mut self, token: Option<Token>) -> Name<'a> {
        let name = token
            .map(|token| self.local_name(token))
            .filter(|name| !matches!(name, Name::Text(text) if text.is_empty()));
        name.unwrap_or(Name::Number(self.locals.next_number))
    }

    /// Gives the next number to the value that is added next, if that is the name and nothing has used it yet.
    #[inline]
    pub(super) fn claim_next_number(&mut self, token: Token) -> bool {
        let Locals { dense, next_number, .. } = &mut self.locals;
        let slot = dense.get_mut(*next_number as usize).filter(|slot| matches!(slot, Slot::Unseen));
        let number = leading_number(&self.text.as_bytes()[token.start as usize + 1..]).map(|(number, _)| number);
        let Some(slot) = slot.filter(|_| number == Some(*next_number) && self.map.is_none()) else { return false };
        *slot = Slot::Defined(Value::new(self.body.value_count()));
        *next_number += 1;
        true
    }

    /// Defines a value, written in `range`. The caller gives it its operation.
    pub(super) fn define_local(&mut self, token: Option<Token>, ty: Type, range: Range<usize>) -> Value {
        let name = self.defined_name(token);
        let at = || token.map_or(range.clone(), Token::range);
        let slot = *self.slot(&name);
        let value = match slot {
            Slot::Used(value) if self.body.ty(value) == ty => value,
            _ => self.placeholder(ty),
        };
        self.place(value, range.clone());
        match (slot, &name) {
            (Slot::Defined(_), _) => {
                let spelling = token.map_or("".into(), |token| token.name(self.text));
                self.report(&codes::REDEFINED, at(), format!("`%{spelling}` is already defined"));
                // The uses that follow may mean either definition.
                *self.slot(&name) = Slot::Broken;
                return value;
            }
            (Slot::Used(used), _) if used != value => {
                let message = format!("this has the type `{ty}`, but was used earlier as `{}`", self.body.ty(used));
                self.report(&codes::TYPE, at(), message);
            }
            (_, &Name::Number(number)) if number < self.locals.next_number || number == u32::MAX => {
                let message = format!("numbers must rise and fit 32 bits; the next is `%{}`", self.locals.next_number);
                self.report(&codes::SYNTAX, at(), message);
            }
            _ => {}
        }
        self.settle(&name, Slot::Defined(value));
        if self.map.is_some() {
            self.map_definition(value, name, token);
        }
        value
    }

    fn map_definition(&mut self, value: Value, name: Name<'a>, token: Option<Token>) {
        if let Some(token) = token {
            self.mention(value, token, true);
        }
        let Some(map) = &mut self.map else { return };
        let name = match name {
            Name::Number(number) => LocalName::Number(number),
            Name::Text(text) => LocalName::Name(text.into()),
        };
        map.spellings.insert(value, name);
        map.types.insert(value, self.body.ty(value));
    }

    #[inline]
    fn settle(&mut self, name: &Name<'a>, slot: Slot) {
        *self.slot(name) = slot;
        if let Name::Number(number) = *name {
            self.locals.next_number = number.saturating_add(1);
        }
    }

    /// Marks the result of a statement that has an error. Without a name it may have had a number, or none.
    pub(super) fn define_broken(&mut self, token: Option<Token>) {
        let name = self.defined_name(token);
        match (*self.slot(&name), token) {
            (Slot::Unseen, None) => *self.slot(&name) = Slot::Broken,
            (_, Some(_)) => self.settle(&name, Slot::Broken),
            _ => {}
        }
    }

    pub(super) fn report_undefined_locals(&mut self) {
        for token in std::mem::take(&mut self.locals.early_uses) {
            if let Slot::Used(value) = *self.slot(&self.local_name(token)) {
                let what = if self.body.ty(value) == Type::LABEL { "block" } else { "value" };
                let message = format!("the {what} `{}` is not defined", self.spelling(token));
                self.report(&codes::UNDEFINED, token.range(), message);
            }
        }
    }

    pub(super) fn name_values(&mut self) {
        let defined = |(name, slot): (&'_ Cow<'a, str>, &Slot)| match *slot {
            Slot::Defined(value) => Some((value, name.clone())),
            _ => None,
        };
        let mut names: Vec<_> = self.locals.named.iter().filter_map(defined).collect();
        names.sort_unstable_by_key(|(value, _)| *value);
        self.body.set_names(names.iter().map(|(value, name)| (*value, &**name)));
    }
}
