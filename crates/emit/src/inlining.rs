//! Intel's CPU runtime gives wrong work-item ids to a function that it may not inline. `DontInline` is only a hint, so
//! every function that leads to a built-in variable loses it.

use pointee_select::{Program, Shared, Unit};

/// For each unit, whether it or something that it uses reads a built-in variable.
pub(crate) fn reaches_builtin(program: &Program<'_>) -> Vec<bool> {
    let reads = |unit: &Unit<'_>| unit.fragment.nameless_variables().any(|it| matches!(it.to, Shared::Builtin(..)));
    let mut reaches: Vec<bool> = program.units.iter().map(reads).collect();
    let mut users = vec![Vec::new(); reaches.len()];
    for (user, unit) in program.units.iter().enumerate().filter(|&(user, _)| !reaches[user]) {
        unit.uses.iter().for_each(|&used| users[used].push(user));
    }
    let mut pending: Vec<usize> = (0..reaches.len()).filter(|&unit| reaches[unit]).collect();
    while let Some(unit) = pending.pop() {
        pending.extend(users[unit].iter().filter(|&&user| !std::mem::replace(&mut reaches[user], true)));
    }
    reaches
}

/// `function` starts with its `OpFunction`.
pub(crate) fn allow(function: &mut [u32]) {
    const CONTROL: usize = 3;
    function[CONTROL] &= !spirv::FunctionControl::DONT_INLINE.bits();
}
