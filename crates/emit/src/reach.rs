//! What a kernel reaches through the functions and variables that it uses.
//!
//! A search from each kernel is quadratic for many kernels over one long chain of calls, and a full list for each
//! function is quadratic for a chain whose links each add a variable. So a unit takes in only the short lists of those
//! that it uses, and a kernel's search visits what is left.

use pointee_ir::Space;
use pointee_select::{Program, Shared};

use crate::link::Placed;

const SHORT_LIST: usize = 64;

#[derive(Default)]
pub(crate) struct Reach {
    /// The ids of the variables that an interface lists, sorted.
    pub(crate) variables: Vec<u32>,
    pub(crate) forbids_contraction: bool,
    /// The units whose reach is still to be added.
    rest: Vec<usize>,
}

impl Reach {
    fn add(&mut self, other: &Self) {
        self.variables.extend(&other.variables);
        self.forbids_contraction |= other.forbids_contraction;
        self.rest.extend(&other.rest);
    }

    fn sorted(mut self) -> Self {
        self.variables.sort_unstable();
        self.variables.dedup();
        self.rest.sort_unstable();
        self.rest.dedup();
        self
    }
}

pub(crate) struct Reaches {
    of_units: Vec<Option<Reach>>,
    /// For each unit, the last kernel whose search visited it.
    visited_by: Vec<Option<usize>>,
}

impl Reaches {
    /// `is_full` says that an interface lists every global variable, and not only the inputs.
    pub(crate) fn new(program: &Program<'_>, placed: &[Placed<'_>], is_full: bool) -> Self {
        let mut of_units: Vec<Option<Reach>> = placed.iter().map(|_| None).collect();
        let gather = |unit: usize| {
            let (variables, forbids_contraction) =
                (own_variables(&placed[unit], is_full), placed[unit].fragment.forbids_contraction);
            let mut reach = Reach { variables, forbids_contraction, rest: Vec::new() };
            for &used in &program.units[unit].uses {
                match &of_units[used] {
                    Some(known) if known.variables.len() + known.rest.len() <= SHORT_LIST => reach.add(known),
                    _ => reach.rest.push(used),
                }
            }
            of_units[unit] = Some(reach.sorted());
        };
        program.visit_in_dependency_order(|_| true, gather, |_, _| {});
        Self { of_units, visited_by: vec![None; placed.len()] }
    }

    /// Call it once for each kernel.
    pub(crate) fn of(&mut self, kernel: usize) -> Reach {
        let mut all = Reach { rest: vec![kernel], ..Reach::default() };
        while let Some(unit) = all.rest.pop() {
            if self.visited_by[unit].replace(kernel) != Some(kernel) {
                self.of_units[unit].iter().for_each(|reach| all.add(reach));
            }
        }
        all.sorted()
    }
}

fn own_variables(unit: &Placed<'_>, is_full: bool) -> Vec<u32> {
    let fragment = unit.fragment;
    let shared =
        fragment.nameless_variables().filter(|reference| is_full || matches!(reference.to, Shared::Builtin(..)));
    let is_listed = !fragment.is_function() && (is_full || fragment.header.space == Space::INPUT);
    shared.map(|reference| unit.ids[reference.id.index()]).chain(is_listed.then(|| unit.id())).collect()
}
