//! An error at every line that needs what the target lacks.
//!
//! A line needs what its instructions do, and what the types of the values that it makes or uses do. A pointee is
//! deduced, so it counts only where the program spells it: at a variable, a declared parameter and an element's address.

use pointee_ir::{Db, Diagnostic, Item, Metadata, Place, Target, Type, Value};
use pointee_select::{Fragment, Id, Instruction, Program};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::needs::{Cause, Need};
use crate::types::{self, Usage};
use crate::{Requirements, item, of_item};

const ACCESS_CHAINS: [Op; 4] =
    [Op::AccessChain, Op::InBoundsAccessChain, Op::PtrAccessChain, Op::InBoundsPtrAccessChain];

/// `firsts` has each need of the program. One that no line shows, as that of a deduced pointee, is reported there.
pub(crate) fn errors(db: &dyn Db, program: &Program<'_>, mut firsts: Vec<Cause<Place>>) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    // The calls of an imported function have its types.
    for unit in program.units.iter().filter(|it| it.fragment.header.is_defined || !it.fragment.is_function()) {
        let found = lacks(db, unit.item);
        errors.extend_from_slice(&found.errors);
        firsts.retain(|first| !found.needs.contains(&first.need));
    }
    errors.extend(Requirements::of_causes(pointee_ir::target(db), firsts).diagnostics);
    errors
}

#[derive(Default, PartialEq, Eq)]
struct Lacks {
    errors: Vec<Diagnostic>,
    /// What the errors are about, each once.
    needs: Vec<Need>,
}

/// A need that the target does not meet, and what has it.
#[derive(Clone)]
struct Lack {
    need: Need,
    subject: String,
    is_of_type: bool,
}

#[salsa::tracked]
fn lacks(db: &dyn Db, item: Item) -> Lacks {
    let Some(selection) = pointee_select::code(db, item) else { return Lacks::default() };
    let (fragment, target) = (&selection.fragment, pointee_ir::target(db));
    let has_source = !pointee_ir::item_debug(db, pointee_pass::original(db, item)).nodes.is_empty();
    let (verdicts, types, origins) = Default::default();
    let mut search = Search { db, fragment, target, has_source, verdicts, types, origins };
    search.code();
    for cause in &of_item(db, item).needs.0 {
        let found = search.unmet(std::slice::from_ref(cause), false);
        search.add(cause.place, &found);
    }
    search.finish()
}

struct Search<'a> {
    db: &'a dyn Db,
    fragment: &'a Fragment,
    target: &'a Target,
    /// Whether the header stands for a line of a source, which has the pointees that the IR lacks.
    has_source: bool,
    /// Whether the target lacks each need that was seen.
    verdicts: Vec<(Need, bool)>,
    types: FxHashMap<(Type, Usage), Vec<Lack>>,
    origins: FxHashMap<Option<Value>, Vec<Lack>>,
}

impl Search<'_> {
    fn code(&mut self) {
        let fragment = self.fragment;
        let mut of_uses = FxHashMap::<Id, Vec<Lack>>::default();
        for reference in &fragment.references {
            of_uses.insert(reference.id, self.unmet(&item::of_reference(fragment, reference).0, false));
        }
        let mut of_results = FxHashMap::<Option<Id>, Vec<Lack>>::default();
        for annotation in fragment.decorations.instructions() {
            let found = self.unmet(&item::of_instruction(fragment, annotation).0, false);
            of_results.entry(annotation.id(1)).or_default().extend(found);
        }
        if let Some((result, _)) = fragment.header.signature() {
            self.add_type(None, result, Usage::Value);
        }
        for (instruction, &origin) in fragment.code.instructions().zip(&fragment.origins) {
            // A header is one line of the IR, however many of its parameters have a need. In a source it may be several.
            let line = origin.filter(|_| self.has_source || instruction.opcode() != Op::FunctionParameter.0);
            let own = self.unmet(&item::of_instruction(fragment, instruction).0, false);
            self.add(line, &own);
            self.add(line, &of_results.remove(&instruction.id(2)).unwrap_or_default());
            for id in (0..instruction.words.len()).filter_map(|at| instruction.id(at)) {
                self.add(line, of_uses.get(&id).map_or(&[], Vec::as_slice));
                self.add_type(line, fragment.types[id.index()], Usage::Value);
            }
            if let Some(pointee) = self.spelled_pointee(instruction, origin) {
                self.add_type(line, pointee, Usage::Pointee);
            }
        }
    }

    fn spelled_pointee(&self, instruction: Instruction<'_>, origin: Option<Value>) -> Option<Type> {
        let pointee = self.fragment.types[instruction.id(2)?.index()].pointee()?;
        let is_declared = || {
            let spellings = self.fragment.header.attachment("kernel_arg_base_type");
            let spelling = spellings.zip(origin).and_then(|(all, at)| all.members().get(at.index()));
            spelling.and_then(Metadata::as_str).map_or(self.has_source, |it| it != "void*")
        };
        let is_spelled = match Op(instruction.opcode()) {
            Op::Variable => true,
            Op::FunctionParameter => is_declared(),
            opcode => ACCESS_CHAINS.contains(&opcode) && pointee.scalar().children().next().is_none(),
        };
        is_spelled.then_some(pointee)
    }

    fn add_type(&mut self, origin: Option<Value>, ty: Type, usage: Usage) {
        if ty == Type::METADATA {
            return;
        }
        let found =
            self.types.remove(&(ty, usage)).unwrap_or_else(|| self.unmet(&types::of_type(self.db, ty, usage), true));
        self.add(origin, &found);
        self.types.insert((ty, usage), found);
    }

    fn add(&mut self, origin: Option<Value>, lacks: &[Lack]) {
        for lack in lacks {
            let known = self.origins.entry(origin).or_default();
            if known.iter().all(|other| other.need != lack.need) {
                known.push(lack.clone());
            }
        }
    }

    fn unmet<P>(&mut self, causes: &[Cause<P>], is_of_type: bool) -> Vec<Lack> {
        let unmet = causes.iter().filter(|cause| self.is_unmet(&cause.need));
        unmet.map(|it| Lack { need: it.need.clone(), subject: it.subject.clone(), is_of_type }).collect()
    }

    fn is_unmet(&mut self, need: &Need) -> bool {
        if let Some(&(_, verdict)) = self.verdicts.iter().find(|(other, _)| other == need) {
            return verdict;
        }
        let cause = Cause { need: need.clone(), place: Place::Module, subject: String::new() };
        let verdict = !Requirements::of_causes(self.target, vec![cause]).diagnostics.is_empty();
        self.verdicts.push((need.clone(), verdict));
        verdict
    }

    /// A line has one error for its instructions, and one for each type.
    fn finish(self) -> Lacks {
        let (mut found, mut origins) = (Lacks::default(), Vec::from_iter(self.origins));
        origins.sort_by_key(|(origin, _)| origin.map(Value::index));
        for (origin, mut lacks) in origins {
            lacks.sort_by_key(|lack| lack.is_of_type);
            for fault in lacks.chunk_by(|a, b| !b.is_of_type || a.is_of_type && a.subject == b.subject) {
                let place = self.fragment.place(origin);
                let cause =
                    |it: &Lack| Cause { need: it.need.clone(), place: place.clone(), subject: it.subject.clone() };
                found
                    .errors
                    .extend(Requirements::of_causes(self.target, fault.iter().map(cause).collect()).diagnostics);
            }
            for Lack { need, .. } in lacks {
                if !found.needs.contains(&need) {
                    found.needs.push(need);
                }
            }
        }
        found
    }
}
