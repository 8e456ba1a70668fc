//! The text of a module or of an item.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// A module and its items share one until they are edited, so that a build copies nothing.
#[derive(Debug)]
pub enum Text {
    Shared(Range<usize>, Arc<String>),
    Owned(String),
}

impl Text {
    pub(crate) fn replace_range(&mut self, range: Range<usize>, replacement: &str) {
        match self {
            Self::Shared(..) => *self = Self::Owned([&self[..range.start], replacement, &self[range.end..]].concat()),
            Self::Owned(text) => text.replace_range(range, replacement),
        }
    }

    pub(crate) fn to_shared(&self) -> Arc<String> {
        match self {
            Self::Shared(range, all) if range.len() == all.len() => all.clone(),
            _ => Arc::new(self.to_string()),
        }
    }

    pub(crate) fn part(&self, range: Range<usize>, may_share: bool) -> Self {
        match self {
            Self::Shared(own, all) if may_share => {
                Self::Shared(own.start + range.start..own.start + range.end, all.clone())
            }
            _ => Self::Owned(self[range].into()),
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
            Self::Shared(range, all) => &all[range.clone()],
            Self::Owned(text) => text,
        }
    }
}
