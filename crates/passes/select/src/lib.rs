//! Selects SPIR-V instructions for typed IR, one function or variable at a time.
//!
//! The result is a [`Fragment`]: finished words whose ids are its own, and a short list of the types, constants and
//! symbols that it shares with the module. It holds no position and nothing of any other item, so an edit selects one
//! item again, and emission is little more than a copy. [`Program`] gathers the fragments of a module.

mod aliasing;
mod caches;
mod calls;
mod constants;
mod decoration_list;
mod decorations;
mod fragment;
mod functions;
mod hints;
mod instructions;
mod limits;
mod long_arrays;
mod loops;
mod memory;
mod modes;
mod opcodes;
mod program;
mod section;
mod selector;
mod synchronization;
mod types;
mod untyped;
mod uses;
mod variables;
mod vector_compute;
mod vendors;

use pointee_ir::{Body, Builder, Db, Definition, DefinitionKind, Diagnostic, Item, Op, Type, Value, Values};

pub use decorations::decoration_of_group;
pub use fragment::{Constant, Fragment, Reference, Shared};
pub use limits::{Limit, Refusal};
pub use long_arrays::{MAX_MEMBERS, continuation};
pub use opcodes::is_atomic;
pub use program::{Program, Unit};
pub use section::{Id, Instruction, Section, Word, debug_name, string_words};
use section::{MAX_INSTRUCTION_WORDS, Words};
use selector::Selector;
pub use types::{Declaration, TypeOperand, declaration, encoded_bits};
pub use untyped::is_variable;

/// The diagnostics that only this crate reports.
pub const CODES: &[&pointee_ir::Code] = &[&decorations::IGNORED];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// After an error it lacks the instructions that were refused.
    pub fragment: Fragment,
    pub diagnostics: Vec<Diagnostic>,
}

/// The SPIR-V of an item; `None` if an earlier stage refused or discarded it.
#[salsa::tracked]
pub fn code(db: &dyn Db, item: Item) -> Option<Selection> {
    let definition = match pointee_ir::target(db).debug {
        // Emission reads it again.
        true => pointee_pass::finished(db, item).cloned(),
        false => pointee_pass::take_finished(db, item),
    };
    definition.map(|definition| select(db, &definition))
}

/// A kernel that calls the kernel `item` with its own arguments. No function may be both called and an entry point,
/// so this stands in as the entry point of a kernel that is also called.
#[salsa::tracked]
pub fn entry_wrapper(db: &dyn Db, item: Item) -> Option<Fragment> {
    let header = &code(db, item).as_ref()?.fragment.header;
    let mut body = Body::default();
    body.add_parameters(header.signature()?.1);
    let mut operands: Values = body.values().collect();
    let entry = body.add_block();
    let mut builder = Builder::constants(&mut body, Value::new(0));
    operands.insert(0, builder.constant(Op::Global(header.name), Type::pointer(header.space), &[]));
    builder.start_block(entry);
    builder.push(Op::Call, Type::VOID, &operands);
    builder.push(Op::Return, Type::VOID, &[]);
    let mut fragment = select(db, &Definition { header: header.clone(), body }).fragment;
    fragment.origins.fill(None);
    Some(fragment)
}

fn select(db: &dyn Db, definition: &Definition) -> Selection {
    let mut selector = Selector::new(db, definition);
    let interface = untyped::interface(&definition.header);
    let header = &**interface.as_ref().unwrap_or(&definition.header);
    if let Some(interface) = &interface {
        selector.fragment.header = interface.clone();
    }
    match (header.kind, header.signature()) {
        (DefinitionKind::Function, Some((result, parameters))) => selector.function(header, result, parameters),
        (DefinitionKind::Variable, _) => selector.attempt(None, |selector| selector.variable(header)),
        _ => selector.attempt(None, |_| Err(Refusal::illegal("an alias"))),
    }
    selector.finish()
}
