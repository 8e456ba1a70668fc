//! What rustc's IR has: enums, trait objects, unwinding, wide integers, atomics and thread-local variables.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Debug)]
pub enum Tree {
    Leaf(u128, f32),
    Node(Vec<Tree>, Option<Box<dyn Debug>>),
}

static VISITS: AtomicU64 = AtomicU64::new(0);
thread_local!(static DEPTH: Cell<u8> = const { Cell::new(0) });

pub fn describe(tree: &Tree, names: &BTreeMap<u128, &str>) -> Result<String, u128> {
    VISITS.fetch_add(1, Ordering::AcqRel);
    DEPTH.set(DEPTH.get().saturating_add(1));
    match tree {
        Tree::Leaf(key, weight) => Ok(format!("{} ≈ {}", names.get(key).ok_or(key * 3)?, *weight as u8)),
        Tree::Node(children, None) => children.iter().map(|child| describe(child, names)).collect(),
        Tree::Node(_, Some(label)) => panic!("{label:?}"),
    }
}
