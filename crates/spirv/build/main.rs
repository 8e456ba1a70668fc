//! Makes the grammar's constants and tables from those of rspirv and the rows of `additions.txt`.
//!
//! rspirv's own tables are full of pointers, which a position-independent program must relocate at each start, and its
//! enums cannot name what it lacks. So only this script links it.

mod additions;
mod constants;
mod tables;
mod upstream;
mod versions;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

/// The table of opcodes.
const OPCODES: &str = "Op";

/// Each table by its name: [`OPCODES`], that of a kind of operand, or that of an extended instruction set.
type Grammar = BTreeMap<String, Table>;

struct Table {
    form: Form,
    /// The Rust type that names the rows, if there is one.
    ty: Option<String>,
    rows: BTreeMap<u32, Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Opcodes,
    Values,
    Mask,
    Set,
}

#[derive(Default)]
struct Row {
    /// As assembly spells it, without `Op`.
    name: String,
    /// The name in Rust.
    constant: String,
    /// Each kind, and the variant of `Count` for it.
    operands: Vec<(String, &'static str)>,
    capabilities: Vec<String>,
    extensions: Vec<String>,
}

/// The kind of each operand of each row.
fn operand_kinds(grammar: &Grammar) -> impl Iterator<Item = &String> {
    grammar.values().flat_map(|table| table.rows.values()).flat_map(|row| &row.operands).map(|(kind, _)| kind)
}

fn main() {
    println!("cargo::rerun-if-changed=additions.txt");
    let mut grammar = upstream::grammar();
    additions::add(&mut grammar, &fs::read_to_string("additions.txt").expect("the package has its rows"));
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names a folder"));
    for (file, code) in [("constants.rs", constants::code(&grammar)), ("tables.rs", tables::code(&grammar))] {
        fs::write(folder.join(file), code).expect("cargo's folder can be written");
    }
}
