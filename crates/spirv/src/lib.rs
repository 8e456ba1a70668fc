//! SPIR-V itself: its [`grammar`], a reader of binaries, and a disassembler. Nothing here knows LLVM IR.
//!
//! ```
//! use pointee_spirv::{Capability, MAGIC_NUMBER, Module, Op, assembly};
//!
//! let words = [MAGIC_NUMBER, 0x1_0000, 0, 1, 0, 2 << 16 | Op::Capability.0, Capability::Kernel.0];
//! let module = Module::read(&words.map(u32::to_le_bytes).concat())?;
//! assert!(module.instructions().all(|instruction| instruction.op() == Op::Capability));
//! assert!(assembly(module.words()).contains("OpCapability Kernel"));
//! # Ok::<(), pointee_spirv::ReadError>(())
//! ```
//!
//! An opcode or enumerant is an open type: any number is one, and those of the grammar have a constant. The grammar is
//! rspirv's, with versions and the rows of `additions.txt`.
//!
//! [`Code`] and [`graph`] are here because the IR and the validator share them, and nothing else lies below both.

mod assembly;
mod code;
mod constants;
pub mod grammar;
pub mod graph;
mod module;
mod read;
mod version;

pub use assembly::{assembly, listing};
pub use code::{Code, Severity};
pub use constants::*;
pub use module::{Instruction, Module};
pub use read::{MAX_BYTES, ReadError, has_magic_number, quoted};
pub use version::Version;

/// The first word of a module.
pub const MAGIC_NUMBER: u32 = 0x0723_0203;

/// The header's word for a tool that has no number in the Khronos registry, such as pointee.
pub const GENERATOR: u32 = 0;
