//! What ties the code of one item to the debug nodes.

use rustc_hash::FxHashMap;

use super::{Expression, Link, NodeId};
use crate::Value;

/// The debug information of a function or variable. Its values are those of the definition that the reader supplied.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemDebug {
    /// A function's subprogram, or the expressions of the source variables that a variable holds.
    pub nodes: Vec<NodeId>,
    /// The [`Location`](super::Location) of each instruction that has one.
    pub locations: FxHashMap<Value, NodeId>,
    /// In the order of the code.
    pub records: Vec<Record>,
}

/// A debug record, or a call of `llvm.dbg.*`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub kind: RecordKind,
    /// The instruction that follows it. Only a function with an error has none.
    pub before: Option<Value>,
    /// The values that it describes: one, the arguments of its expression, or none.
    pub values: Vec<Value>,
    /// The variable or label.
    pub variable: Link,
    pub expression: Expression,
    pub location: Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// The variable lives at this address throughout.
    Declare,
    /// The variable lives at this address from here on.
    Address,
    /// The variable has this value from here on.
    Value,
    Label,
}

impl RecordKind {
    /// That of `#dbg_kind`, or of a call of `llvm.dbg.kind`.
    pub fn named(kind: &str) -> Self {
        match kind {
            "declare" => Self::Declare,
            "addr" => Self::Address,
            "label" => Self::Label,
            _ => Self::Value,
        }
    }
}
