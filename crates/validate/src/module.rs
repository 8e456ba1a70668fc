//! A decoded module, and a view of one of its instructions.
//!
//! Nothing here assumes that the module is valid: what is absent is `None`, 0 or a fault.

use pointee_ir::{Code, Version};
use pointee_requirements::grammar::{self, ExtendedInstruction, OperandKind};
use rustc_hash::FxHashMap;
use spirv::Op;

use crate::fault::{Checked, Fault, Location, UNDEFINED};

pub(crate) struct Module {
    pub(crate) version: Version,
    pub(crate) words: Vec<u32>,
    /// For each word, the kind of the operand that it is part of.
    pub(crate) kinds: Vec<OperandKind>,
    pub(crate) records: Vec<Record>,
    /// For each id below the bound, the index of its first definition plus one, or 0.
    pub(crate) definitions: Vec<u32>,
    /// For each named id, the index of its `OpName`.
    pub(crate) names: FxHashMap<u32, usize>,
    /// The name of each imported instruction set.
    pub(crate) sets: FxHashMap<u32, String>,
    /// For the index of an `OpTypeStruct`, the members that `OpTypeStructContinuedINTEL` adds to it.
    pub(crate) continued_members: FxHashMap<usize, Vec<u32>>,
    /// The bits of a pointer; `None` under logical addressing.
    pub(crate) pointer_width: Option<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) grammar: &'static grammar::Instruction<'static>,
    /// The index of its first word.
    pub(crate) start: u32,
    /// The index of the `OpFunction` that it follows.
    pub(crate) function: Option<u32>,
    /// The number of its block in that function.
    pub(crate) block: Option<u32>,
}

impl Module {
    pub(crate) fn instruction(&self, index: usize) -> Option<Instruction<'_>> {
        (index < self.records.len()).then_some(Instruction { module: self, index })
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        (0..self.records.len()).map(|index| Instruction { module: self, index })
    }

    pub(crate) fn all(&self, op: Op) -> impl Iterator<Item = Instruction<'_>> {
        self.instructions().filter(move |instruction| instruction.op() == op)
    }

    pub(crate) fn definition(&self, id: u32) -> Option<Instruction<'_>> {
        self.instruction(self.definitions.get(id as usize)?.checked_sub(1)? as usize)
    }
}

/// An instruction, which also stands for the id that it defines. It displays as that id.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'m> {
    pub(crate) module: &'m Module,
    pub(crate) index: usize,
}

