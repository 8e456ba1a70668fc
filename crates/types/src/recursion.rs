//! Turning a graph of types, which may have cycles, into interned types.

use pointee_ir::{CyclePart as Part, Type, intern_cycle};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Adjacency, strong_components};

/// A type whose parts are other blueprints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Blueprint {
    pub opaque: Type,
    /// The pointee of a pointer, or the children of an aggregate. Empty if `opaque` has no pointers.
    pub parts: SmallVec<[usize; 2]>,
}

/// The type of each blueprint. Every cycle must pass through a pointer to a struct.
pub fn build_types(blueprints: &[Blueprint]) -> Vec<Type> {
    let edges = blueprints.iter().enumerate().flat_map(|(at, print)| print.parts.iter().map(move |&part| (at, part)));
    let mut types: Vec<Type> = blueprints.iter().map(|blueprint| blueprint.opaque).collect();
    for component in strong_components(&Adjacency::new(blueprints.len(), edges)).lists() {
        if let &[only] = component {
            let Blueprint { opaque, parts } = &blueprints[only];
            if !parts.is_empty() {
                types[only] = opaque.with_parts(parts.iter().map(|&part| types[part]));
            }
            continue;
        }
        let positions: FxHashMap<usize, usize> = component.iter().copied().zip(0..).collect();
        let part = |part: &usize| positions.get(part).map_or(Part::Outside(types[*part]), |&at| Part::Inside(at));
        let cycle =
            component.iter().map(|&at| (blueprints[at].opaque, blueprints[at].parts.iter().map(part).collect()));
        for (&at, &ty) in component.iter().zip(intern_cycle(cycle.collect())) {
            types[at] = ty;
        }
    }
    types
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
