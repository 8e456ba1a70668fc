//! Turns bytes into a [`Module`]: checks the header, and that the words form the instructions of a kernel module.

use std::fmt;

use crate::grammar::{self, Context, HEADER_WORDS, OperandKind, is_non_semantic};
use crate::module::{Module, Record};
use crate::{AddressingModel, Capability, Code, ExecutionModel, MAGIC_NUMBER, Op, Version};

/// Why bytes are no kernel module. It displays as its message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// One of the three below, or [`Code::LIMIT`].
    pub code: &'static Code,
    /// It names the byte, if the fault is one of an instruction.
    pub message: String,
}

impl ReadError {
    pub const HEADER: Code = Code::error("spirv-header", "The file does not start as a SPIR-V binary does.");
    pub const ENCODING: Code = Code::error("spirv-encoding", "The words of a binary do not form an instruction.");
    pub const NOT_KERNEL: Code = Code::error("spirv-not-kernel", "The binary is a shader, not a kernel module.");

    fn new(code: &'static Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

type Checked<T = ()> = Result<T, ReadError>;

/// The longest binary that is read.
pub const MAX_BYTES: usize = 1 << 30;
/// From the specification's "Universal Limits".
const MAX_BOUND: u32 = 4_194_303;

/// Whether bytes start as a SPIR-V binary of either endianness does.
pub fn has_magic_number(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC_NUMBER.to_le_bytes()) || bytes.starts_with(&MAGIC_NUMBER.to_be_bytes())
}

/// A string of a binary for a message: escaped, and cut to a bounded length.
pub fn quoted(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    let shown: String = text.chars().take(MAX_CHARS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

fn words(binary: &[u8]) -> Checked<Vec<u32>> {
    if !has_magic_number(binary) {
        return Err(ReadError::new(&ReadError::HEADER, "not a SPIR-V binary: it does not start with the magic number"));
    }
    if binary.len() > MAX_BYTES {
        return Err(ReadError::new(&Code::LIMIT, format!("the binary is larger than {} MiB", MAX_BYTES >> 20)));
    }
    let (words, []) = binary.as_chunks() else {
        return Err(ReadError::new(&ReadError::ENCODING, "the binary is truncated: it ends inside a word"));
    };
    let mut words: Vec<u32> = words.iter().copied().map(u32::from_ne_bytes).collect();
    if words[0] != MAGIC_NUMBER {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    Ok(words)
}

/// The version and the bound of ids.
fn header(words: &[u32]) -> Checked<(Version, u32)> {
    let refuse = |message: String| Err(ReadError::new(&ReadError::HEADER, message));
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
        let opening = grammar::split(&words[HEADER_WORDS..]).take_while(|words| words[0] & 0xFFFF != Op::Function.0);
        let matching = opening.filter(move |words| words[0] & 0xFFFF == op.0);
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
    Err(ReadError::new(&ReadError::NOT_KERNEL, format!("not a kernel module: {reason}; check shaders with spirv-val")))
}

impl Module {
    /// Reads a binary of either endianness.
    pub fn read(binary: &[u8]) -> Result<Self, ReadError> {
        let words = words(binary)?;
        let (version, bound) = header(&words)?;
        refuse_shaders(&words)?;
        let mut module = Self {
            version,
            kinds: vec![OperandKind::LiteralInteger; words.len()],
            records: Vec::with_capacity(grammar::split(&words[HEADER_WORDS..]).count()),
            words,
            definitions: vec![0; bound as usize],
            names: Default::default(),
            sets: Default::default(),
            pointer_width: None,
        };
        let mut start = HEADER_WORDS;
        while start < module.words.len() {
            start += module.decode(start)?;
            module.index_last();
        }
        Ok(module)
    }

    /// Records the instruction that starts at a word, and returns its length.
    fn decode(&mut self, start: usize) -> Checked<usize> {
        let (length, opcode) = ((self.words[start] >> 16) as usize, self.words[start] & 0xFFFF);
        let refuse = |what: &str, why: &str| {
            ReadError::new(&ReadError::ENCODING, format!("{what} at byte {:#x} {why}", start * size_of::<u32>()))
        };
        let unknown = || refuse(&format!("the opcode {opcode}"), "is not one of SPIR-V");
        let grammar = grammar::instruction(opcode).ok_or_else(unknown)?;
        let refuse = |why: &str| refuse(&format!("`Op{}`", grammar.name()), why);
        let words = match self.words.get(start..start + length) {
            None => return Err(refuse("is truncated: the binary ends inside it")),
            Some([]) => return Err(refuse("has a length of 0 words")),
            Some(words) => words,
        };
        let context = self.context(grammar.opcode, words).map_err(|why| refuse(&why))?;
        let kinds = &mut self.kinds[start..start + length];
        let note = |operand: grammar::Operand<'_>| match operand.words.len() {
            1 => kinds[operand.at] = operand.kind,
            count => kinds[operand.at..][..count].fill(operand.kind),
        };
        grammar::visit_operands(grammar, words, context, note).map_err(|why| refuse(&why.to_string()))?;
        if grammar.opcode == Op::ExtInstImport {
            let set = grammar::text(&words[2..]);
            if grammar::extended_instructions(&set).is_none() && !is_non_semantic(&set) {
                return Err(refuse(&format!("imports the unknown set {}", quoted(&set))));
            }
            self.sets.insert(words[1], set);
        }
        self.records.push(self.record(grammar.opcode, start, length));
        Ok(length)
    }

    fn context(&self, op: Op, words: &[u32]) -> Result<Context, String> {
        let mut context = Context::default();
        match *words {
            [_, selector, ..] if op == Op::Switch => {
                let value = self.definition(selector).filter(|value| value.grammar().has_result_type());
                let ty = value.and_then(|value| self.definition(value.word(1)));
                context.has_wide_cases = ty.is_some_and(|ty| ty.op() == Op::TypeInt && ty.word(2) > 32);
            }
            [_, _, _, set, number, ..] if op.is_extended() => {
                let set = self.sets.get(&set).ok_or("names a set that no earlier `OpExtInstImport` defines")?;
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
    fn record(&self, op: Op, start: usize, length: usize) -> Record {
        let (function, block) = match self.records.last().map(|last| (Op(last.opcode.into()), last)) {
            _ if op == Op::Function => (0, 0),
            None | Some((Op::FunctionEnd, _)) => (0, 0),
            Some((Op::Function, _)) => (self.records.len() as u32, 0),
            Some((_, last)) => (last.function, last.block),
        };
        let block = block + u32::from(op == Op::Label && function != 0);
        Record { opcode: op.0 as u16, length: length as u16, start: start as u32, function, block }
    }

    /// Enters the newest instruction in the module's tables.
    fn index_last(&mut self) {
        let Some(last) = self.instruction(self.records.len() - 1) else { return };
        let (index, op, first, result) = (last.index, last.op(), last.word(1), last.result());
        if let Some(slot @ 0) = result.and_then(|id| self.definitions.get_mut(id as usize)) {
            *slot = index as u32 + 1;
        }
        match (op, AddressingModel(first)) {
            (Op::Name, _) => _ = self.names.insert(first, index),
            (Op::MemoryModel, AddressingModel::Physical32) => self.pointer_width = Some(32),
            (Op::MemoryModel, AddressingModel::Physical64) => self.pointer_width = Some(64),
            _ => {}
        }
    }
}
