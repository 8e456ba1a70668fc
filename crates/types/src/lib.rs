//! Types with pointees: what lies at an offset of one, how recursive ones are built, and their storage classes.
//!
//! Deduction and cast elimination both ask [`find_path`] whether an address is a member of a type. That they share the
//! answer is why a type that the solver finds free of casts is also compiled without any.

mod coerce;
mod components;
mod displacement;
mod facts;
mod members;
mod offset;
mod path;
mod recursion;
mod storage;

pub use coerce::coerce;
pub use components::{Adjacency, strong_components};
pub use displacement::{Displacement, Term};
pub use facts::{Evidence, EvidenceStep, TypeFacts};
pub use members::{MAX_POINTER_MEMBERS, PointerMember, pointer_members, wide_struct};
pub use offset::{Offset, gcd};
pub use path::{Index, Path, Reach, find_path};
pub use recursion::{Blueprint, build_types};
pub use storage::storage_class;
