//! The traits of passes, and the queries that run a [`Schedule`] of them.
//!
//! Each pass of each item is a salsa query of its own. A pass whose input is equal to that of the last run does not run
//! again, and one whose output is equal stops the work there. This crate knows no pass by name.
//!
//! Its modules are one recursion: a `pass` reads other items through a `view`, which has `run` and `plan` run the passes
//! before it in the `schedule`. Read them in that order.

mod context;
mod erased;
mod initializer;
mod pass;
mod plan;
mod run;
mod schedule;
mod view;

pub use context::Context;
pub use erased::{AnyPass, IntoPass};
pub use initializer::{close_initializer, open_initializer};
pub use pass::{Deduction, InPlacePass, Link, ModulePass, Pass, Stage, Summary};
pub use plan::refresh::{Spread, change, prepare};
pub use run::{Step, diagnostics, finished, original, source_place, take_finished, typed};
pub use schedule::{Check, Schedule, Scheduled, Share, all_items, shares};
pub use view::View;
