//! The rows of the grammar, and how to find one.
//!
//! The build script writes the tables. They hold no pointer, so that a program need not relocate them as it starts.

use std::ops::{Deref, Range};

use smallvec::{SmallVec, smallvec};

use crate::{Capability, Op, Version};

macro_rules! operand_kinds {
    ($($kind:ident,)*) => {
        /// What the words of an operand stand for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum OperandKind {
            $($kind,)*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

/// The name of each extension that brings some row, some more than once.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    EXTENSIONS.iter().map(|name| name.text())
}

/// The start and the length of a part of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span(u32, u16);

impl Span {
    fn range(self) -> Range<usize> {
        self.0 as usize..self.0 as usize + usize::from(self.1)
    }

    fn text(self) -> &'static str {
        &TEXT[self.range()]
    }

    fn is(self, text: &str) -> bool {
        usize::from(self.1) == text.len() && self.text() == text
    }

    /// The row with a number, among these of [`ROWS`].
    fn row(self, number: u32) -> Option<&'static Row> {
        let rows = &ROWS[self.range()];
        // Most lists start without gaps.
        if let Some(row) = rows.get(number as usize).filter(|row| row.number == number) {
            return Some(row);
        }
        rows.binary_search_by_key(&number, |row| row.number).ok().map(|at| &rows[at])
    }
}

/// What the grammar says of an instruction, of an extended instruction, or of an enumerant.
#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    /// For a mask, its bits.
    pub number: u32,
    name: Span,
    operands: Span,
    capabilities: Span,
    extensions: Span,
    /// The first that has it without an extension.
    pub version: Option<Version>,
}

impl Row {
    /// As assembly spells it, without `Op`.
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    /// Those of an instruction, its result type and id among them; or those that follow an enumerant.
    pub fn operands(&self) -> &'static [Expected] {
        &OPERANDS[self.operands.range()]
    }

    /// A use needs one of these, if there are any. For a capability, they are those that it implies.
    pub fn capabilities(&self) -> &'static [Capability] {
        &CAPABILITIES[self.capabilities.range()]
    }

    /// Each of these brings it to any version.
    pub fn extensions(&self) -> impl Iterator<Item = &'static str> + use<> {
        EXTENSIONS[self.extensions.range()].iter().map(|name| name.text())
    }
}

/// An operand of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expected {
    pub kind: OperandKind,
    pub count: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    One,
    Optional,
    Any,
}

/// The row of an opcode.
#[derive(Debug, PartialEq, Eq)]
pub struct Instruction {
    pub opcode: Op,
    pub(crate) class: Class,
    row: Row,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Type,
    Constant,
    Annotation,
    Other,
}

impl Deref for Instruction {
    type Target = Row;

    fn deref(&self) -> &Row {
        &self.row
    }
}

impl Instruction {
    pub fn has_result_type(&self) -> bool {
        self.operands().first().is_some_and(|first| first.kind == OperandKind::IdResultType)
    }
}

/// The grammar of an instruction.
pub fn instruction(opcode: u32) -> Option<&'static Instruction> {
    INSTRUCTIONS.get(usize::from(*BY_OPCODE.get(opcode as usize)?))
}

/// The class of each opcode, which checks ask of every operand.
pub(crate) static CLASSES: [Class; BY_OPCODE.len()] = {
    let (mut classes, mut at) = ([Class::Other; BY_OPCODE.len()], 0);
    while at < INSTRUCTIONS.len() {
        classes[INSTRUCTIONS[at].opcode.0 as usize] = INSTRUCTIONS[at].class;
        at += 1;
    }
    classes
};

/// The grammar of every instruction, in the order of the opcodes.
pub fn instructions() -> &'static [Instruction] {
    &INSTRUCTIONS
}

fn set_rows(set: &str) -> Option<Span> {
    SETS.iter().find(|(name, _)| name.is(set)).map(|&(_, rows)| rows)
}

/// The grammar of an instruction of the set that `OpExtInstImport` calls `set`.
pub fn extended_instruction(set: &str, number: u32) -> Option<&'static Row> {
    set_rows(set)?.row(number)
}

/// The grammar of every instruction of a set, in the order of their numbers; `None` if the set is unknown.
pub fn extended_instructions(set: &str) -> Option<&'static [Row]> {
    set_rows(set).map(|rows| &ROWS[rows.range()])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    /// An id or a literal.
    Plain,
    Values,
    Mask,
}

impl OperandKind {
    fn form(self) -> Form {
        KINDS[self as usize].0
    }

    /// Whether an operand of this kind is an enumerant, or a mask of them.
    pub fn is_enumerated(self) -> bool {
        self.form() != Form::Plain
    }

    /// Whether an operand of this kind is an id that another instruction defines.
    pub fn is_use(self) -> bool {
        matches!(self, Self::IdResultType | Self::IdRef | Self::IdScope | Self::IdMemorySemantics)
    }

    /// Every enumerant of this kind, in the order of their numbers.
    pub fn rows(self) -> &'static [Row] {
        &ROWS[KINDS[self as usize].1.range()]
    }

    /// One value of an enumeration, or one bit of a mask.
    pub fn row(self, number: u32) -> Option<&'static Row> {
        KINDS[self as usize].1.row(number)
    }

    /// The enumerant that assembly spells so.
    pub fn named(self, name: &str) -> Option<&'static Row> {
        self.rows().iter().find(|row| row.name.is(name))
    }

    /// The enumerants that a word of this kind holds, lowest bit first; `None` if the grammar lacks one.
    pub fn enumerants(self, word: u32) -> Option<SmallVec<[&'static Row; 2]>> {
        if self.form() != Form::Mask {
            return Some(smallvec![self.row(word)?]);
        }
        let bits = (0..u32::BITS - word.leading_zeros()).map(|bit| 1 << bit);
        bits.filter(|bit| word & bit != 0).map(|bit| self.row(bit)).collect()
    }

    /// How assembly spells a word of this kind; `None` if it holds anything but enumerants.
    pub fn spell(self, word: u32) -> Option<String> {
        if self.form() != Form::Mask {
            return self.row(word).map(|row| row.name().to_owned());
        } else if word == 0 {
            return Some(self.row(0).map_or("None", Row::name).to_owned());
        }
        // From the top, so that a name for several bits comes before those of its parts.
        let (mut names, mut rest) = (Vec::new(), word);
        for row in self.rows().iter().rev().filter(|row| row.number != 0) {
            if rest & row.number == row.number {
                rest &= !row.number;
                names.insert(0, row.name());
            }
        }
        (rest == 0).then(|| names.join("|"))
    }
}
