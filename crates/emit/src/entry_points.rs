//! `OpEntryPoint` and `OpExecutionMode`, which depend on everything that a kernel reaches.

use pointee_ir::{Diagnostic, Space, Version};
use pointee_select::{Limit, Program, Shared, string_words};
use spirv::{ExecutionMode, ExecutionModel, Op};

use crate::globals::write;
use crate::link::Placed;

/// From this version on, the interface lists every global variable and not only the inputs.
const FULL_INTERFACE: Version = Version(4);

pub(crate) struct EntryPoints<'a, 'db> {
    program: &'a Program<'db>,
    placed: &'a [Placed<'db>],
    /// For each unit, the variables of an interface that it is or names itself.
    variables: Vec<Vec<u32>>,
    /// For each unit, the last kernel that reached it.
    reached_by: Vec<Option<usize>>,
    pub(crate) declarations: Vec<u32>,
    pub(crate) modes: Vec<u32>,
}

impl<'a, 'db> EntryPoints<'a, 'db> {
    pub(crate) fn new(program: &'a Program<'db>, placed: &'a [Placed<'db>], version: Version) -> Self {
        let variables = placed.iter().map(|unit| own_variables(unit, version >= FULL_INTERFACE)).collect();
        let reached_by = vec![None; placed.len()];
        Self { program, placed, variables, reached_by, declarations: Vec::new(), modes: Vec::new() }
    }

    /// Declares `entry`, which is the unit `kernel` or its wrapper.
    pub(crate) fn add(&mut self, kernel: usize, entry: &Placed<'_>) -> Result<(), Diagnostic> {
        let reached = self.reach(kernel);
        let mut interface: Vec<u32> = reached.iter().flat_map(|&unit| &self.variables[unit]).copied().collect();
        interface.sort_unstable();
        interface.dedup();
        let mut operands = vec![ExecutionModel::Kernel as u32, entry.id()];
        operands.extend(string_words(entry.fragment.header.name.as_str()).chain(interface));
        Limit::WORDS.check(1 + operands.len()).map_err(|refusal| refusal.at(entry.fragment.place(None)))?;
        write(&mut self.declarations, Op::EntryPoint, operands);
        entry.fragment.modes.relocate_into(&mut self.modes, &entry.ids);
        if reached.iter().any(|&unit| self.placed[unit].fragment.forbids_contraction) {
            write(&mut self.modes, Op::ExecutionMode, [entry.id(), ExecutionMode::ContractionOff as u32]);
        }
        Ok(())
    }

    fn reach(&mut self, kernel: usize) -> Vec<usize> {
        let mut reached = vec![kernel];
        self.reached_by[kernel] = Some(kernel);
        let mut next = 0;
        while let Some(&unit) = reached.get(next) {
            let uses = self.program.units[unit].uses.iter();
            reached.extend(uses.filter(|&&used| self.reached_by[used].replace(kernel) != Some(kernel)));
            next += 1;
        }
        reached
    }
}

fn own_variables(unit: &Placed<'_>, is_full: bool) -> Vec<u32> {
    let fragment = unit.fragment;
    let shared = fragment.references.iter().filter(|reference| match &reference.to {
        Shared::Builtin(..) => true,
        Shared::Constant(constant) => is_full && constant.opcode == Op::Variable,
        _ => false,
    });
    let is_listed = !fragment.is_function() && (is_full || fragment.header.space == Space::INPUT);
    shared.map(|reference| unit.ids[reference.id.index()]).chain(is_listed.then(|| unit.id())).collect()
}
