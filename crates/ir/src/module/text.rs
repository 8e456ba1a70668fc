//! The text of a module.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// It is shared with whoever gave it until its first edit, so that neither a build nor an edit has to copy it.
pub(crate) enum Text {
    Shared(Arc<str>),
    Owned(String),
}

impl Text {
    pub(crate) fn replace_range(&mut self, range: Range<usize>, replacement: &str) {
        match self {
            Self::Shared(old) => *self = Self::Owned([&old[..range.start], replacement, &old[range.end..]].concat()),
            Self::Owned(text) => text.replace_range(range, replacement),
        }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::Owned(String::new())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Shared(text) => text,
            Self::Owned(text) => text,
        }
    }
}
