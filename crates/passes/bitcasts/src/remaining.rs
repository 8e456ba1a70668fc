//! The casts that are left, in terms of the source.

use pointee_ir::{Body, Db, Item, Op, Symbol, Type, Value};

use crate::derivation::parent;
use crate::is_pointer_cast;

/// A pointer that is not derived from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Root {
    /// A parsed value.
    Value(Value),
    Global(Symbol),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RemainingCast {
    pub root: Root,
    pub from: Type,
    pub to: Type,
    /// The first parsed instruction that needs the cast.
    pub user: Value,
}

/// The pointer that a value derives from, in untyped or typed IR.
pub fn root_of(body: &Body, value: Value) -> Root {
    let value = std::iter::successors(Some(value), |&value| parent(body, value)).last().unwrap_or(value);
    as_root(body, value)
}

fn as_root(body: &Body, value: Value) -> Root {
    if let Op::Global(symbol) = body.op(value) { Root::Global(symbol) } else { Root::Value(body[value].origin) }
}

/// The casts between pointees that an item has after every pass.
#[salsa::tracked(returns(deref))]
pub fn remaining_casts(db: &dyn Db, item: Item) -> Vec<RemainingCast> {
    pointee_pass::finished(db, item).map_or(Vec::new(), |definition| casts_in(&definition.body))
}

fn casts_in(body: &Body) -> Vec<RemainingCast> {
    if !body.instructions().any(|value| is_pointer_cast(body, value)) {
        return Vec::new();
    }
    let mut roots: Vec<Value> = body.values().collect();
    for value in body.instructions() {
        roots[value.index()] = parent(body, value).map_or(value, |parent| roots[parent.index()]);
    }
    let mut users: Vec<Option<Value>> = vec![None; body.value_count()];
    for value in body.instructions().rev() {
        let user = parent(body, value).and(users[value.index()]).unwrap_or(body[value].origin);
        body.operands(value).iter().for_each(|operand| users[operand.index()] = Some(user));
    }
    let describe = |cast: Value| RemainingCast {
        root: as_root(body, roots[cast.index()]),
        from: body.ty(body.operands(cast)[0]),
        to: body.ty(cast),
        user: users[cast.index()].unwrap_or(body[cast].origin),
    };
    body.instructions().filter(|&value| is_pointer_cast(body, value)).map(describe).collect()
}
