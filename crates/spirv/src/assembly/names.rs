//! Readable names for ids: from `OpName`, and made up for types and numbers.

use rustc_hash::{FxHashMap, FxHashSet};

/// Longer made-up names help nobody, and those of nested types would grow without bound.
const MAX_MADE_UP_LENGTH: usize = 80;

#[derive(Default)]
pub(super) struct Names {
    by_id: FxHashMap<u32, String>,
    taken: FxHashSet<String>,
}

impl Names {
    pub(super) fn get(&self, id: u32) -> String {
        self.by_id.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    /// Names an id that has no name yet. The name never starts with a digit, so it cannot be another id's number.
    pub(super) fn give(&mut self, id: u32, wish: &str) {
        if wish.is_empty() || self.by_id.contains_key(&id) {
            return;
        }
        let mut name = wish.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            name.insert(0, '_');
        }
        while !self.taken.insert(name.clone()) {
            name = format!("{name}_{id}");
        }
        self.by_id.insert(id, name);
    }

    pub(super) fn make_up(&mut self, id: u32, wish: &str) {
        if wish.len() <= MAX_MADE_UP_LENGTH {
            self.give(id, wish);
        }
    }
}
