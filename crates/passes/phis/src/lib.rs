//! PHI patching: phis whose edges are all real, and whose operands all have the phi's type.
//!
//! [`Reachability`] runs first of all, because unreachable code need not obey dominance. [`PhiCasts`] runs right after
//! deduction, which gives each phi one type but leaves its operands alone.

mod casts;
mod reachability;
mod unwinding;

pub use casts::{PhiCasts, cast_operands};
pub use reachability::{Reachability, is_in_order};
