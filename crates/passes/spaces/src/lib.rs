//! Address spaces: [`Renumber`] gives them the numbers of SPIR.

mod renumber;
mod retype;

pub use renumber::Renumber;
