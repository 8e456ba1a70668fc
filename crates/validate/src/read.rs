//! Turns bytes into a [`Module`]: checks the header, and that the words form the instructions of a kernel module.

use pointee_ir::{Code, Version};
use pointee_requirements::grammar::{self, Context, HEADER_WORDS, OperandKind};
use rspirv::grammar::ext_inst_table;
use rustc_hash::FxHashMap;
use spirv::{AddressingModel, Capability, ExecutionModel, MAGIC_NUMBER, Op};

use crate::display::quoted;
use crate::fault::{Checked, ENCODING, Fault, HEADER, NOT_KERNEL};
use crate::module::{Instruction, Module, Record, is_extended, is_non_semantic};

/// The longest binary that is read.
pub const MAX_BYTES: usize = 1 << 30;
/// From the specification's "Universal Limits".
const MAX_BOUND: u32 = 4_194_303;

/// Whether bytes start as a SPIR-V binary of either endianness does.
pub fn has_magic_number(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

pub(crate) fn module(binary: &[u8]) -> Checked<Module> {
    let words = words(binary)?;
    let (version, bound) = header(&words)?;
    refuse_shaders(&words)?;
    let mut module = Module {
        version,
        kinds: vec![OperandKind::LiteralInteger; words.len()],
        words,
        records: Vec::new(),
        definitions: vec![0; bound as usize],
        names: Default::default(),
        sets: Default::default(),
        continued_members: Default::default(),
        pointer_width: None,
    };
    let mut start = HEADER_WORDS;
    while start < module.words.len() {
        start += module.decode(start)?;
        module.index_last();
    }
    module.continued_members = continued_members(&module);
    Ok(module)
}

fn continued_members(module: &Module) -> FxHashMap<usize, Vec<u32>> {
    let added = |ty: Instruction<'_>| ty.continuations().flat_map(|more| more.words()[1..].iter().copied()).collect();
    let continued = module.all(Op::TypeStruct).filter(|ty| ty.continuations().next().is_some());
    continued.map(|ty| (ty.index, added(ty))).collect()
}

fn words(binary: &[u8]) -> Checked<Vec<u32>> {
    if !has_magic_number(binary) {
        return Err(Fault::of_module(&HEADER, "not a SPIR-V binary: it does not start with the magic number"));
    }
    if binary.len() > MAX_BYTES {
        return Err(Fault::of_module(&Code::LIMIT, format!("the binary is larger than {} MiB", MAX_BYTES >> 20)));
    }
    let (words, []) = binary.as_chunks() else {
        return Err(Fault::of_module(&ENCODING, "the binary is truncated: it ends inside a word"));
    };
    let read = if words[0] == MAGIC_NUMBER.to_le_bytes() { u32::from_le_bytes } else { u32::from_be_bytes };
    Ok(words.iter().copied().map(read).collect())
}

/// The version and the bound of ids.
fn header(words: &[u32]) -> Checked<(Version, u32)> {
    let refuse = |message: String| Err(Fault::of_module(&HEADER, message));
    let &[_, version, _, bound, schema, ..] = words else {
        return refuse("the binary is truncated: it ends inside the header".to_owned());
    };
    match version.to_be_bytes() {
        _ if bound > MAX_BOUND => refuse(format!("the bound of ids, {bound}, is above the limit of {MAX_BOUND}")),
        _ if schema != 0 => refuse(format!("the reserved word of the header is {schema}, and must be 0")),
        [0, 1, minor, 0] if Version(minor) <= Version::LATEST => Ok((Version(minor), bound)),
        _ => refuse(format!("{version:#010x} is no version of SPIR-V from 1.0 to {}", Version::LATEST)),
    }
}

/// Looks at the raw words, so that a shader is told as such even if it has operands that only shaders know.
fn refuse_shaders(words: &[u32]) -> Checked {
    let first_operands = |op: Op| {
        let matching = grammar::split(&words[HEADER_WORDS..]).filter(move |words| words[0] & 0xFFFF == op as u32);
        matching.filter_map(|words| words.get(1).copied())
    };
    let declares = |wanted| {
        let mut declared = first_operands(Op::Capability).filter_map(Capability::from_u32);
        declared.any(|capability| capability == wanted || grammar::implied(capability).contains(&wanted))
    };
    let mut models = first_operands(Op::EntryPoint).filter_map(ExecutionModel::from_u32);
    let reason = match models.find(|&model| model != ExecutionModel::Kernel) {
        Some(model) => format!("it has a {model:?} entry point"),
        None if !declares(Capability::Kernel) && declares(Capability::Shader) => {
            "it declares Shader, not Kernel".into()
        }
        None => return Ok(()),
    };
    Err(Fault::of_module(&NOT_KERNEL, format!("not a kernel module: {reason}; check shaders with spirv-val")))
}

impl Module {
    /// Records the instruction that starts at a word, and returns its length.
    fn decode(&mut self, start: usize) -> Checked<usize> {
        let (length, opcode) = ((self.words[start] >> 16) as usize, self.words[start] & 0xFFFF);
        let refuse = |what: &str, why: &str| {
            Fault::of_module(&ENCODING, format!("{what} at byte {:#x} {why}", start * size_of::<u32>()))
        };
        let unknown = || refuse(&format!("the opcode {opcode}"), "is not one of SPIR-V");
        let grammar = grammar::instruction(opcode).ok_or_else(unknown)?;
        let refuse = |why: &str| refuse(&format!("`Op{}`", grammar.opname), why);
        let words = match self.words.get(start..start + length) {
            None => return Err(refuse("is truncated: the binary ends inside it")),
            Some([]) => return Err(refuse("has a length of 0 words")),
            Some(words) => words,
        };
        let context = self.context(grammar.opcode, words).map_err(|why| refuse(&why))?;
        let operands = grammar::decode(grammar, words, context).map_err(|why| refuse(&why.to_string()))?;
        for operand in operands {
            if grammar.opcode == Op::ExtInstImport && operand.kind == OperandKind::LiteralString {
                let set = grammar::text(operand.words);
                if ext_inst_table(&set).is_none() && !is_non_semantic(&set) {
                    return Err(refuse(&format!("imports the unknown set {}", quoted(&set))));
                }
                self.sets.insert(words[1], set);
            }
            self.kinds[start + operand.at..][..operand.words.len()].fill(operand.kind);
        }
        self.records.push(self.record(grammar, start));
        Ok(length)
    }

    fn context(&self, op: Op, words: &[u32]) -> Result<Context, String> {
        let mut context = Context::default();
        match *words {
            [_, selector, ..] if op == Op::Switch => {
                let ty = self.definition(selector).and_then(|selector| selector.ty());
                context.has_wide_cases = ty.is_some_and(|ty| ty.width() > 32);
            }
            [_, _, _, set, number, ..] if is_extended(op) => {
                let set = self.sets.get(&set).ok_or("names a set that no earlier `OpExtInstImport` defines")?;
                // The operands of non-semantic instructions are all ids, and such sets may grow.
                if !is_non_semantic(set) {
                    let lacking = || format!("names the instruction {number}, which {set} lacks");
                    context.extended = Some(grammar::extended_instruction(set, number).ok_or_else(lacking)?);
                }
            }
            _ => {}
        }
        Ok(context)
    }

    /// Places an instruction in a function and block, whether or not the layout is right.
    fn record(&self, grammar: &'static grammar::Instruction<'static>, start: usize) -> Record {
        let (function, block) = match self.records.last().map(|last| (last.grammar.opcode, last)) {
            _ if grammar.opcode == Op::Function => (None, None),
            None | Some((Op::FunctionEnd, _)) => (None, None),
            Some((Op::Function, _)) => (Some(self.records.len() as u32 - 1), None),
            Some((_, last)) => (last.function, last.block),
        };
        let starts_block = grammar.opcode == Op::Label && function.is_some();
        let block = if starts_block { Some(block.map_or(0, |block| block + 1)) } else { block };
        Record { grammar, start: start as u32, function, block }
    }

    /// Enters the newest instruction in the module's tables.
    fn index_last(&mut self) {
        let Some(last) = self.instruction(self.records.len() - 1) else { return };
        let (index, op, first, result) = (last.index, last.op(), last.word(1), last.result());
        if let Some(slot @ 0) = result.and_then(|id| self.definitions.get_mut(id as usize)) {
            *slot = index as u32 + 1;
        }
        match (op, AddressingModel::from_u32(first)) {
            (Op::Name, _) => _ = self.names.insert(first, index),
            (Op::MemoryModel, Some(AddressingModel::Physical32)) => self.pointer_width = Some(32),
            (Op::MemoryModel, Some(AddressingModel::Physical64)) => self.pointer_width = Some(64),
            _ => {}
        }
    }
}
