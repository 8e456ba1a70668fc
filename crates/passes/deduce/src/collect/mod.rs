//! Reading the constraints of one definition off its instructions.

mod instructions;
mod nodes;

use pointee_ir::{Body, Definition, PointerWidth, Symbol, Type, TypeKind, Value};
use pointee_pass::View;
use pointee_types::Offset;
use rustc_hash::FxHashMap;

use crate::declared::Source;
use crate::graph::{Constraint, Key, Node};

/// Why a constraint holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Value(Value),
    Declared(Value, Source),
    Header,
}

/// Which node decides each type of a definition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles {
    /// The nodes that are the types of values.
    pub values: FxHashMap<Value, Node>,
    /// The node of the type that an instruction names, if that holds pointers, or of the pointee that its operands share.
    pub named: FxHashMap<Value, Node>,
    pub keys: FxHashMap<Key, Node>,
    /// For each value, whether it is an instruction that [has pointers](has_pointers).
    pub users: Vec<bool>,
    /// A type with too many pointers to follow.
    pub oversized: Option<Type>,
    pub is_free_of_pointers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    pub node: Node,
    pub offset: Offset,
}

impl Address {
    fn of(node: Node) -> Self {
        Self { node, offset: Offset::ZERO }
    }

    fn plus(self, offset: Offset) -> Self {
        Self { offset: self.offset + offset, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Collected {
    /// The key of each node that has one.
    pub keys: Vec<Option<Key>>,
    pub constraints: Vec<(Constraint, Cause)>,
    pub addresses: FxHashMap<Value, Address>,
    pub roles: Roles,
}

/// The definition's initializer must be open.
pub(crate) fn collect(view: View<'_>, definition: &Definition) -> Collected {
    let mut collector = Collector {
        view,
        name: definition.name(),
        body: &definition.body,
        width: view.pointer_width(),
        cause: Cause::Header,
        views: FxHashMap::default(),
        found: Collected::default(),
    };
    collector.header(definition);
    let body = &definition.body;
    // Nodes are numbered as they are met, so the walk follows the branches and not the order of blocks in the text.
    let blocks = body.reverse_postorder();
    let mut users = vec![false; body.value_count()];
    for &block in &blocks {
        for &value in body[block].instructions.iter().filter(|&&value| has_pointers(body, value)) {
            users[value.index()] = true;
            collector.instruction(definition, value);
        }
    }
    collector.found.roles.users = users;
    for &phi in blocks.iter().flat_map(|&block| body.phis(block)).filter(|&&phi| body.ty(phi).has_pointers()) {
        collector.cause = Cause::Value(phi);
        let node = collector.found.roles.values[&phi];
        body.operands(phi).iter().step_by(2).for_each(|&incoming| collector.flow(incoming, node));
    }
    collector.found.roles.is_free_of_pointers &= collector.found.keys.is_empty();
    collector.found
}

struct Collector<'a> {
    view: View<'a>,
    name: Symbol,
    body: &'a Body,
    width: PointerWidth,
    cause: Cause,
    views: FxHashMap<(Address, Type), Node>,
    found: Collected,
}

/// Whether an instruction takes or gives a pointer, other than the function that it calls directly.
#[inline(always)]
fn has_pointers(body: &Body, value: Value) -> bool {
    let operands = || &body.operands(value)[usize::from(body.callee(value).is_some())..];
    let node = &body[value];
    !node.op.is_arithmetic() && (node.ty.has_pointers() || operands().iter().any(|&it| body.ty(it).has_pointers()))
}

/// The member that the indices of an `extractvalue`, or all but the first of a `getelementptr`, select.
pub(crate) fn member_type(body: &Body, whole: Type, indices: &[Value]) -> Type {
    indices.iter().fold(whole, |ty, &index| ty.member(body.as_int(index).unwrap_or(0)).unwrap_or(ty))
}

/// Whether a type is only a number of bytes, and so says nothing about what they hold.
pub(crate) fn is_bytes(ty: Type) -> bool {
    ty == Type::I8 || matches!(*ty.kind(), TypeKind::Array { element, .. } if element == Type::I8)
}
