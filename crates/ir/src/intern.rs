//! The table behind symbols and types. Entries never move, which makes their handles `Copy` and lets
//! any code read them without a context. Only distinct names and types are kept, never constants or code.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};
use std::thread::LocalKey;

use hashbrown::HashTable;

const RECENT_ENTRIES: usize = 512;

/// The entries that one thread used last, so that threads seldom meet at the lock.
pub(crate) struct Recent<T: 'static>([Cell<Option<&'static T>>; RECENT_ENTRIES]);

impl<T> Recent<T> {
    pub(crate) const fn new() -> Self {
        Self([const { Cell::new(None) }; RECENT_ENTRIES])
    }
}

pub(crate) struct Interner<T: 'static> {
    all: Mutex<HashTable<(u64, &'static T)>>,
    recent: Option<&'static LocalKey<Recent<T>>>,
}

impl<T> Interner<T> {
    pub(crate) const fn new() -> Self {
        Self { all: Mutex::new(HashTable::new()), recent: None }
    }

    /// Only for entries that live as long as the process, since threads go on holding them.
    pub(crate) const fn with_recent(recent: &'static LocalKey<Recent<T>>) -> Self {
        Self { all: Mutex::new(HashTable::new()), recent: Some(recent) }
    }

    /// `create` runs outside the lock, so it may intern other entries.
    pub(crate) fn intern(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
        create: impl FnOnce() -> &'static T,
    ) -> &'static T {
        let slot = hash as usize % RECENT_ENTRIES;
        let last = self.recent.and_then(|recent| recent.with(|recent| recent.0[slot].get()));
        if let Some(entry) = last.filter(|entry| matches(entry)) {
            return entry;
        }
        let lock = || self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().find(hash, |(_, entry)| matches(entry)).map(|(_, entry)| *entry);
        let entry = known.unwrap_or_else(|| {
            let created = create();
            lock().entry(hash, |(_, entry)| matches(entry), |(hash, _)| *hash).or_insert((hash, created)).get().1
        });
        if let Some(recent) = self.recent {
            recent.with(|recent| recent.0[slot].set(Some(entry)));
        }
        entry
    }
}
