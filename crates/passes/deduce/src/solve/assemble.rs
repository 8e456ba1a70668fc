//! Nesting skeletons into types: each pointer in a skeleton points to the type of its cell's content.

use pointee_ir::{PointerWidth, Type};
use pointee_types::{Adjacency, Blueprint, build_types, pointer_members, strong_components};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cells::Cells;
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
    let mut pointees = Vec::new();
    for (class, skeleton) in skeletons.iter_mut().enumerate().filter(|(_, skeleton)| skeleton.has_pointers()) {
        let content =
            |offset| contents.get(&(class as u32, offset as i64)).map(|&node| classes[node as usize] as usize);
        match pointer_members(*skeleton, problem.width) {
            Some(all) => pointees.extend(all.iter().map(|member| (class, content(member.offset).unwrap_or(untouched)))),
            None => *skeleton = Type::I8,
        }
    }
    cut(&mut skeletons, &pointees, problem);

    let pointees = Adjacency::new(skeletons.len(), pointees.into_iter());
    let mut plan =
        Plan { width: problem.width, blueprints: Vec::new(), known: FxHashMap::default(), pointers: Vec::new() };
    let roots: Vec<usize> = skeletons.iter().zip(pointees.lists()).map(|(&ty, inside)| plan.add(ty, inside)).collect();
    for (pointer, class) in plan.pointers {
        plan.blueprints[pointer].parts.push(roots[class]);
    }
    let types = build_types(&plan.blueprints);
    classes.iter().map(|&class| types[roots[class as usize]]).collect()
}

/// Makes `i8` of the pointees that SPIR-V cannot declare: only a pointer to a struct may be declared ahead of what it
/// points to, so a cycle needs one.
fn cut(skeletons: &mut [Type], pointees: &[(usize, usize)], problem: &Problem) {
    let graph = |skeletons: &[Type], keeps: fn(Type) -> bool| {
        Adjacency::new(skeletons.len(), pointees.iter().copied().filter(|&(_, pointee)| keeps(skeletons[pointee])))
    };
    let edges = graph(skeletons, |ty| !ty.is_struct());
    for members in strong_components(&edges).lists() {
        if members.len() > 1 || edges[members[0]].contains(&members[0]) {
            members.iter().for_each(|&member| skeletons[member] = Type::I8);
        }
    }

    let edges = graph(skeletons, |ty| !matches!(ty.kind(), pointee_ir::TypeKind::Struct { name: Some(_), .. }));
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
    width: PointerWidth,
    blueprints: Vec<Blueprint>,
    known: FxHashMap<(Type, &'a [usize]), usize>,
    /// The blueprints of pointers, and the class that each is still to point to.
    pointers: Vec<(usize, usize)>,
}

impl<'a> Plan<'a> {
    /// `pointees` begins with the class of each pointer in `opaque`.
    fn add(&mut self, opaque: Type, pointees: &'a [usize]) -> usize {
        let count = |ty| pointer_members(ty, self.width).map_or(0, |members| members.len());
        let pointees = &pointees[..count(opaque)];
        if let Some(&known) = self.known.get(&(opaque, pointees)) {
            return known;
        }
        let mut parts = SmallVec::new();
        if opaque.is_pointer() {
            self.pointers.push((self.blueprints.len(), pointees[0]));
        } else if opaque.has_pointers() {
            let mut rest = pointees;
            for child in opaque.children() {
                parts.push(self.add(child, rest));
                rest = &rest[pointer_members(child, self.width).map_or(0, |members| members.len())..];
            }
        }
        self.blueprints.push(Blueprint { opaque, parts });
        self.known.insert((opaque, pointees), self.blueprints.len() - 1);
        self.blueprints.len() - 1
    }
}
