//! Spells ids, instructions and types for messages. Each is cut to a bounded length, and names are escaped.

use std::fmt;

use spirv::grammar::OperandKind;
use spirv::{Op, quoted};

use crate::module::{Instruction, Module};
use crate::ty::Ty;

const MAX_NAME_CHARS: usize = 80;
const MAX_OPERANDS: usize = 16;
const MAX_TYPE_DEPTH: usize = 3;

impl Module {
    /// `%name` for an id that has an `OpName`, or else `%12`.
    pub(crate) fn spell(&self, id: u32) -> String {
        let name = self.name(id);
        let is_plain = |name: &str| {
            name.len() <= MAX_NAME_CHARS
                && !name.starts_with(|first: char| first.is_ascii_digit())
                && name.chars().all(|char| char.is_ascii_alphanumeric() || "_.$-".contains(char))
        };
        match name.filter(|name| !name.is_empty()) {
            None => format!("%{id}"),
            Some(name) if is_plain(&name) => format!("%{name}"),
            Some(name) => format!("%{}", quoted(&name)),
        }
    }
}

impl fmt::Display for Instruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.module.spell(self.result().unwrap_or(0)))
    }
}

impl Instruction<'_> {
    /// The whole instruction, as assembly.
    pub(crate) fn text(self) -> String {
        let mut previous = OperandKind::IdResult;
        let mut operands = self.operands().filter_map(|(at, kind, word)| {
            let continues_string = std::mem::replace(&mut previous, kind) == kind && kind == OperandKind::LiteralString;
            (kind != OperandKind::IdResult && !continues_string).then(|| self.operand_text(at, kind, word))
        });
        let mut parts = Vec::from_iter(self.result().map(|_| format!("{self} =")));
        parts.push(format!("Op{}", self.grammar().name()));
        parts.extend(operands.by_ref().take(MAX_OPERANDS));
        parts.extend(operands.next().map(|_| "…".to_owned()));
        parts.join(" ")
    }

    fn operand_text(self, at: usize, kind: OperandKind, word: u32) -> String {
        match (kind, self.extended()) {
            _ if kind.is_use() => self.module.spell(word),
            (OperandKind::LiteralString, _) => quoted(&self.string(at)),
            (OperandKind::LiteralSpecConstantOpInteger, _) => self.operation().name().to_owned(),
            (OperandKind::LiteralExtInstInteger, Some(extended)) => extended.name().to_owned(),
            _ => kind.spell(word).unwrap_or_else(|| word.to_string()),
        }
    }
}

/// The id, and then what it stands for.
impl fmt::Display for Ty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.0, self.description(MAX_TYPE_DEPTH))
    }
}

impl Ty<'_> {
    fn description(self, depth: usize) -> String {
        let inner = |ty: Option<Self>| match ty {
            Some(ty) if ty.op() == Op::TypeStruct => format!("struct {}", ty.0),
            Some(ty) if depth > 0 => ty.description(depth - 1),
            _ => "…".to_owned(),
        };
        let count = self.count().map_or("?".to_owned(), |count| count.to_string());
        match (self.op(), self.storage()) {
            (Op::TypeInt, _) => format!("i{}", self.width()),
            (Op::TypeFloat, _) => format!("{}f{}", if self.is_bfloat() { "b" } else { "" }, self.width()),
            (Op::TypeVector, _) => format!("<{count} x {}>", inner(self.part(0))),
            (Op::TypeArray, _) => format!("[{count} x {}]", inner(self.part(0))),
            (Op::TypePointer, Some(storage)) => format!("{storage:?} pointer to {}", inner(self.pointee())),
            _ => self.0.grammar().name().trim_start_matches("Type").to_lowercase(),
        }
    }
}
