//! Tests of the front end through its public interface: text in, text out.

mod debug;
mod dominators;
mod errors;
mod incremental;
mod limits;
mod mutations;
mod reading;
mod support;
