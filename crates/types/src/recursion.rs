//! Turning a graph of types, which may have cycles, into interned types.

use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, PoisonError};

use pointee_ir::Type;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::{Adjacency, strong_components};

/// A type whose parts are other blueprints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blueprint {
    pub opaque: Type,
    /// The pointee of a pointer, or the children of an aggregate. Empty if `opaque` has no pointers.
    pub parts: SmallVec<[usize; 2]>,
}

impl Blueprint {
    fn build(&self, mut part: impl FnMut(usize) -> Type) -> Type {
        let mut parts = self.parts.iter().map(|&at| part(at));
        match self.opaque.space() {
            _ if self.parts.is_empty() => self.opaque,
            Some(space) => parts.next().unwrap_or(Type::I8).pointer_to(space),
            None => self.opaque.map_children(|child| parts.next().unwrap_or(child)),
        }
    }
}

/// The type of each blueprint. Every cycle must pass through a pointer to a struct.
pub fn build_types(blueprints: &[Blueprint]) -> Vec<Type> {
    let edges = blueprints.iter().enumerate().flat_map(|(at, print)| print.parts.iter().map(move |&part| (at, part)));
    let mut types: Vec<Type> = blueprints.iter().map(|blueprint| blueprint.opaque).collect();
    for component in strong_components(&Adjacency::new(blueprints.len(), edges)).lists() {
        if let &[only] = component {
            types[only] = blueprints[only].build(|part| types[part]);
            continue;
        }
        let positions: FxHashMap<usize, usize> = component.iter().copied().zip(0..).collect();
        let part = |part: &usize| positions.get(part).map_or(Part::Outside(types[*part]), |&at| Part::Inside(at));
        let cycle =
            component.iter().map(|&at| (blueprints[at].opaque, blueprints[at].parts.iter().map(part).collect()));
        for (&at, ty) in component.iter().zip(intern(cycle.collect())) {
            types[at] = ty;
        }
    }
    types
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Inside(usize),
    Outside(Type),
}

/// Types that all lead to each other: the opaque form of each, and its parts.
type Cycle = Vec<(Type, Vec<Part>)>;

/// Equal cycles give the same types, so solving a group again leaves its facts equal.
fn intern(cycle: Cycle) -> Vec<Type> {
    static CYCLES: LazyLock<Mutex<FxHashMap<Cycle, Vec<Type>>>> = LazyLock::new(Mutex::default);
    CYCLES.lock().unwrap_or_else(PoisonError::into_inner).entry(cycle).or_insert_with_key(tie).clone()
}

fn tie(cycle: &Cycle) -> Vec<Type> {
    let hash = FxBuildHasher.hash_one(cycle);
    let untied = |(at, (opaque, _)): (usize, &(Type, _))| {
        opaque.is_struct().then(|| Type::untied(*opaque, FxBuildHasher.hash_one((hash, at))))
    };
    let structs: Vec<Option<Type>> = cycle.iter().enumerate().map(untied).collect();
    for (ty, (_, parts)) in structs.iter().zip(cycle) {
        if let Some(ty) = ty {
            ty.tie(&parts.iter().map(|&part| resolve(cycle, &structs, part)).collect::<Vec<_>>());
        }
    }
    (0..cycle.len()).map(|at| resolve(cycle, &structs, Part::Inside(at))).collect()
}

/// Recurses only through pointers and arrays, up to the next struct.
fn resolve(cycle: &Cycle, structs: &[Option<Type>], part: Part) -> Type {
    match part {
        Part::Outside(ty) => ty,
        Part::Inside(at) => structs[at].unwrap_or_else(|| {
            let (opaque, parts) = &cycle[at];
            let blueprint = Blueprint { opaque: *opaque, parts: (0..parts.len()).collect() };
            blueprint.build(|index| resolve(cycle, structs, parts[index]))
        }),
    }
}

#[cfg(test)]
mod tests {
    use pointee_ir::Space;
    use smallvec::smallvec;

    use super::*;

    #[test]
    fn a_list_node_points_to_itself_and_is_built_once() {
        let pointer = Type::pointer(Space::GLOBAL);
        let opaque = Type::tuple(&[Type::I32, pointer]);
        let blueprints = [
            Blueprint { opaque, parts: smallvec![1, 2] },
            Blueprint { opaque: Type::I32, parts: smallvec![] },
            Blueprint { opaque: pointer, parts: smallvec![0] },
        ];
        let node = build_types(&blueprints)[0];
        assert!(node.is_recursive());
        assert_eq!(node.member(1), Some(node.pointer_to(Space::GLOBAL)));
        assert_eq!(node.opaque(), opaque);
        assert_eq!(build_types(&blueprints)[0], node);
    }
}
