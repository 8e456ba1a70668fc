//! Nesting skeletons into types: each pointer in a skeleton points to the type of its cell's content.

use pointee_ir::{Type, TypeKind};
use pointee_types::{Adjacency, Blueprint, build_types, pointer_members, strong_components, wide_struct};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cells::{Cells, Owner};
use super::problem::Problem;

/// A chain of pointees with no named struct in it is cut with `i8` here, so that code may recurse over one.
const MAX_POINTER_DEPTH: usize = 24;

/// The type of each node.
pub(super) fn assemble(cells: &mut Cells, problem: &Problem, skeletons: Vec<Option<Type>>) -> Vec<Type> {
    let classes = cells.classes();
    let skeleton = |class: usize| skeletons.get(class).copied().flatten().unwrap_or(Type::I8);
    if !skeletons.iter().flatten().any(|ty| ty.has_pointers()) {
        return classes.iter().map(|&class| skeleton(class as usize)).collect();
    }

    // One more class stands for a cell that nothing touches.
    let untouched = classes.len();
    let contents = cells.contents(&skeletons, |_, _| {});
    let mut skeletons: Vec<Type> = (0..=untouched).map(skeleton).collect();
    // Each wide struct is a class too, which stands for all its pointers in whatever holds it.
    let mut wide_classes = FxHashMap::default();
    let mut pointees = Vec::new();
    for class in 0.. {
        let Some(&ty) = skeletons.get(class) else { break };
        let (owner, parts, offsets) = match *ty.kind() {
            TypeKind::Struct { fields, .. } if class > untouched => {
                (Owner::Wide(ty), fields, ty.offsets(problem.width))
            }
            _ => (Owner::Class(class as u32), std::slice::from_ref(&ty), &[0][..]),
        };
        for (&part, start) in parts.iter().zip(offsets) {
            if let Some(wide) = wide_struct(part) {
                let add = || {
                    skeletons.push(wide);
                    skeletons.len() - 1
                };
                pointees.push((class, *wide_classes.entry(wide).or_insert_with(add)));
            }
            for member in pointer_members(part, problem.width) {
                let content = contents.get(&(owner, (start + member.offset) as i64));
                pointees.push((class, content.map_or(untouched, |&node| classes[node as usize] as usize)));
            }
        }
    }
    cut(&mut skeletons, &pointees, untouched + 1, problem);

    let pointees = Adjacency::new(skeletons.len(), pointees.into_iter());
    let mut plan =
        Plan { pointees: &pointees, blueprints: Vec::new(), known: FxHashMap::default(), pointers: Vec::new() };
    let roots: Vec<usize> = (0..=untouched).map(|class| plan.add(skeletons[class], &pointees[class])).collect();
    for (pointer, class) in plan.pointers {
        plan.blueprints[pointer].parts.push(roots[class]);
    }
    let types = build_types(&plan.blueprints);
    classes.iter().map(|&class| types[roots[class as usize]]).collect()
}

/// Makes `i8` of the pointees that SPIR-V cannot declare: only a pointer to a struct may be declared ahead of what it
/// points to, so a cycle needs one. The classes from `first_wide` on are members and not pointees.
fn cut(skeletons: &mut [Type], pointees: &[(usize, usize)], first_wide: usize, problem: &Problem) {
    let graph = |skeletons: &[Type], keeps: fn(Type) -> bool| {
        let is_kept = |&(_, pointee): &(usize, usize)| pointee >= first_wide || keeps(skeletons[pointee]);
        Adjacency::new(skeletons.len(), pointees.iter().copied().filter(is_kept))
    };
    let edges = graph(skeletons, |ty| !ty.is_struct());
    for members in strong_components(&edges).lists() {
        if members.len() > 1 || edges[members[0]].contains(&members[0]) {
            members.iter().filter(|&&member| member < first_wide).for_each(|&member| skeletons[member] = Type::I8);
        }
    }

    let edges = graph(skeletons, |ty| !matches!(ty.kind(), TypeKind::Struct { name: Some(_), .. }));
    let mut depths = vec![0; skeletons.len()];
    for &class in strong_components(&edges).lists().flatten() {
        depths[class] = edges[class].iter().map(|&pointee| depths[pointee] + 1).max().unwrap_or(0);
        let is_free = problem.fixed.get(class) == Some(&None) && problem.allocated[class].is_none();
        if depths[class] > MAX_POINTER_DEPTH && is_free {
            (skeletons[class], depths[class]) = (Type::I8, 0);
        }
    }
}

/// Blueprints, shared between the classes that have a skeleton and its contents in common. A member that is taken out
/// of an aggregate therefore has the very type that it has inside.
struct Plan<'a> {
    /// Those of each class.
    pointees: &'a Adjacency<usize>,
    blueprints: Vec<Blueprint>,
    known: FxHashMap<(Type, &'a [usize]), usize>,
    /// The blueprints of pointers, and the class that each is still to point to.
    pointers: Vec<(usize, usize)>,
}

impl<'a> Plan<'a> {
    /// `pointees` begins with the class of each pointer in `opaque`, or with that of its wide struct.
    fn add(&mut self, opaque: Type, pointees: &'a [usize]) -> usize {
        let count = |ty: Type| if wide_struct(ty).is_some() { 1 } else { ty.pointer_count() };
        let pointees = &pointees[..count(opaque)];
        if let Some(&known) = self.known.get(&(opaque, pointees)) {
            return known;
        }
        let mut parts = SmallVec::new();
        if opaque.is_pointer() {
            self.pointers.push((self.blueprints.len(), pointees[0]));
        } else if opaque.has_pointers() {
            let mut rest = if wide_struct(opaque) == Some(opaque) { &self.pointees[pointees[0]] } else { pointees };
            for child in opaque.children() {
                parts.push(self.add(child, rest));
                rest = &rest[count(child)..];
            }
        }
        self.blueprints.push(Blueprint { opaque, parts });
        self.known.insert((opaque, pointees), self.blueprints.len() - 1);
        self.blueprints.len() - 1
    }
}
