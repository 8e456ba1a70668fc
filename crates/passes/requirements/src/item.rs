//! The needs of one item's instructions. Those of types are collected once for the module, in `types`.

use std::sync::LazyLock;

use pointee_ir::{Db, Diagnostic, Item, Space, Type, Value};
use pointee_select::{Fragment, Id, Instruction, Reference, Refusal, Section, Shared};
use pointee_target::Facility;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use spirv::Op;
use spirv::grammar::{self, Context, Operand, OperandKind, Row};

use crate::needs::{Need, Needs, is_met_by_base};
use crate::{facilities, rules};

/// What the instructions of one item need. It does not depend on the target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ItemRequirements {
    /// The places are origins; `None` is the header.
    pub(crate) needs: Needs<Option<Value>>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

#[salsa::tracked]
pub fn of_item(db: &dyn Db, item: Item) -> ItemRequirements {
    let Some(selection) = pointee_select::code(db, item) else { return ItemRequirements::default() };
    let mut collector = Collector { fragment: &selection.fragment, found: ItemRequirements::default() };
    if !selection.fragment.is_function() && selection.fragment.header.space == Space::GLOBAL {
        let describe = || (None, "a variable in the global address space".to_owned());
        collector.found.needs.add(Need::Facility(Facility::ProgramScopeVariables), &describe);
    }
    collector.code();
    collector.annotations(&selection.fragment.decorations);
    collector.annotations(&selection.fragment.modes);
    collector.references();
    for &(capability, origin, subject) in &selection.fragment.capabilities {
        collector.found.needs.add_capability(capability, &|| (origin, subject.to_owned()));
    }
    collector.found
}

/// The needs of some instructions of a fragment, and of all its references.
pub(crate) fn of_instructions(fragment: &Fragment, instructions: &[Instruction<'_>]) -> Needs<Option<Value>> {
    let mut collector = Collector { fragment, found: ItemRequirements::default() };
    for &instruction in instructions {
        // `of_item` reports the refusals.
        let _ = collector.instruction(instruction, &|| None);
    }
    collector.references();
    collector.found.needs
}

/// The needs of one instruction, without those of its types and references.
pub(crate) fn of_instruction(fragment: &Fragment, instruction: Instruction<'_>) -> Needs<Option<Value>> {
    let mut collector = Collector { fragment, found: ItemRequirements::default() };
    if !needs_nothing(instruction) {
        let _ = collector.instruction(instruction, &|| None);
    }
    collector.found.needs
}

/// The needs of a built-in variable or a constant, without those of its type.
pub(crate) fn of_reference(fragment: &Fragment, reference: &Reference) -> Needs<Option<Value>> {
    let mut collector = Collector { fragment, found: ItemRequirements::default() };
    collector.reference(reference);
    collector.found.needs
}

struct Collector<'a> {
    fragment: &'a Fragment,
    found: ItemRequirements,
}

impl Collector<'_> {
    fn report(&mut self, outcome: Result<(), Refusal>, origin: impl FnOnce() -> Option<Value>) -> bool {
        let refusal = outcome.err().map(|refusal| refusal.at(self.fragment.place(origin())));
        let is_refused = refusal.is_some();
        self.found.diagnostics.extend(refusal);
        is_refused
    }

    fn code(&mut self) {
        let mut checked = FxHashSet::default();
        for (instruction, &origin) in self.fragment.code.instructions().zip(&self.fragment.origins) {
            let Some(shape) = (!needs_nothing(instruction)).then(|| self.shape(instruction)) else { continue };
            if !checked.contains(&shape) {
                let outcome = self.instruction(instruction, &|| origin);
                if !self.report(outcome, || origin) {
                    checked.insert(shape);
                }
            }
        }
    }

    /// All that the needs of an instruction depend on: its words, with only the type of each value that is no constant.
    fn shape(&self, instruction: Instruction<'_>) -> SmallVec<[(u32, Option<Type>); 8]> {
        let fragment = self.fragment;
        let is_value = |&id: &Id| fragment.types[id.index()] != Type::METADATA && fragment.constant(id).is_none();
        let part = |(at, &word)| match instruction.id(at) {
            Some(id) => (if is_value(&id) { 0 } else { word }, Some(fragment.types[id.index()])),
            None => (word, None),
        };
        instruction.words.iter().enumerate().map(part).collect()
    }

    /// Decorations or execution modes, whose place is that of their target.
    fn annotations(&mut self, section: &Section) {
        let fragment = self.fragment;
        let mut seen = FxHashSet::default();
        for instruction in section.instructions().filter(|&it| !needs_nothing(it) && seen.insert(&it.words[2..])) {
            let origin = || {
                let mut code = fragment.code.instructions().zip(&fragment.origins);
                *code.find(|(defining, _)| defining.id(2) == instruction.id(1))?.1
            };
            let outcome = self.instruction(instruction, &origin);
            // Finding a place takes a search, so only the first error is reported.
            if self.report(outcome, origin) {
                return;
            }
        }
    }

    fn references(&mut self) {
        self.fragment.references.iter().for_each(|reference| self.reference(reference));
    }

    fn reference(&mut self, reference: &Reference) {
        let origin = || reference.origin;
        let outcome = match &reference.to {
            &Shared::Builtin(builtin, _) => {
                if let Some(facility) = facilities::of_builtin(builtin) {
                    self.found
                        .needs
                        .add(Need::Facility(facility), &|| (origin(), format!("the BuiltIn `{builtin:?}`")));
                }
                self.found.needs.add_operand(OperandKind::BuiltIn, builtin.0, &origin)
            }
            Shared::Constant(constant)
                if !matches!(constant.opcode, Op::Constant | Op::ConstantComposite | Op::Undef) =>
            {
                self.opcode(constant.opcode, &origin)
            }
            Shared::Own { opcode: Op::DecorationGroup, operands, .. } => pointee_select::decoration_of_group(operands)
                .and_then(|section| section.instructions().try_for_each(|it| self.instruction(it, &origin))),
            &Shared::Own { opcode, .. } => self.opcode(opcode, &origin),
            _ => Ok(()),
        };
        self.report(outcome, origin);
    }

    fn opcode(&mut self, opcode: Op, origin: &dyn Fn() -> Option<Value>) -> Result<(), Refusal> {
        let demand = opcode.row().map(Row::demand);
        demand.map_or(Ok(()), |demand| self.found.needs.add_demand(demand, &|| (origin(), format!("`Op{opcode:?}`"))))
    }

    fn instruction(&mut self, instruction: Instruction<'_>, origin: &dyn Fn() -> Option<Value>) -> Result<(), Refusal> {
        let Some(grammar) = grammar::instruction(instruction.opcode()) else { return Ok(()) };
        let operands = decode(grammar, instruction)?;
        let describe = || (origin(), format!("`Op{}`", grammar.name()));
        let view = rules::View { fragment: self.fragment, instruction, opcode: grammar.opcode, operands: &operands };
        let mut demand = grammar.demand();
        if rules::chooses_capability(&view) {
            demand.capabilities = &[];
        }
        self.found.needs.add_demand(demand, &describe)?;
        for need in
            rules::of_instruction(&view)?.into_iter().chain(facilities::of_instruction(&view).map(Need::Facility))
        {
            self.found.needs.add(need, &describe);
        }
        operands.iter().try_for_each(|operand| match self.enumerated(instruction, operand) {
            Some((kind, word)) => self.found.needs.add_operand(kind, word, origin),
            None => Ok(()),
        })
    }

    /// The kind and word of an operand that is an enumerant, or the id of a constant that is one.
    fn enumerated(&self, instruction: Instruction<'_>, operand: &Operand<'_>) -> Option<(OperandKind, u32)> {
        let constant = || rules::number(self.fragment, instruction.id(operand.at)?);
        match operand.kind {
            OperandKind::IdScope => Some((OperandKind::Scope, constant()?)),
            OperandKind::IdMemorySemantics => Some((OperandKind::MemorySemantics, constant()?)),
            kind => kind.is_enumerated().then_some((kind, operand.words[0])),
        }
    }
}

