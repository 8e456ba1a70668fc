//! The fragments that make up the output, and which of them use which.

use pointee_ir::{Db, Diagnostic, Identifier, Item, Symbol};
use pointee_pass::{View, all_items};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Fragment, Refusal, Selection, code};

/// A function or variable of the output.
pub struct Unit<'db> {
    pub item: Item,
    pub fragment: &'db Fragment,
    /// The unit of each of the fragment's [symbols](Fragment::symbols), or [`Program::OUTSIDE`].
    pub uses: Vec<usize>,
    /// Whether any unit uses this one.
    pub is_used: bool,
}

/// Every definition, and the declarations that some definition uses, in the order of the text.
pub struct Program<'db> {
    pub units: Vec<Unit<'db>>,
    /// The errors of selection.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the units make a module: none has an error, and none uses an item that has one.
    pub is_complete: bool,
}

impl<'db> Program<'db> {
    /// What a part uses and does not hold.
    pub const OUTSIDE: usize = usize::MAX;

    pub fn new(db: &'db dyn Db) -> Self {
        let mut selections = selections(db, &all_items(View::finished(db)));
        let used: FxHashSet<Symbol> = used_names(&selections).collect();
        selections.retain(|(_, it)| it.fragment.header.is_defined || used.contains(&it.fragment.header.name));
        Self::of_selections(db, selections)
    }

    /// The part of the module that is just these items.
    pub fn of_items(db: &'db dyn Db, items: &[Item]) -> Self {
        Self::of_selections(db, selections(db, items))
    }

    fn of_selections(db: &'db dyn Db, selections: Vec<(Item, &'db Selection)>) -> Self {
        let mut indices: FxHashMap<Symbol, Option<usize>> = used_names(&selections).map(|name| (name, None)).collect();
        let mut units = Vec::with_capacity(selections.len());
        let mut diagnostics = Vec::new();
        for (item, selection) in selections {
            let is_used = indices.insert(selection.fragment.header.name, Some(units.len())).is_some();
            units.push(Unit { item, fragment: &selection.fragment, uses: Vec::new(), is_used });
            diagnostics.extend_from_slice(&selection.diagnostics);
        }
        let mut is_complete = !diagnostics.iter().any(Diagnostic::is_error);
        for Unit { fragment, uses, .. } in &mut units {
            for (name, reference) in fragment.symbols() {
                match indices[&name] {
                    Some(index) => uses.push(index),
                    None if is_selected(db, name) => uses.push(Self::OUTSIDE),
                    None => {
                        is_complete = false;
                        diagnostics
                            .extend(discarded(db, name).map(|refusal| refusal.at(fragment.place(reference.origin))));
                    }
                }
            }
        }
        Self { units, diagnostics, is_complete }
    }

    /// For each unit, whether it or something that it uses is a target.
    pub fn reaching(&self, is_target: impl Fn(&Unit<'_>) -> bool) -> Vec<bool> {
        let mut reaches: Vec<bool> = self.units.iter().map(is_target).collect();
        let mut pending: Vec<usize> = (0..reaches.len()).filter(|&unit| reaches[unit]).collect();
        if pending.is_empty() {
            return reaches;
        }
        let mut users = vec![Vec::new(); reaches.len()];
        for (user, unit) in self.units.iter().enumerate().filter(|&(user, _)| !reaches[user]) {
            unit.uses.iter().filter(|&&used| used != Self::OUTSIDE).for_each(|&used| users[used].push(user));
        }
        while let Some(unit) = pending.pop() {
            pending.extend(users[unit].iter().filter(|&&user| !std::mem::replace(&mut reaches[user], true)));
        }
        reaches
    }

    /// Visits the units that `include` admits, each after those of them that it uses. `on_cycle` gets each user and
    /// the index into its `uses` that leads back to a unit whose visit is still to come.
    pub fn visit_in_dependency_order(
        &self,
        include: impl Fn(&Fragment) -> bool,
        mut visit: impl FnMut(usize),
        mut on_cycle: impl FnMut(&Unit<'db>, usize),
    ) {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            Open,
            Done,
        }
        let first_state = |unit: &Unit<'_>| if include(unit.fragment) { State::New } else { State::Done };
        let mut states: Vec<State> = self.units.iter().map(first_state).collect();
        let mut path = Vec::new();
        for root in 0..self.units.len() {
            if states[root] == State::New {
                path.push((root, 0));
            }
            while let Some((index, at)) = path.pop() {
                states[index] = State::Open;
                let Some(&next) = self.units[index].uses.get(at) else {
                    states[index] = State::Done;
                    visit(index);
                    continue;
                };
                path.push((index, at + 1));
                match states.get(next).unwrap_or(&State::Done) {
                    State::New => path.push((next, 0)),
                    State::Open => on_cycle(&self.units[index], at),
                    State::Done => {}
                }
            }
        }
    }
}

fn selections<'db>(db: &'db dyn Db, items: &[Item]) -> Vec<(Item, &'db Selection)> {
    items.iter().filter_map(|&item| Some((item, code(db, item).as_ref()?))).collect()
}

fn used_names(selections: &[(Item, &Selection)]) -> impl Iterator<Item = Symbol> {
    selections.iter().flat_map(|(_, selection)| selection.fragment.symbols()).map(|(name, _)| name)
}

fn is_selected(db: &dyn Db, name: Symbol) -> bool {
    View::finished(db).item(name).is_some_and(|item| code(db, item).is_some())
}

/// The error for a use of a symbol that a pass left out. A symbol that has an error of its own needs no other.
fn discarded(db: &dyn Db, name: Symbol) -> Option<Refusal> {
    // An intrinsic needs no declaration, so it may have no item.
    let has_error = View::finished(db).item(name).is_some_and(|item| {
        let is_unreadable = item.adding_step(db).is_none() && pointee_ir::verified_header(db, item).is_none();
        is_unreadable || pointee_pass::diagnostics(db, item).iter().any(Diagnostic::is_error)
    });
    let message = format!("`@{}` has no address in SPIR-V", Identifier(name.as_str()));
    (!has_error).then(|| Refusal::unsupported(message, "call a builtin or an intrinsic directly"))
}
