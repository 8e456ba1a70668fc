//! Which functions call which: the kernels that reach an instruction, recursion, and the uses of imports.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::grammar::OperandKind;
use spirv::{LinkageType, Op};

use super::{Cause, MAX_KERNELS, lines};
use crate::module::{Instruction, Module};

pub(super) struct Calls<'m> {
    module: &'m Module,
    /// For the id of a function: its calls, the functions that name it, and its entry points.
    calls: FxHashMap<u32, Vec<Instruction<'m>>>,
    users: FxHashMap<u32, FxHashSet<u32>>,
    entries: FxHashMap<u32, Vec<Instruction<'m>>>,
    lines: Vec<Option<u32>>,
}

impl<'m> Calls<'m> {
    pub(super) fn new(module: &'m Module) -> Self {
        let (calls, users, entries) = Default::default();
        let mut all = Self { module, calls, users, entries, lines: lines::in_force(module) };
        for it in module.instructions() {
            match it.function() {
                None if it.op() == Op::EntryPoint => all.entries.entry(it.word(2)).or_default().push(it),
                Some(function) if !it.is_remark() => {
                    let callees = it.inputs().filter(|input| input.op() == Op::Function);
                    callees
                        .for_each(|callee| _ = all.users.entry(callee.word(2)).or_default().insert(function.word(2)));
                    all.calls.entry(function.word(2)).or_default().extend((it.op() == Op::FunctionCall).then_some(it));
                }
                _ => {}
            }
        }
        all
    }

    pub(super) fn cause(&self, it: Instruction<'m>) -> Cause {
        let mut pending =
            Vec::from_iter(it.function().or((it.op() == Op::Function).then_some(it)).map(|it| it.word(2)));
        let (mut seen, mut entries) = (FxHashSet::from_iter(pending.clone()), Vec::<Instruction<'m>>::new());
        while let Some(function) = pending.pop() {
            entries.extend(self.entries.get(&function).into_iter().flatten());
            pending.extend(self.users.get(&function).into_iter().flatten().filter(|&&user| seen.insert(user)));
        }
        entries.sort_unstable_by_key(|entry| entry.index);
        let source = self.lines[it.index].and_then(|line| lines::read(self.module.at(line as usize)?));
        let kernels = entries.iter().take(MAX_KERNELS).map(|entry| entry.string(3)).collect();
        Cause { location: it.location(), kernels, kernel_count: entries.len(), source }
    }

    /// The calls that close a cycle which a kernel reaches. Without kernels, any function may be reached.
    pub(super) fn recursive(&self) -> Vec<Instruction<'m>> {
        let roots = self
            .module
            .all(Op::Function)
            .map(|it| it.word(2))
            .filter(|id| self.entries.is_empty() || self.entries.contains_key(id));
        // Whether each function that has been entered is still on the path.
        let (mut is_open, mut found) = (FxHashMap::default(), Vec::new());
        for root in roots {
            let mut path = Vec::from_iter((!is_open.contains_key(&root)).then_some((root, 0)));
            while let Some((function, next)) = path.pop() {
                let call = self.calls.get(&function).and_then(|calls| calls.get(next));
                is_open.insert(function, call.is_some());
                let Some(&call) = call else { continue };
                path.push((function, next + 1));
                match is_open.get(&call.word(3)) {
                    Some(true) => found.push(call),
                    Some(false) => {}
                    None => path.push((call.word(3), 0)),
                }
            }
        }
        found
    }

    /// The name of each import that is used, and its first user. A driver supplies the built-in variables.
    pub(super) fn imports(&self) -> Vec<(String, Instruction<'m>)> {
        let decorations = || self.module.all(Op::Decorate);
        let is_import = |it: &Instruction<'_>| it.first_of(OperandKind::LinkageType) == Some(LinkageType::Import.0);
        let mut names: FxHashMap<u32, String> =
            decorations().filter(is_import).map(|it| (it.word(1), it.string(3))).collect();
        decorations()
            .filter(|it| it.first_of(OperandKind::BuiltIn).is_some())
            .for_each(|it| _ = names.remove(&it.word(1)));
        let is_user =
            |it: &Instruction<'_>| !it.is_remark() && (it.function().is_some() || it.is_constant() || it.is_variable());
        let uses =
            self.module.instructions().filter(is_user).flat_map(|user| user.uses().map(move |(_, id)| (id, user)));
        uses.filter_map(|(id, user)| Some((names.remove(&id)?, user))).collect()
    }
}
