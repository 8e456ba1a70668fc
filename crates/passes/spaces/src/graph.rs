//! What a plan knows of an item: how its pointers come about, and where they go.
//!
//! A pointer of space 0 is *flat*. Pointers of the other spaces have nodes too, since they can reach the memory that
//! holds flat ones.

use pointee_ir::{DefinitionKind, Space, Symbol, Type};

/// A pointer, with all that address arithmetic derives from it; or all the pointers in an aggregate or a vector.
pub(crate) type Node = usize;

/// The address of the item itself.
pub(crate) const OWN_ADDRESS: Node = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Flat,
    /// An aggregate or vector with flat pointers. They share one space, and no cast changes it.
    Bundle,
    Named(Space),
    /// An aggregate without flat pointers.
    Other,
}

impl Sort {
    pub(crate) fn is_deduced(self) -> bool {
        matches!(self, Self::Flat | Self::Bundle)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pointer {
    pub(crate) node: Node,
    /// In bytes.
    pub(crate) offset: i64,
}

impl Pointer {
    pub(crate) fn to(node: Node) -> Self {
        Self { node, offset: 0 }
    }

    pub(crate) fn plus(self, bytes: i64) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Use {
    Read,
    Write,
}

/// What gives a pointer its space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Reason {
    Stack,
    Variable,
    Stated,
    Kernel,
    Host,
    Integer,
    Outside,
}

impl Reason {
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Stack => "this is on the stack",
            Self::Variable => "this variable is there",
            Self::Stated => "the type of this says so",
            Self::Kernel => "this is a parameter of a kernel",
            Self::Host => "the host may have written this pointer",
            Self::Integer => "this pointer may be made of an integer",
            Self::Outside => "other modules take this for a private pointer",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    In(Node, Space, Reason),
    /// The second has every space of the first.
    Flows(Node, Node),
    /// The two may point to the same byte.
    Aliases(Pointer, Pointer),
    /// The node may move by any multiple of so many bytes.
    Steps(Node, u64),
    /// The node is the address of an item.
    Names {
        node: Node,
        name: Symbol,
        is_function: bool,
    },
    /// The node is the pointer that lies at an address, so both have one space.
    Holds(Pointer, Node, Use),
    /// So many bytes at an address are accessed as something other than a pointer.
    Data(Pointer, u64, Use),
    /// The node becomes an integer.
    Exposed(Node),
    /// The node is made of an integer that may be any address.
    Forged(Node),
    /// The node is a constant integer, which points to nothing.
    Number(Node),
    /// A builtin enqueues this kernel, and gives it a generic pointer.
    Enqueues(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Direct(Symbol),
    /// With the [`Graph::shape`] of the call.
    Indirect(Node, Type),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub(crate) callee: Callee,
    pub(crate) arguments: Vec<Option<Pointer>>,
    pub(crate) result: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub(crate) node: Option<Node>,
    pub(crate) is_by_value: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub(crate) name: Symbol,
    pub(crate) kind: DefinitionKind,
    pub(crate) is_kernel: bool,
    pub(crate) is_defined: bool,
    pub(crate) is_exported: bool,
    pub(crate) is_constant: bool,
    pub(crate) is_always_inlined: bool,
    /// The item's type, with every pointer in space 0.
    pub(crate) shape: Type,
    pub(crate) sorts: Vec<Sort>,
    pub(crate) parameters: Vec<Parameter>,
    /// What a function returns, or the pointers in a variable's initializer.
    pub(crate) result: Option<Node>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) calls: Vec<Call>,
}

impl Graph {
    /// The other items whose pointers it has to do with.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = Symbol> {
        let named = self.facts.iter().filter_map(|fact| match *fact {
            Fact::Names { name, .. } | Fact::Enqueues(name) => Some(name),
            _ => None,
        });
        named.chain(self.calls.iter().filter_map(|call| match call.callee {
            Callee::Direct(name) => Some(name),
            Callee::Indirect(..) => None,
        }))
    }

    /// Whether a pointer can come or go by way of a buffer or an integer, where no symbol shows it.
    pub(crate) fn has_hidden_ways(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Holds(..) | Fact::Exposed(_) | Fact::Forged(_)))
    }

    /// The parameters and the result that are or hold pointers.
    pub(crate) fn interface(&self) -> impl Iterator<Item = Node> {
        self.parameters.iter().filter_map(|parameter| parameter.node).chain(self.result)
    }
}