impl PartialEq for Instruction<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'m> Instruction<'m> {
    fn record(self) -> &'m Record {
        &self.module.records[self.index]
    }

    pub(crate) fn grammar(self) -> &'static grammar::Instruction<'static> {
        self.record().grammar
    }

    pub(crate) fn op(self) -> Op {
        self.grammar().opcode
    }

    /// The grammar of what it computes, which for `OpSpecConstantOp` is that of another opcode.
    pub(crate) fn operation(self) -> &'static grammar::Instruction<'static> {
        let inner = (self.op() == Op::SpecConstantOp).then(|| grammar::instruction(self.word(3)));
        inner.flatten().unwrap_or(self.grammar())
    }

    /// All its words, from the opcode's on.
    pub(crate) fn words(self) -> &'m [u32] {
        let rest = &self.module.words[self.record().start as usize..];
        &rest[..(rest[0] >> 16) as usize]
    }

    pub(crate) fn word(self, at: usize) -> u32 {
        self.words().get(at).copied().unwrap_or(0)
    }

    /// The place, kind and value of each word after the opcode's.
    pub(crate) fn operands(self) -> impl Iterator<Item = (usize, OperandKind, u32)> + use<'m> {
        let (words, kinds) = (self.words(), &self.module.kinds[self.record().start as usize..]);
        (1..words.len()).map(move |at| (at, kinds[at], words[at]))
    }

    pub(crate) fn all_of(self, kind: OperandKind) -> impl Iterator<Item = u32> + use<'m> {
        self.operands().filter_map(move |(_, other, word)| (other == kind).then_some(word))
    }

    pub(crate) fn first_of(self, kind: OperandKind) -> Option<u32> {
        self.all_of(kind).next()
    }

    /// The string that starts at a word.
    pub(crate) fn string(self, at: usize) -> String {
        grammar::text(self.words().get(at..).unwrap_or_default())
    }

    pub(crate) fn result(self) -> Option<u32> {
        self.operands().take(2).find(|&(_, kind, _)| kind == OperandKind::IdResult).map(|(.., id)| id)
    }

    /// The place of each id that it uses, and the id.
    pub(crate) fn uses(self) -> impl Iterator<Item = (usize, u32)> + use<'m> {
        self.operands().filter(|&(_, kind, _)| is_use(kind)).map(|(at, _, id)| (at, id))
    }

    /// The definition of the id in a word.
    pub(crate) fn id(self, at: usize) -> Checked<Self> {
        self.resolve(self.word(at))
    }

    pub(crate) fn resolve(self, id: u32) -> Checked<Self> {
        let undefined = || self.fault(&UNDEFINED, format!("{} is never defined", self.module.name(id)));
        self.module.definition(id).ok_or_else(undefined)
    }

    /// The definitions of the ids that it uses, but for its result type, scopes, semantics and instruction set.
    pub(crate) fn inputs(self) -> impl Iterator<Item = Self> + use<'m> {
        let ids = self.all_of(OperandKind::IdRef).skip(usize::from(is_extended(self.op())));
        ids.filter_map(move |id| self.module.definition(id))
    }

    pub(crate) fn input(self, index: usize) -> Checked<Self> {
        self.inputs().nth(index).ok_or_else(|| self.fault(&UNDEFINED, "an operand is missing".to_owned()))
    }

    /// The function around it. An `OpFunction` is in none, because its id is global.
    pub(crate) fn function(self) -> Option<Self> {
        self.module.instruction(self.record().function? as usize)
    }

    pub(crate) fn block(self) -> Option<usize> {
        self.record().block.map(|block| block as usize)
    }

    pub(crate) fn following(self) -> impl Iterator<Item = Self> + use<'m> {
        (self.index + 1..self.module.records.len()).map(move |index| Self { index, ..self })
    }

    /// The instructions of `SPV_INTEL_long_composites` that hold the rest of its members or constituents.
    pub(crate) fn continuations(self) -> impl Iterator<Item = Self> + use<'m> {
        let continued = match self.op() {
            Op::TypeStruct => Some(Op::TypeStructContinuedINTEL),
            Op::ConstantComposite => Some(Op::ConstantCompositeContinuedINTEL),
            Op::SpecConstantComposite => Some(Op::SpecConstantCompositeContinuedINTEL),
            Op::CompositeConstruct => Some(Op::CompositeConstructContinuedINTEL),
            _ => None,
        };
        self.following().take_while(move |next| Some(next.op()) == continued)
    }

    /// For an `OpFunction`, its instructions from the first parameter to `OpFunctionEnd`.
    pub(crate) fn body(self) -> impl Iterator<Item = Self> + use<'m> {
        self.following().take_while(move |next| next.function() == Some(self))
    }

    /// The name of the set that an extended instruction is from.
    pub(crate) fn set(self) -> Option<&'m str> {
        is_extended(self.op()).then(|| self.module.sets.get(&self.word(3)).map(String::as_str))?
    }

    pub(crate) fn extended(self) -> Option<&'static ExtendedInstruction<'static>> {
        grammar::extended_instruction(self.set()?, self.word(4))
    }

    /// Whether it only describes the code, and so may stand between instructions that must be adjacent.
    pub(crate) fn is_remark(self) -> bool {
        matches!(self.op(), Op::Line | Op::NoLine)
            || self.set().is_some_and(|set| is_non_semantic(set) || matches!(set, "DebugInfo" | "OpenCL.DebugInfo.100"))
    }

    pub(crate) fn is_constant(self) -> bool {
        self.op().is_constant() || matches!(self.op(), Op::ConstantPipeStorage | Op::ConstantFunctionPointerINTEL)
    }

    pub(crate) fn is_variable(self) -> bool {
        matches!(self.op(), Op::Variable | Op::UntypedVariableKHR)
    }

    /// The bits of a scalar constant that cannot be specialised.
    pub(crate) fn number(self) -> Option<u64> {
        let bits = u64::from(self.word(3)) | u64::from(self.word(4)) << 32;
        matches!(self.op(), Op::Constant | Op::ConstantNull).then_some(bits)
    }

    pub(crate) fn offset(self) -> usize {
        self.record().start as usize * size_of::<u32>()
    }

    pub(crate) fn fault(self, code: &'static Code, message: String) -> Fault {
        let function = self.function().map(|function| function.to_string());
        Fault { code, message, location: Some(Location { offset: self.offset(), instruction: self.text(), function }) }
    }
}

pub(crate) fn is_use(kind: OperandKind) -> bool {
    use OperandKind::*;
    matches!(kind, IdResultType | IdRef | IdScope | IdMemorySemantics)
}

pub(crate) fn is_extended(op: Op) -> bool {
    matches!(op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR)
}

pub(crate) fn is_non_semantic(set: &str) -> bool {
    set.starts_with("NonSemantic.")
}

/// The grammar's own class misses the types of some vendors.
pub(crate) fn declares_type(instruction: Instruction<'_>) -> bool {
    instruction.grammar().opname.starts_with("Type")
}
