//! The language of constraints.
//!
//! A node is a pointer whose pointee is to be chosen: a parameter, a phi, an `alloca`, whatever a place in memory holds.
//! A pointer that is derived from another has no node; it is that node and an offset. A struct or array that is a value
//! and holds pointers has a node too, as if it were in memory, and its "pointee" is its own type.
//!
//! The pointers in a wide struct have no nodes but those that the code touches. Instead the solver gives such a struct
//! one set of pointees, wherever in a group it occurs.

use std::hash::BuildHasher;

use pointee_ir::{Symbol, Type};
use pointee_types::{Adjacency, Offset};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

pub(crate) type Node = u32;

/// A node that several items can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Parameter(Symbol, u32),
    Result(Symbol),
    /// The address of a variable.
    Variable(Symbol),
    /// The pointer at an offset of a named struct.
    Field(Type, u64),
    /// Every value of a wide struct, or of an array of one.
    Wide(Type),
}

/// Says of the address `node + offset`…
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Constraint {
    pub node: Node,
    pub offset: Offset,
    pub relation: Relation,
}

/// All types here are opaque; what their pointers point to is said by [`Relation::Holds`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Relation {
    /// …that it points to this type, whatever that costs.
    Is(Type),
    /// …that it is an `alloca` of this type, which may give way to another that fits in it.
    Allocates(Type),
    /// …that a `getelementptr` takes it for this type. That proposes the type, and costs no cast if it loses.
    Indexes(Type),
    /// …that it is used as this type. `void` stands for any.
    Accesses(Type),
    /// …that it becomes this node, as an argument, a stored pointer or the operand of a phi.
    FlowsTo(Node),
    /// …that it is compared with this node. That counts only if the node has no other evidence.
    ComparedTo(Node),
    /// …that the pointer stored there is this node.
    Holds(Node),
    /// …that it is this node. Only aggregates need that, because they cannot be cast.
    Equals(Node),
    /// …that it holds the wide aggregate of this node. That only puts the users of a wide struct in one group.
    Embeds(Node),
}

impl Constraint {
    pub fn other(mut self) -> Option<Node> {
        self.other_mut().copied()
    }

    fn other_mut(&mut self) -> Option<&mut Node> {
        use Relation::*;
        match &mut self.relation {
            FlowsTo(node) | ComparedTo(node) | Holds(node) | Equals(node) | Embeds(node) => Some(node),
            Is(_) | Allocates(_) | Indexes(_) | Accesses(_) => None,
        }
    }

    pub fn renumbered(mut self, number: impl Fn(Node) -> Node) -> Self {
        self.node = number(self.node);
        if let Some(node) = self.other_mut() {
            *node = number(*node);
        }
        self
    }

    /// An order that does not depend on where in the code the constraint arose.
    pub fn sort_key(&self) -> (Node, Offset, u64) {
        (self.node, self.offset, FxBuildHasher.hash_one(self.relation))
    }
}

/// The constraints of several items, with one node for each key. The first item's nodes keep their numbers.
#[derive(Default)]
pub(crate) struct Joined {
    pub node_count: usize,
    pub constraints: Vec<Constraint>,
    keyed: FxHashMap<Key, Node>,
}

impl Joined {
    /// Adds constraints over nodes with these keys, and gives the new number of each node.
    pub fn add(&mut self, keys: &[Option<Key>], constraints: impl Iterator<Item = Constraint>) -> SmallVec<[Node; 4]> {
        let number = |key: &Option<Key>| {
            let next = self.node_count as Node;
            let node = key.map_or(next, |key| *self.keyed.entry(key).or_insert(next));
            self.node_count += usize::from(node == next);
            node
        };
        let numbers: SmallVec<[Node; 4]> = keys.iter().map(number).collect();
        self.constraints.extend(constraints.map(|each| each.renumbered(|node| numbers[node as usize])));
        numbers
    }
}

/// Breaks ties between types, by their structure alone.
pub(crate) fn fingerprint(ty: Type) -> u64 {
    FxBuildHasher.hash_one(ty)
}

/// Disjoint sets, each named by its lowest member.
pub(crate) struct Sets(Vec<Node>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count as Node).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn add(&mut self) -> Node {
        let node = self.0.len() as Node;
        self.0.push(node);
        node
    }

    pub fn find(&mut self, mut node: Node) -> Node {
        while self.0[node as usize] != node {
            self.0[node as usize] = self.0[self.0[node as usize] as usize];
            node = self.0[node as usize];
        }
        node
    }

    /// Gives the set that ceased to exist, if the two differed.
    pub fn join(&mut self, a: Node, b: Node) -> Option<Node> {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b) as usize] = a.min(b);
        (a != b).then_some(a.max(b))
    }

    /// The set of each node.
    pub fn flattened(&mut self) -> Vec<Node> {
        (0..self.len() as Node).map(|node| self.find(node)).collect()
    }

    /// The members of each set, under its name. The other lists are empty.
    pub fn members(&mut self) -> Adjacency<usize> {
        let sets = self.flattened();
        Adjacency::new(sets.len(), sets.iter().enumerate().map(|(member, &set)| (set as usize, member)))
    }
}
