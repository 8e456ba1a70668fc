//! The plans of module passes.
//!
//! Salsa answers what an item reads, but not who else mentions a link: a query for that depends on every item, and
//! every item on it, so each key would check the whole module. That one question is answered by an [`index`] outside
//! salsa. [`refresh`] keeps it current from queries over shares of the items, and the [`queries`] that read it depend on
//! a signal in its place. Summaries, plans and rewrites are ordinary queries.

mod groups;
pub(crate) mod index;
pub(crate) mod queries;
pub(crate) mod refresh;