/// Decodes an instruction, and checks that it has ids just where the grammar has them. Metadata and `__spirv_` calls
/// let the input spell out operands.
fn decode<'a>(grammar: &grammar::Instruction, instruction: Instruction<'a>) -> Result<grammar::Operands<'a>, Refusal> {
    let help = "see the SPIR-V specification for its operands";
    let refuse = |fault: &dyn std::fmt::Display| Refusal::unsupported(format!("`Op{}` {fault}", grammar.name()), help);
    let number = instruction.words.get(4).filter(|_| grammar.opcode == Op::ExtInst);
    let extended = number.and_then(|&number| grammar::extended_instruction("OpenCL.std", number));
    let context = Context { extended, ..Context::default() };
    let operands = grammar::decode(grammar, instruction.words, context).map_err(|fault| refuse(&fault))?;
    match operands.iter().find(|operand| operand.is_id() != instruction.id(operand.at).is_some()) {
        Some(operand) if operand.is_id() => Err(refuse(&"has a literal where it takes a value")),
        Some(operand) => Err(refuse(&format_args!("needs a constant as its {:?}", operand.kind))),
        None => Ok(operands),
    }
}

/// A quick test that passes nearly every instruction of real code.
fn needs_nothing(instruction: Instruction<'_>) -> bool {
    const CORE_OPCODES: u32 = 256;
    static IS_PLAIN: LazyLock<Vec<bool>> =
        LazyLock::new(|| (0..CORE_OPCODES).map(|opcode| grammar::instruction(opcode).is_some_and(is_plain)).collect());
    let is_core_access = |at| instruction.words.get(at).is_none_or(|&mask| mask <= CORE_MEMORY_ACCESS);
    match instruction.opcode() {
        opcode if IS_PLAIN.get(opcode as usize) == Some(&true) => true,
        opcode if opcode == Op::Decorate.0 => {
            matches!(*instruction.words, [_, _, decoration, _] if decoration == spirv::Decoration::Alignment.0)
        }
        opcode if opcode == Op::Load.0 => is_core_access(4),
        opcode if opcode == Op::Store.0 => is_core_access(3),
        opcode if opcode == Op::ExtInst.0 => !rules::is_printf(instruction),
        // Its storage class is that of its type.
        opcode => opcode == Op::Variable.0,
    }
}

/// Volatile, Aligned and Nontemporal.
const CORE_MEMORY_ACCESS: u32 = 0b111;

fn is_plain(grammar: &grammar::Instruction) -> bool {
    let demand = grammar.demand();
    let can_demand = |kind: OperandKind| {
        kind.is_enumerated() || matches!(kind, OperandKind::IdScope | OperandKind::LiteralExtInstInteger)
    };
    is_met_by_base(demand.capabilities)
        && demand.availability.is_universal()
        && !rules::applies_to(grammar.opcode)
        && !grammar.operands().iter().any(|operand| can_demand(operand.kind))
}
