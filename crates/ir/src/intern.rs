//! The table behind symbols and types. Entries live as long as the process, which makes their handles `Copy` and lets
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
    recent: &'static LocalKey<Recent<T>>,
}

impl<T> Interner<T> {
    pub(crate) const fn new(recent: &'static LocalKey<Recent<T>>) -> Self {
        Self { all: Mutex::new(HashTable::new()), recent }
    }

    /// `create` runs outside the lock, so it may intern other entries.
    pub(crate) fn intern(&self, hash: u64, matches: impl Fn(&T) -> bool, create: impl FnOnce() -> T) -> &'static T {
        let slot = hash as usize % RECENT_ENTRIES;
        if let Some(entry) = self.recent.with(|recent| recent.0[slot].get()).filter(|entry| matches(entry)) {
            return entry;
        }
        let lock = || self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let known = lock().find(hash, |(_, entry)| matches(entry)).map(|(_, entry)| *entry);
        let entry = known.unwrap_or_else(|| {
            let created = create();
            let mut all = lock();
            let entry = all.entry(hash, |(_, entry)| matches(entry), |(hash, _)| *hash);
            entry.or_insert_with(|| (hash, Box::leak(Box::new(created)))).get().1
        });
        self.recent.with(|recent| recent.0[slot].set(Some(entry)));
        entry
    }
}
