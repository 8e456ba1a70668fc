//! LLVM IR as pointee holds it, the seam through which a [`Reader`] supplies it, and the reader of text.
//!
//! A module is a list of [`Item`]s. An item is read as a [`Definition`], which holds no positions and
//! no `#N` or `!N` numbers, so an edit that changes only those stops here. The same model carries the IR through every
//! pass: deduction gives its pointer types a pointee.
//!
//! Read it in this order:
//!
//! 1. Names and types: `intern`, `symbol`, `lexer`, `entity`, `ty`.
//! 2. Code: `index`, `op`, `string_attributes`, `header`, `attribute`, `annotation`, `body`, `definition`, and the tools
//!    `builder`, `rewrite`, `cfg` and `dominators`.
//! 3. What lies beside the code: `diagnostic`, [`debug`], `mapping`.
//! 4. The module in a database: `module`, `data_layout`, `target`, [`mod@reading`], `verify`.
//! 5. Text: `parse`, `text`, `print`, `source_position`, `input`.

mod annotation;
mod attribute;
mod body;
mod builder;
mod cfg;
mod codes;
mod convention;
mod data_layout;
mod db;
pub mod debug;
mod definition;
mod diagnostic;
mod dominators;
mod entity;
mod foreign;
mod header;
mod index;
mod input;
mod intern;
mod lexer;
pub mod limits;
mod mapping;
mod module;
mod op;
mod parse;
mod print;
mod product;
pub mod reading;
mod rewrite;
mod shared_vec;
mod source_position;
mod string_attributes;
mod symbol;
mod target;
mod text;
mod ty;
mod verify;

pub use annotation::*;
pub use attribute::Attribute;
pub use body::*;
pub use builder::*;
pub use codes::CODES;
pub use convention::Convention;
pub use data_layout::DataLayout;
pub use db::Db;
pub use definition::Definition;
pub use diagnostic::*;
pub use dominators::{Dominators, Predecessors};
pub use entity::{Entity, Key};
pub use foreign::*;
pub use header::*;
pub use index::*;
pub use input::{initialize, supply};
pub use lexer::{Lexer, Token, TokenKind};
pub use mapping::{Occurrence, SourceMap};
pub use module::debug::{compile_units, debug_node, debug_size, item_debug};
pub use module::heading::{Comdat, ComdatKind, Heading};
pub use module::inputs::{Bucket, Editing, Module};
pub use module::item::{Item, Reading, Source};
pub use module::lookup::{buckets, find_item, items};
pub use module::memory::Definitions;
pub use module::properties::{
    data_layout, has_assembly, metadata_names, named_metadata, named_type, pointer_width, triple,
};
pub use module::read::{header, reader_diagnostics, unverified};
pub use module::reader::{Chore, Reader, Supply};
pub use module::settings::Settings;
pub use module::supply::leave_out;
pub use op::*;
pub use print::listing::Listing;
pub use print::places::{listing, locate, source_map};
pub use print::{print_module, print_source};
pub use product::{Loan, Product};
pub use rewrite::Rewrite;
pub use source_position::{SourcePosition, source_position};
pub use string_attributes::StringAttributes;
pub use symbol::*;
pub use target::*;
pub use text::edit::{edit_text, set_text};
pub use text::linked::LinkedText;
pub use text::positions::{entities, entity_range, text};
pub use ty::Type;
pub use ty::cycle::{Cycle, CyclePart, intern_cycle};
pub use ty::home::{StructName, own_types, owned_type_bytes};
pub use ty::kind::{FloatKind, Space, TypeKind};
pub use ty::layout::*;
pub use verify::items::{
    chores, definition, item_diagnostics, lend_definition, module_diagnostics, sound_header, source_diagnostics,
    verified_header,
};
pub use verify::verify;
