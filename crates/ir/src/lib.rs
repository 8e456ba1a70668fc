//! LLVM IR as pointee holds it, and the queries that read it from text.
//!
//! A module is a list of [`Item`]s, each a salsa input. An item parses to a [`Definition`], which holds no positions and
//! no `#N` or `!N` numbers, so an edit that changes only those stops here. The same model carries the IR through every
//! pass: deduction gives its pointer types a pointee.

mod attribute;
mod body;
mod builder;
mod cfg;
mod codes;
mod convention;
mod db;
pub mod debug;
mod diagnostic;
mod dominators;
mod foreign;
mod header;
mod intern;
mod layout;
mod lexer;
pub mod limits;
mod mapping;
mod module;
mod op;
mod parse;
mod print;
mod rewrite;
mod shared_vec;
mod symbol;
mod target;
mod ty;
mod ty_display;
mod ty_kind;
mod verify;

pub use attribute::Attribute;
pub use body::*;
pub use builder::*;
pub use codes::CODES;
pub use convention::Convention;
pub use db::*;
pub use debug::position::{SourcePosition, source_position};
pub use diagnostic::*;
pub use dominators::{Dominators, Predecessors};
pub use foreign::*;
pub use header::*;
pub use layout::*;
pub use lexer::{Lexer, Token, TokenKind};
pub use mapping::{Occurrence, SourceMap};
pub use module::check::{check_section, item_diagnostics, sections, source_diagnostics};
pub use module::debug::{compile_units, debug_node, debug_size, item_debug};
pub use module::edit::{Changed, edit_text, set_text};
pub use module::inputs::Section;
pub(crate) use module::metadata::MetadataSyntax;
pub use module::positions::{entities, entity_range, locate, shared_text, source_map, text};
pub use module::scan::{Entity, Key};
pub use module::settings::pointer_width;
pub use op::*;
pub use print::{print_module, print_source};
pub use rewrite::Rewrite;
pub use symbol::*;
pub use target::*;
pub use ty::Type;
pub use ty_kind::{FloatKind, Space, TypeKind};
pub use verify::verify;
