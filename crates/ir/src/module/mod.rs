//! The module level: from a text to inputs, and the queries over what is not in an item.

pub(crate) mod check;
pub(crate) mod debug;
pub(crate) mod edit;
pub(crate) mod inputs;
pub(crate) mod metadata;
pub(crate) mod positions;
pub(crate) mod scan;
pub(crate) mod settings;
pub(crate) mod text;
pub(crate) mod types;
