//! Which functions may trap, and what their callers call.

use std::collections::BTreeMap;
use std::sync::Arc;

use pointee_ir::{Symbol, Type};
use pointee_pass::View;
use rustc_hash::{FxHashMap, FxHashSet};

use super::summary::Calls;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// It cannot trap, or nothing in the module calls it.
    Own,
    Reporting,
    /// It keeps its type, and the copy of this name reports.
    WithCopy(Symbol),
}

/// Functions that may trap, each with the name of its reporting form.
pub(super) type Reporters = BTreeMap<Symbol, Symbol>;

#[derive(PartialEq)]
pub struct Part {
    pub(super) form: Form,
    pub(super) callees: Reporters,
    /// Those that an indirect call of each type may reach.
    pub(super) targets: FxHashMap<Type, Arc<Reporters>>,
}

pub(super) fn plan(view: View<'_>, group: &[&Calls]) -> Vec<Part> {
    let taken: FxHashMap<Symbol, Type> = group.iter().flat_map(|calls| &calls.taken).copied().collect();
    let mut callers: FxHashMap<Symbol, Vec<Symbol>> = FxHashMap::default();
    let mut indirect_callers: FxHashMap<Type, Vec<Symbol>> = FxHashMap::default();
    for calls in group {
        calls.callees.iter().for_each(|&callee| callers.entry(callee).or_default().push(calls.name));
        calls.indirect.iter().for_each(|&ty| indirect_callers.entry(ty).or_default().push(calls.name));
    }

    // Those that may trap and are called.
    let mut reporting = FxHashSet::default();
    let mut pending: Vec<Symbol> = group.iter().filter(|calls| calls.traps).map(|calls| calls.name).collect();
    while let Some(name) = pending.pop() {
        let indirect = taken.get(&name).and_then(|ty| indirect_callers.get_mut(ty));
        let direct = callers.remove(&name);
        reporting.extend((direct.is_some() || indirect.is_some()).then_some(name));
        pending.extend(direct.into_iter().chain(indirect.map(std::mem::take)).flatten());
    }

    let form = |calls: &&Calls| match calls.name {
        name if !reporting.contains(&name) => Form::Own,
        name if calls.is_visible || taken.contains_key(&name) => Form::WithCopy(unused_name(view, name)),
        _ => Form::Reporting,
    };
    let forms: Vec<Form> = group.iter().map(form).collect();
    let reporter = |(calls, form): (&&Calls, &Form)| match *form {
        Form::Own => None,
        Form::Reporting => Some((calls.name, calls.name)),
        Form::WithCopy(copy) => Some((calls.name, copy)),
    };
    let reporters: FxHashMap<Symbol, Symbol> = group.iter().zip(&forms).filter_map(reporter).collect();
    let mut targets: FxHashMap<Type, Arc<Reporters>> = FxHashMap::default();
    for (name, ty, reporter) in taken.iter().filter_map(|(name, ty)| Some((name, ty, reporters.get(name)?))) {
        Arc::make_mut(targets.entry(*ty).or_default()).insert(*name, *reporter);
    }
    let part = |(calls, form): (&&Calls, Form)| Part {
        form,
        callees: calls.callees.iter().filter_map(|name| Some((*name, *reporters.get(name)?))).collect(),
        targets: calls.indirect.iter().filter_map(|ty| Some((*ty, targets.get(ty)?.clone()))).collect(),
    };
    group.iter().zip(forms).map(part).collect()
}

fn unused_name(view: View<'_>, function: Symbol) -> Symbol {
    let mut names = (0..).map(|number| Symbol::new(&format!("{function}.reporting.{number}")));
    names.find(|&name| view.item(name).is_none()).unwrap_or(function)
}
