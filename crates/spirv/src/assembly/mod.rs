//! A module as text that `spirv-as` assembles to the same instructions.
//!
//! rspirv's disassembler prints only numeric ids and misprints `half`, so this one works from the grammar.

mod floats;
mod names;

use std::fmt::Write;

use floats::Format;
use names::Names;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::grammar::{self, Context, HEADER_WORDS, Operand, OperandKind};
use crate::{GENERATOR, Op};

/// The width of the column of result ids.
const RESULT_WIDTH: usize = 12;

/// The assembly of a module from any producer. What does not fit the grammar is printed as bare words.
pub fn assembly(words: &[u32]) -> String {
    let Some((header, body)) = words.split_first_chunk::<HEADER_WORDS>() else { return String::new() };
    let mut printer = Printer::default();
    grammar::split(body).for_each(|words| printer.learn(words));
    let [_, major, minor, _] = header[1].to_be_bytes();
    let generator = if header[2] == GENERATOR { "pointee".to_owned() } else { format!("{:#010x}", header[2]) };
    let mut text = format!("; SPIR-V\n; Version: {major}.{minor}\n; Generator: {generator}\n; Bound: {}\n", header[3]);
    for words in grammar::split(body) {
        printer.print(words, &mut text);
    }
    text
}

/// The lines of the instructions in `body` whose index is chosen. `context` gives their ids names and types.
pub fn listing(context: &[u32], body: &[u32], is_chosen: impl Fn(usize) -> bool) -> String {
    let (mut printer, mut text) = (Printer::default(), String::new());
    grammar::split(context).chain(grammar::split(body)).for_each(|words| printer.learn(words));
    for (_, words) in grammar::split(body).enumerate().filter(|&(index, _)| is_chosen(index)) {
        printer.print(words, &mut text);
    }
    text
}

#[derive(Default)]
struct Printer {
    names: Names,
    floats: FxHashMap<u32, Format>,
    /// The 64-bit integer types, and the values of those types.
    wide_integers: FxHashSet<u32>,
    instruction_sets: FxHashMap<u32, String>,
}

impl Printer {
    /// Takes from an instruction what the printing of others needs.
    fn learn(&mut self, words: &[u32]) {
        let Some(grammar) = grammar::instruction(words[0] & 0xffff) else { return };
        let has_type = grammar.has_result_type();
        match (grammar.opcode, &words[1..]) {
            (Op::Name, [id, name @ ..]) => self.names.give(*id, &grammar::text(name)),
            (Op::ExtInstImport, [id, name @ ..]) => drop(self.instruction_sets.insert(*id, grammar::text(name))),
            (Op::TypeInt, &[id, 64, _]) => drop(self.wide_integers.insert(id)),
            (Op::TypeFloat, [id, shape @ ..]) => drop(self.floats.insert(*id, float_type(shape).0)),
            (_, &[ty, id, ..]) if has_type && self.wide_integers.contains(&ty) => drop(self.wide_integers.insert(id)),
            _ => {}
        }
        if let Some((id, name)) = self.made_up_name(grammar.opcode, &words[1..]) {
            self.names.make_up(id, &name);
        }
    }

    fn made_up_name(&self, opcode: Op, operands: &[u32]) -> Option<(u32, String)> {
        let name = |id| self.names.get(id);
        Some(match (opcode, operands) {
            (Op::TypeVoid, &[id]) => (id, "void".to_owned()),
            (Op::TypeBool, &[id]) => (id, "bool".to_owned()),
            (Op::TypeInt, &[id, bits, _]) => {
                let known = [(8, "uchar"), (16, "ushort"), (32, "uint"), (64, "ulong")];
                (id, known.iter().find(|row| row.0 == bits)?.1.to_owned())
            }
            (Op::TypeFloat, [id, shape @ ..]) => (*id, float_type(shape).1.to_owned()),
            (Op::TypeVector, &[id, element, lanes]) => (id, format!("v{lanes}{}", name(element))),
            (Op::TypeArray, &[id, element, length]) => (id, format!("_arr_{}_{}", name(element), name(length))),
            (Op::TypeStruct, &[id, ..]) => (id, format!("_struct_{id}")),
            (Op::TypePointer, &[id, class, pointee]) => {
                (id, format!("_ptr_{}_{}", OperandKind::StorageClass.spell(class)?, name(pointee)))
            }
            (Op::ConstantTrue, &[_, id]) => (id, "true".to_owned()),
            (Op::ConstantFalse, &[_, id]) => (id, "false".to_owned()),
            (Op::Constant, [ty, id, literal @ ..]) => {
                let number = self.number(*ty, literal);
                (*id, format!("{}_{}", name(*ty), number.trim_end_matches(".0").replace('-', "n")))
            }
            _ => return None,
        })
    }

