//! Follows an address through a function, to find where it may outlive the call.
//!
//! It does not look into callees, and takes the pointer that one returns for any that it was given.

use pointee_ir::{Body, Cast, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// What a value has to do with the address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// It is computed from the address.
    Derived,
    /// It points into a variable that the address was stored in.
    Holder,
}

/// An instruction that returns one of the addresses, or writes it to memory other than a variable of the function, with
/// the tag of that address.
pub(super) fn find<T: Copy>(body: &Body, addresses: impl Iterator<Item = (Value, T)>) -> Option<(Value, T)> {
    let (users, variables) = (users(body), variables(body));
    let mut pending: Vec<_> = addresses.map(|(address, tag)| (address, Role::Derived, tag)).collect();
    let mut seen = FxHashSet::default();
    while let Some((value, role, tag)) = pending.pop() {
        if !seen.insert((value, role)) {
            continue;
        }
        for &(user, at) in &users[value.index()] {
            if let Some(destination) = destination(body, user, at, role) {
                let Some(&variable) = variables.get(&destination) else { return Some((user, tag)) };
                pending.push((variable, Role::Holder, tag));
                continue;
            }
            match body.op(user) {
                Op::Return => return Some((user, tag)),
                Op::Load(_) if role == Role::Derived => {}
                Op::Load(_) if body.ty(user).has_pointers() => {
                    pending.extend([Role::Derived, Role::Holder].map(|role| (user, role, tag)));
                }
                _ if body.ty(user).has_pointers() => pending.push((user, role, tag)),
                _ => {}
            }
        }
    }
    None
}

/// Where an instruction writes the address, which it has through its operand `at`.
fn destination(body: &Body, user: Value, at: usize, role: Role) -> Option<Value> {
    let is_copy = || body.callee(user).is_some_and(|callee| callee.as_str().starts_with("llvm.mem"));
    match (body.op(user), at) {
        (Op::Store(_), 0) => Some(body.operands(user)[1]),
        (Op::AtomicRmw(..), 1) | (Op::CmpXchg(..), 2) => Some(body.operands(user)[0]),
        (Op::Call, 2) if role == Role::Holder && is_copy() => Some(body.operands(user)[1]),
        _ => None,
    }
}

/// For each value, the instructions that use it and where.
fn users(body: &Body) -> Vec<Vec<(Value, usize)>> {
    let mut users = vec![Vec::new(); body.value_count()];
    for user in body.instructions() {
        body.operands(user).iter().enumerate().for_each(|(at, operand)| users[operand.index()].push((user, at)));
    }
    users
}

/// The `alloca` that each pointer visibly points into.
fn variables(body: &Body) -> FxHashMap<Value, Value> {
    let mut variables = FxHashMap::default();
    for value in body.instructions() {
        let variable = match body.op(value) {
            Op::Alloca { .. } => Some(value),
            Op::Gep(_) | Op::Cast(Cast::Bitcast | Cast::AddrSpace) => variables.get(&body.operands(value)[0]).copied(),
            _ => None,
        };
        variables.extend(variable.map(|variable| (value, variable)));
    }
    variables
}
