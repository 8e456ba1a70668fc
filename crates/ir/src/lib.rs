//! LLVM IR as pointee holds it, and the queries that read it from text.
//!
//! A module is a list of [`Item`]s, each a salsa input. An item parses to a [`Definition`], which holds no positions and
//! no `#N` or `!N` numbers, so an edit that changes only those stops here. The same model carries the IR through every
//! pass: deduction gives its pointer types a pointee.

mod body;
mod builder;
mod cfg;
mod db;
mod diagnostic;
mod foreign;
mod header;
mod intern;
mod layout;
mod op;
mod symbol;
mod target;
mod ty;
mod ty_display;

pub use body::*;
pub use builder::*;
pub use db::*;
pub use diagnostic::*;
pub use foreign::*;
pub use header::*;
pub use layout::*;
pub use op::*;
pub use symbol::*;
pub use target::*;
pub use ty::*;