    fn print(&self, words: &[u32], text: &mut String) {
        let grammar = grammar::instruction(words[0] & 0xffff);
        let context = grammar.map(|grammar| self.context(grammar.opcode, words)).unwrap_or_default();
        let decoded = grammar.and_then(|grammar| Some((grammar, grammar::decode(grammar, words, context).ok()?)));
        let Some((grammar, operands)) = decoded else {
            // The syntax for bare words.
            text.extend(words.iter().map(|word| format!(" !{word}")).chain(["\n".to_owned()]));
            return;
        };
        let is_result = |operand: &&Operand<'_>| operand.kind == OperandKind::IdResult;
        let result = operands.iter().find(is_result).map(|result| format!("%{} =", self.names.get(result.words[0])));
        // Writing to a string cannot fail.
        let _ = write!(text, "{:>1$} Op{2}", result.unwrap_or_default(), RESULT_WIDTH + 2, grammar.name());
        for operand in operands.iter().filter(|operand| !is_result(operand)) {
            text.push(' ');
            text.push_str(&self.operand(operand, words, context));
        }
        text.push('\n');
    }

    fn context(&self, opcode: Op, words: &[u32]) -> Context {
        let mut context = Context::default();
        match (opcode, words) {
            (Op::Switch, [_, selector, ..]) => context.has_wide_cases = self.wide_integers.contains(selector),
            (_, &[_, _, _, set, number, ..]) if opcode.is_extended() => {
                let set = self.instruction_sets.get(&set);
                context.extended = set.and_then(|set| grammar::extended_instruction(set, number));
            }
            _ => {}
        }
        context
    }

    fn operand(&self, operand: &Operand<'_>, instruction: &[u32], context: Context) -> String {
        let word = operand.words[0];
        let opname = |name: Option<&str>| name.map_or_else(|| word.to_string(), str::to_owned);
        match operand.kind {
            _ if operand.is_id() => format!("%{}", self.names.get(word)),
            OperandKind::LiteralString => {
                format!("\"{}\"", grammar::text(operand.words).replace('\\', "\\\\").replace('"', "\\\""))
            }
            OperandKind::LiteralContextDependentNumber => self.number(instruction[1], operand.words),
            OperandKind::LiteralFloat => Format::SINGLE.literal(word.into()),
            OperandKind::LiteralExtInstInteger => opname(context.extended.map(|grammar| grammar.name())),
            OperandKind::LiteralSpecConstantOpInteger => {
                opname(grammar::instruction(word).map(|grammar| grammar.name()))
            }
            kind => kind.spell(word).unwrap_or_else(|| bits(operand.words).to_string()),
        }
    }

    fn number(&self, ty: u32, literal: &[u32]) -> String {
        self.floats.get(&ty).map_or_else(|| bits(literal).to_string(), |format| format.literal(bits(literal)))
    }
}

/// A literal of one or two words, the low one first.
fn bits(literal: &[u32]) -> u64 {
    literal.iter().rev().fold(0, |bits, &word| bits << 32 | u64::from(word))
}

/// The format and name of an `OpTypeFloat` with this width and encoding.
fn float_type(shape: &[u32]) -> (Format, &'static str) {
    match shape {
        [16] => (Format::HALF, "half"),
        [16, _] => (Format::BFLOAT, "bfloat16"),
        [64] => (Format::DOUBLE, "double"),
        _ => (Format::SINGLE, "float"),
    }
}
