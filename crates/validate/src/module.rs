//! What the rules ask of a module and of an instruction, beyond what the reader gives.
//!
//! Nothing here assumes that the module is valid: what is absent is `None`, 0 or a fault.

use std::ops::Deref;

use rustc_hash::FxHashMap;
use spirv::grammar::{OperandKind, is_non_semantic};
use spirv::{Code, Op};

use crate::fault::{Checked, Fault, Location, UNDEFINED};

pub(crate) struct Module {
    binary: spirv::Module,
    /// That of each instruction. Many rules look for a rare one, and this is far less memory to go through.
    opcodes: Vec<Op>,
    /// For the index of an `OpTypeStruct`, the members that `OpTypeStructContinuedINTEL` adds to it.
    pub(crate) continued_members: FxHashMap<usize, Vec<u32>>,
}

impl Deref for Module {
    type Target = spirv::Module;

    fn deref(&self) -> &spirv::Module {
        &self.binary
    }
}

impl Module {
    pub(crate) fn new(binary: spirv::Module) -> Self {
        let opcodes = binary.instructions().map(spirv::Instruction::op).collect();
        let module = Self { binary, opcodes, continued_members: FxHashMap::default() };
        let added =
            |ty: Instruction<'_>| ty.continuations().flat_map(|more| more.words()[1..].iter().copied()).collect();
        let continued = module.all(Op::TypeStruct).filter(|ty| ty.continuations().next().is_some());
        let continued_members = continued.map(|ty| (ty.index, added(ty))).collect();
        Self { continued_members, ..module }
    }

    /// As many threads as its size pays for.
    pub(crate) fn threads(&self) -> usize {
        const BYTES_FOR_A_THREAD: usize = 64 << 10;
        size_of_val(self.words()) / BYTES_FOR_A_THREAD
    }

    pub(crate) fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        self.binary.instructions().map(|read| Instruction { module: self, read })
    }

    pub(crate) fn all(&self, op: Op) -> impl Iterator<Item = Instruction<'_>> {
        self.opcodes.iter().enumerate().filter(move |(_, other)| **other == op).filter_map(|(index, _)| self.at(index))
    }

    pub(crate) fn at(&self, index: usize) -> Option<Instruction<'_>> {
        self.binary.instruction(index).map(|read| Instruction { module: self, read })
    }

    pub(crate) fn definition(&self, id: u32) -> Option<Instruction<'_>> {
        self.binary.definition(id).map(|read| Instruction { module: self, read })
    }
}

/// An instruction, which also stands for the id that it defines. It displays as that id.
#[derive(Clone, Copy)]
pub(crate) struct Instruction<'m> {
    pub(crate) module: &'m Module,
    read: spirv::Instruction<'m>,
}

impl<'m> Deref for Instruction<'m> {
    type Target = spirv::Instruction<'m>;

    fn deref(&self) -> &Self::Target {
        &self.read
    }
}

impl PartialEq for Instruction<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'m> Instruction<'m> {
    /// The definition of the id in a word.
    pub(crate) fn id(self, at: usize) -> Checked<Self> {
        self.resolve(self.word(at))
    }

    pub(crate) fn resolve(self, id: u32) -> Checked<Self> {
        let undefined = || self.fault(&UNDEFINED, format!("{} is never defined", self.module.spell(id)));
        self.module.definition(id).ok_or_else(undefined)
    }

    /// The definitions of the ids that it uses, but for its result type, scopes, semantics and instruction set.
    pub(crate) fn inputs(self) -> impl Iterator<Item = Self> + use<'m> {
        let ids = self.all_of(OperandKind::IdRef).skip(usize::from(self.op().is_extended()));
        ids.filter_map(move |id| self.module.definition(id))
    }

    pub(crate) fn input(self, index: usize) -> Checked<Self> {
        self.inputs().nth(index).ok_or_else(|| self.fault(&UNDEFINED, "an operand is missing".to_owned()))
    }

    pub(crate) fn function(self) -> Option<Self> {
        self.read.function().map(|read| Self { read, ..self })
    }

    pub(crate) fn following(self) -> impl Iterator<Item = Self> + use<'m> {
        self.read.following().map(move |read| Self { read, ..self })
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

    /// Whether it only describes the code, and so may stand between instructions that must be adjacent.
    pub(crate) fn is_remark(self) -> bool {
        matches!(self.op(), Op::Line | Op::NoLine)
            || self.set().is_some_and(|set| is_non_semantic(set) || matches!(set, "DebugInfo" | "OpenCL.DebugInfo.100"))
    }

    pub(crate) fn is_constant(self) -> bool {
        self.op().is_constant()
    }

    pub(crate) fn is_variable(self) -> bool {
        matches!(self.op(), Op::Variable | Op::UntypedVariableKHR)
    }

    /// The kind and word of each operand that is an enumerant, or the id of a constant that is one.
    pub(crate) fn enumerants(self) -> impl Iterator<Item = (OperandKind, u32)> + use<'m> {
        self.operands().filter_map(move |(_, kind, word)| {
            let constant = || self.module.definition(word)?.number().map(|number| number as u32);
            match kind {
                OperandKind::IdScope => Some((OperandKind::Scope, constant()?)),
                OperandKind::IdMemorySemantics => Some((OperandKind::MemorySemantics, constant()?)),
                _ => kind.is_enumerated().then_some((kind, word)),
            }
        })
    }

    pub(crate) fn location(self) -> Location {
        let function = self.function().map(|function| function.to_string());
        Location { offset: self.offset(), instruction: self.text(), function }
    }

    #[cold]
    pub(crate) fn fault(self, code: &'static Code, message: String) -> Box<Fault> {
        Box::new(Fault { code, message, location: Some(self.location()) })
    }
}
