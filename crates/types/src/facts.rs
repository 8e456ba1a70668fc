//! What deduction found, in terms of the source.

use pointee_ir::{Place, Type, Value};

use crate::Offset;

/// The deduced type of each parsed value of an item that is or holds a pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TypeFacts(Vec<(Value, Type)>);

impl TypeFacts {
    pub fn new(mut types: Vec<(Value, Type)>) -> Self {
        types.sort_by_key(|&(value, _)| value);
        types.dedup_by_key(|&mut (value, _)| value);
        Self(types)
    }

    pub fn get(&self, value: Value) -> Option<Type> {
        self.0.binary_search_by_key(&value, |&(value, _)| value).ok().map(|at| self.0[at].1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Value, Type)> {
        self.0.iter().copied()
    }
}

/// A use that bears on a pointer's type, and the way from the pointer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// The opaque type of the use.
    pub ty: Type,
    pub offset: Offset,
    /// The last one is the use itself.
    pub steps: Vec<EvidenceStep>,
}

impl Evidence {
    /// A use at the pointer's own address.
    pub fn new(ty: Type, steps: Vec<EvidenceStep>) -> Self {
        Self { ty, offset: Offset::ZERO, steps }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EvidenceStep {
    pub place: Place,
    /// A predicate whose subject is the pointer, such as "is loaded as `float`".
    pub message: String,
}
