//! The stated limits of the front end. Input past one of them gets a [`Code::LIMIT`](crate::Code::LIMIT) error.

/// The bytes of a module's text.
pub const TEXT_BYTES: usize = 1 << 30;
/// How deeply types (also through named types), constants and metadata may nest.
pub const NESTING: u32 = 128;
/// The bits of an integer type.
pub const INTEGER_BITS: u64 = 1 << 12;
/// The lanes of a vector type.
pub const VECTOR_LANES: u64 = 1 << 12;
/// The bytes of a type, and the length of an array.
pub const TYPE_BYTES: u64 = 1 << 56;
/// The members of a named type, with those of the structs in it, counting each array as one element.
pub const TYPE_MEMBERS: u64 = 1 << 22;
/// The members of an attachment that the compiler reads, with those of the nodes that it refers to.
pub const METADATA_MEMBERS: usize = 1 << 18;
