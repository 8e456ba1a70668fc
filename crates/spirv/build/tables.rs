//! Writes the tables of `grammar`. They hold no pointer: a name or a list is a span of one shared array.

use std::collections::{BTreeSet, HashMap};

use crate::{Form, Grammar, OPCODES, Row, Table, operand_kinds, versions};

pub(crate) fn code(grammar: &Grammar) -> String {
    let mut writer = Writer::default();
    let enumerated = grammar.iter().filter(|(_, table)| matches!(table.form, Form::Values | Form::Mask));
    let kinds: BTreeSet<&String> = operand_kinds(grammar).chain(enumerated.map(|(kind, _)| kind)).collect();

    let kind = |&name: &&String| match grammar.get(name) {
        Some(table) => format!("(Form::{:?}, {})", table.form, writer.table(name, table)),
        None => "(Form::Plain, Span(0, 0))".to_owned(),
    };
    let kind_rows: Vec<_> = kinds.iter().map(kind).collect();
    let sets = grammar.iter().filter(|(_, table)| table.form == Form::Set);
    let sets: Vec<_> =
        sets.map(|(name, table)| format!("({}, {})", writer.name(name), writer.table(name, table))).collect();

    let opcodes = &grammar[OPCODES].rows;
    let mut by_opcode = vec!["u16::MAX".to_owned(); opcodes.keys().max().map_or(0, |&last| last as usize + 1)];
    let mut instructions = Vec::new();
    for (&number, row) in opcodes {
        by_opcode[number as usize] = instructions.len().to_string();
        let (class, row) = (class(&row.name), writer.row(OPCODES, number, row));
        instructions.push(format!("Instruction {{ opcode: Op({number}), class: Class::{class}, row: {row} }}"));
    }

    let variants: String = kinds.iter().map(|kind| format!("    {kind},\n")).collect();
    [
        format!("operand_kinds! {{\n{variants}}}\n"),
        format!("const TEXT: &str = {:?};\n", writer.text),
        array("KINDS", "(Form, Span)", &kind_rows),
        array("SETS", "(Span, Span)", &sets),
        array("BY_OPCODE", "u16", &by_opcode),
        array("INSTRUCTIONS", "Instruction", &instructions),
        array("ROWS", "Row", &writer.rows),
        array("OPERANDS", "Expected", &writer.operands.items),
        array("CAPABILITIES", "Capability", &writer.capabilities.items),
        array("EXTENSIONS", "Span", &writer.extensions.items),
    ]
    .concat()
}

/// The grammar's own classes miss the types and constants of some vendors, and the names do not.
fn class(name: &str) -> &'static str {
    match name {
        _ if name.starts_with("Type") => "Type",
        _ if name.starts_with("Constant") || name.starts_with("SpecConstant") => "Constant",
        _ if name.contains("Decorat") => "Annotation",
        _ => "Other",
    }
}

fn array(name: &str, element: &str, items: &[String]) -> String {
    format!("static {name}: [{element}; {}] = [\n{}\n];\n", items.len(), items.join(",\n"))
}

fn span(start: usize, length: usize) -> String {
    format!("Span({start}, {length})")
}

/// An array in which equal lists share their place.
#[derive(Default)]
struct Pool {
    items: Vec<String>,
    starts: HashMap<Vec<String>, usize>,
}

impl Pool {
    fn add(&mut self, list: impl IntoIterator<Item = String>) -> String {
        let list = Vec::from_iter(list);
        let start = self.starts.entry(list.clone()).or_insert_with(|| {
            self.items.extend_from_slice(&list);
            self.items.len() - list.len()
        });
        span(*start, list.len())
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    names: HashMap<String, usize>,
    rows: Vec<String>,
    operands: Pool,
    capabilities: Pool,
    extensions: Pool,
}

impl Writer {
    fn name(&mut self, name: &str) -> String {
        let start = self.names.entry(name.to_owned()).or_insert_with(|| {
            self.text.push_str(name);
            self.text.len() - name.len()
        });
        span(*start, name.len())
    }

    fn table(&mut self, name: &str, table: &Table) -> String {
        let rows: Vec<_> = table.rows.iter().map(|(&number, row)| self.row(name, number, row)).collect();
        self.rows.extend(rows);
        span(self.rows.len() - table.rows.len(), table.rows.len())
    }

    fn row(&mut self, table: &str, number: u32, row: &Row) -> String {
        let expected =
            |(kind, count): &(String, &str)| format!("Expected {{ kind: OperandKind::{kind}, count: Count::{count} }}");
        let operands = self.operands.add(row.operands.iter().map(expected));
        let capabilities = self.capabilities.add(row.capabilities.iter().map(|name| format!("Capability::{name}")));
        let extensions: Vec<_> = row.extensions.iter().map(|name| self.name(name)).collect();
        let (name, extensions) = (self.name(&row.name), self.extensions.add(extensions));
        // What has neither a version nor an extension is in SPIR-V 1.0, or comes with its capability.
        let minor = versions::first(table, number).or(row.extensions.is_empty().then_some(0));
        let version = minor.map_or("None".to_owned(), |minor| format!("Some(Version({minor}))"));
        format!(
            "Row {{ number: {number}, name: {name}, operands: {operands}, capabilities: {capabilities}, \
             extensions: {extensions}, version: {version} }}"
        )
    }
}
