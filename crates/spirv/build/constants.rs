//! Writes a type for each table, with a constant for each row.

use crate::{Form, Grammar, Table};

pub(crate) fn code(grammar: &Grammar) -> String {
    let types = grammar.iter().filter_map(|(name, table)| Some(ty(name, table.ty.as_ref()?, table)));
    types.collect()
}

fn ty(name: &str, ty: &str, table: &Table) -> String {
    let rows: String = table.rows.iter().map(|(number, row)| format!("    {} = {number},\n", row.constant)).collect();
    let find = match table.form {
        Form::Mask => return format!("mask! {{ {ty},\n{rows}}}\n"),
        Form::Opcodes => "|number| grammar::instruction(number).map(|found| &**found)".to_owned(),
        Form::Values => format!("|number| grammar::OperandKind::{name}.row(number)"),
        Form::Set => format!("|number| grammar::extended_instruction({name:?}, number)"),
    };
    let module = heck::AsSnakeCase(ty);
    format!("open_enum! {{ {ty}, {module}, {find},\n{rows}}}\n")
}
