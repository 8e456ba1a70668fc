//! The order of sections, and the shape of functions and blocks: "Logical Layout of a Module" in the specification.
//!
//! Only the first fault is reported, because what follows a misplaced instruction has no known place.

use spirv::Op;

use crate::fault::{Checked, Fault, LAYOUT, require};
use crate::module::{Instruction, Module};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    ExecutionModes,
    Sources,
    Names,
    Processes,
    Annotations,
    Globals,
    Declarations,
    Definitions,
}

impl Section {
    /// The section of an instruction that cannot be in a function.
    fn of(instruction: Instruction<'_>) -> Option<Self> {
        Some(match instruction.op() {
            Op::Capability | Op::ConditionalCapabilityINTEL => Self::Capabilities,
            Op::Extension | Op::ConditionalExtensionINTEL => Self::Extensions,
            Op::ExtInstImport => Self::Imports,
            Op::MemoryModel => Self::MemoryModel,
            Op::EntryPoint | Op::ConditionalEntryPointINTEL => Self::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Self::ExecutionModes,
            Op::String | Op::Source | Op::SourceContinued | Op::SourceExtension => Self::Sources,
            Op::Name | Op::MemberName => Self::Names,
            Op::ModuleProcessed => Self::Processes,
            Op::AsmTargetINTEL | Op::AsmINTEL => Self::Globals,
            op if op.is_annotation() => Self::Annotations,
            _ if instruction.op().is_type() || instruction.is_constant() => Self::Globals,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Capabilities => "capabilities",
            Self::Extensions => "extensions",
            Self::Imports => "imports",
            Self::MemoryModel => "the memory model",
            Self::EntryPoints => "entry points",
            Self::ExecutionModes => "execution modes",
            Self::Sources => "strings and sources",
            Self::Names => "names",
            Self::Processes => "notes of processing",
            Self::Annotations => "decorations",
            Self::Globals => "types, constants and global variables",
            Self::Declarations => "function declarations",
            Self::Definitions => "function definitions",
        }
    }
}

/// Where in a function an instruction is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Position {
    Parameters,
    /// In the entry block, before all but variables.
    Variables,
    /// In another block, before all but phis.
    Phis,
    Code,
    AfterTerminator,
}

pub(crate) fn check(module: &Module) -> Checked {
    let mut section = Section::Capabilities;
    for instruction in module.instructions().filter(|instruction| instruction.function().is_none()) {
        section = next_section(section, instruction)?;
        if instruction.op() == Op::Function {
            function(instruction)?;
        }
    }
    let mut models = module.all(Op::MemoryModel);
    models.next().ok_or_else(|| Fault::of_module(&LAYOUT, "the module has no `OpMemoryModel`"))?;
    models.next().map_or(Ok(()), |second| Err(second.fault(&LAYOUT, "the module has two memory models".to_owned())))
}

fn next_section(current: Section, instruction: Instruction<'_>) -> Checked<Section> {
    let section = match instruction.op() {
        Op::Function if instruction.body().any(|inner| inner.op() == Op::Label) => Section::Definitions,
        Op::Function => Section::Declarations,
        // Producers disagree on the section of these.
        Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => current,
        _ if instruction.is_remark() => current.max(Section::Globals),
        op if op == Op::Undef || instruction.is_variable() => Section::Globals,
        _ => Section::of(instruction)
            .ok_or_else(|| instruction.fault(&LAYOUT, "this instruction must be inside a function".to_owned()))?,
    };
    require!(instruction, LAYOUT, section >= current, "{} must come before {}", section.name(), current.name());
    Ok(section)
}

fn function(function: Instruction<'_>) -> Checked {
    let mut position = Position::Parameters;
    for instruction in function.body().filter(|instruction| !instruction.is_remark()) {
        position = next_position(position, instruction)?;
        if instruction.op() == Op::FunctionEnd {
            return Ok(());
        }
    }
    Err(function.fault(&LAYOUT, format!("the function {function} has no `OpFunctionEnd`")))
}

fn next_position(position: Position, instruction: Instruction<'_>) -> Checked<Position> {
    use Position::*;
    let is_in_block = matches!(position, Variables | Phis | Code);
    let (is_allowed, next, rule) = match instruction.op() {
        _ if Section::of(instruction).is_some() => (false, position, "this instruction cannot be inside a function"),
        Op::FunctionParameter => (position == Parameters, position, "parameters must come before the first block"),
        Op::Label | Op::FunctionEnd => {
            let next = if position == Parameters { Variables } else { Phis };
            (!is_in_block, next, "the block before this has no terminator")
        }
        _ if !is_in_block => {
            (false, position, "this instruction must be in a block: after a label, up to a terminator")
        }
        _ if instruction.is_variable() => (position == Variables, position, "variables must start the entry block"),
        Op::Phi => (position == Phis, position, "phis must start a block other than the entry"),
        op if op.is_terminator() => (true, AfterTerminator, ""),
        _ => (true, Code, ""),
    };
    require!(instruction, LAYOUT, is_allowed, "{rule}");
    Ok(next)
}
