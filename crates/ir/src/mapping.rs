//! What the text says about an item beyond its [`Definition`](crate::Definition): positions, numbers, debug information
//! and the parts that the model does not interpret. Positions count from the start of the item's text.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::debug::ItemDebug;
use crate::{Identifier, Type, Value};

#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(crate) ranges: Vec<Range<u32>>,
    pub(crate) spellings: FxHashMap<Value, LocalName>,
    pub(crate) types: FxHashMap<Value, Type>,
    pub(crate) debug: ItemDebug,
    /// The text of each debug record.
    pub(crate) record_ranges: Vec<Range<usize>>,
    /// The instructions that have a location, in the order of the text.
    pub(crate) located: Vec<Value>,
    pub(crate) retained: FxHashMap<(Value, Part), Range<usize>>,
    /// Each mention of a parameter, block or instruction by its name or number, in the order of the text.
    pub occurrences: Vec<Occurrence>,
    /// A function's body from `{` to `}`, or a variable's initializer without its type.
    pub body: Option<Range<usize>>,
    /// The `uselistorder` directives at the end of a function's body.
    pub(crate) use_list_orders: Vec<Range<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum LocalName {
    Number(u32),
    Name(Box<str>),
}

/// Text of an instruction that the model has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    /// The model lacks so much that only the whole text will do.
    Whole,
    /// `tail` and its kin.
    TailKind,
    /// A call's convention and the attributes of its result.
    Convention,
    /// The attributes of an argument.
    Argument(usize),
    /// A call's function attributes and operand bundles.
    CallAttributes,
    SyncScope,
    Attachments,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occurrence {
    pub range: Range<usize>,
    pub value: Value,
    pub is_definition: bool,
}

impl SourceMap {
    /// A whole instruction, a parameter or label, or the first use of a constant.
    pub fn range(&self, value: Value) -> Option<Range<usize>> {
        let range = self.ranges.get(value.index()).filter(|range| range.end != 0)?;
        Some(range.start as usize..range.end as usize)
    }

    /// The number of a value that has no name.
    pub fn number(&self, value: Value) -> Option<u32> {
        if let LocalName::Number(number) = *self.spellings.get(&value)? { Some(number) } else { None }
    }

    /// `%12` or `%name`; `None` for a constant and for an instruction without a result.
    pub fn spelling(&self, value: Value) -> Option<String> {
        Some(match self.spellings.get(&value)? {
            LocalName::Number(number) => format!("%{number}"),
            LocalName::Name(name) if name.bytes().all(|byte| byte.is_ascii_digit()) => format!("%\"{name}\""),
            LocalName::Name(name) => format!("%{}", Identifier(name)),
        })
    }

    /// The value with this [`spelling`](Self::spelling). The `%` may be left out.
    pub fn find(&self, spelling: &str) -> Option<Value> {
        let bare = spelling.strip_prefix('%').unwrap_or(spelling);
        let spelled = format!("%{bare}");
        let token = crate::Lexer::new(&spelled, 0).next_token();
        let wanted = match token.number(&spelled) {
            _ if token.kind != crate::TokenKind::Local || token.range().len() < spelled.len() => {
                LocalName::Name(bare.into())
            }
            Some(number) => LocalName::Number(number),
            None => LocalName::Name(token.name(&spelled).into()),
        };
        self.spellings.iter().find(|(_, name)| **name == wanted).map(|(&value, _)| value)
    }

    /// The type of a value that has a spelling, also in a function with errors.
    pub fn ty(&self, value: Value) -> Option<Type> {
        self.types.get(&value).copied()
    }

    /// The instruction with a location whose text holds this byte.
    pub(crate) fn located_at(&self, offset: usize) -> Option<Value> {
        let is_before = |value: &Value| self.range(*value).is_none_or(|range| range.end <= offset);
        let value = *self.located.get(self.located.partition_point(is_before))?;
        Some(value).filter(|_| self.range(value).is_some_and(|range| range.contains(&offset)))
    }
}
