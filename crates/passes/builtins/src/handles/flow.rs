//! How a pointer that stands for a handle moves through a module.

use pointee_ir::{Body, Db, Definition, Op, Symbol, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::names;

/// A place in a function that can hold a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Value(Symbol, Value),
    /// What an `alloca` of one pointer holds.
    Slot(Symbol, Value),
    Result(Symbol),
}

impl Node {
    pub(super) fn parameter(function: Symbol, index: usize) -> Self {
        Self::Value(function, Value::new(index))
    }
}

fn slot(function: Symbol, body: &Body, address: Value) -> Option<Node> {
    matches!(body.op(address), Op::Alloca { ty, .. } if ty.is_pointer()).then_some(Node::Slot(function, address))
}

/// The pointer operands that an instruction passes on, by index, each with where it goes.
pub(super) fn links(function: Symbol, body: &Body, value: Value) -> SmallVec<[(usize, Node); 4]> {
    let operands = body.operands(value);
    let mut links: SmallVec<[_; 4]> = match (body.op(value), body.callee(value)) {
        (Op::Phi | Op::Select, _) => (0..operands.len()).map(|at| (at, Node::Value(function, value))).collect(),
        (Op::Store(_), _) => slot(function, body, operands[1]).map(|slot| (0, slot)).into_iter().collect(),
        (Op::Return, _) if !operands.is_empty() => smallvec![(0, Node::Result(function))],
        (_, Some(callee)) => (1..operands.len()).map(|at| (at, Node::parameter(callee, at - 1))).collect(),
        _ => SmallVec::new(),
    };
    links.retain(|&mut (at, _)| body.ty(operands[at]).is_pointer());
    links
}

/// Where the pointer that an instruction gives comes from, if that is not an operand.
fn source(function: Symbol, body: &Body, value: Value) -> Option<Node> {
    match body.op(value) {
        _ if !body.ty(value).is_pointer() => None,
        Op::Load(_) => slot(function, body, body.operands(value)[0]),
        _ => body.callee(value).map(Node::Result),
    }
}

/// Whether the instruction still has a meaning if these values are handles.
pub(super) fn carries_handles(body: &Body, value: Value, is_handle: impl Fn(Value) -> bool) -> bool {
    let operands = body.operands(value);
    match body.op(value) {
        Op::Phi | Op::Select | Op::Return => true,
        Op::Load(_) | Op::Call => !is_handle(operands[0]),
        Op::Store(_) => !is_handle(operands[1]),
        _ => !is_handle(value) && !operands.iter().any(|&operand| is_handle(operand)),
    }
}

/// The type of each place that a declared handle reaches.
pub(super) fn spread(db: &dyn Db, definitions: &[&Definition]) -> FxHashMap<Node, Type> {
    let neighbours = neighbours(db, definitions);
    // Old manglings leave out an image's access qualifier, so metadata goes first.
    let of_kernels = definitions.iter().flat_map(|definition| names::kernel_handles(&definition.header));
    let of_names = definitions.iter().flat_map(|definition| names::declared_handles(&definition.header));
    let mut types = FxHashMap::default();
    for (start, ty) in of_kernels.chain(of_names) {
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            types.entry(node).or_insert_with(|| {
                pending.extend(neighbours.get(&node).into_iter().flatten());
                ty
            });
        }
    }
    types
}

fn neighbours(db: &dyn Db, definitions: &[&Definition]) -> FxHashMap<Node, Vec<Node>> {
    let mut neighbours: FxHashMap<Node, Vec<Node>> = FxHashMap::default();
    for definition in definitions {
        let (function, body) = (definition.name(), &definition.body);
        for value in body.instructions() {
            let callee = body.callee(value).and_then(|callee| pointee_ir::header(db, callee));
            if callee.is_some_and(|callee| !matches_signature(body, value, callee.signature())) {
                continue;
            }
            let passed = links(function, body, value).into_iter().map(|(at, node)| (body.operands(value)[at], node));
            let received = source(function, body, value).map(|node| (value, node));
            for (local, other) in passed.chain(received).filter(|&(local, _)| !body.is_constant(local)) {
                let local = Node::Value(function, local);
                neighbours.entry(other).or_default().push(local);
                // A declaration does not join its callers, which may pass images of different access.
                if callee.is_none_or(|callee| callee.is_defined) {
                    neighbours.entry(local).or_default().push(other);
                }
            }
        }
    }
    neighbours
}

fn matches_signature(body: &Body, call: Value, signature: Option<(Type, &[Type])>) -> bool {
    let arguments = body.operands(call)[1..].iter().map(|&argument| body.ty(argument));
    signature.is_some_and(|(result, parameters)| result == body.ty(call) && arguments.eq(parameters.iter().copied()))
}
