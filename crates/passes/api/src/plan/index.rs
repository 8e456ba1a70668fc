//! What is known of the whole module for each module pass.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use pointee_ir::{Item, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

use super::groups::{Groups, ItemLinks};
use crate::Share;

/// If more items than this have new links, the edit was no keystroke.
const MAX_TYPED_ITEMS: usize = 16;

/// The links of the items in a share that have fragments.
pub(crate) type ShareLinks = Arc<FxHashMap<Item, Arc<ItemLinks>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Added {
    pub(crate) item: Item,
    pub(crate) adder: Item,
}

#[derive(Default)]
pub(crate) struct PassIndex {
    pub(crate) is_needed: bool,
    pub(crate) groups: Groups,
    pub(crate) added: BTreeMap<Symbol, Added>,
    /// What the groups were made from.
    shares: FxHashMap<Share, ShareLinks>,
}

/// How far the index is current: for the passes before a position, and this much of the pass there.
pub(crate) type Progress = (usize, Phase);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    #[default]
    Nothing,
    Groups,
}

#[derive(Default)]
pub(crate) struct Index {
    /// One for each position.
    pub(crate) passes: Vec<PassIndex>,
    pub(crate) progress: Progress,
    /// The items whose seats have changed with typing. Theirs are read anew after each edit, and so need no signal.
    pub(crate) restless: FxHashSet<Item>,
    /// Whether the present text came by an edit in an editor.
    pub(crate) is_typed: bool,
}

impl Index {
    pub(crate) fn is_complete(&self) -> bool {
        self.progress.0 == self.passes.len()
    }

    /// Takes the links of every share, and says whether queries can see the result without the signal.
    pub(crate) fn set_links(&mut self, position: usize, shares: FxHashMap<Share, ShareLinks>) -> bool {
        let pass = &mut self.passes[position];
        let earlier = std::mem::replace(&mut pass.shares, shares);
        let mut changes = FxHashMap::default();
        for (old, new) in differing(&earlier, &pass.shares) {
            changes
                .extend(old.keys().filter(|item| new.is_none_or(|new| !new.contains_key(item))).map(|&it| (it, None)));
        }
        for (new, old) in differing(&pass.shares, &earlier) {
            let changed = new.iter().filter(|&(item, links)| old.and_then(|old| old.get(item)) != Some(links));
            changes.extend(changed.map(|(&item, links)| (item, Some(links.clone()))));
        }
        let is_typed = self.is_typed && changes.len() <= MAX_TYPED_ITEMS;
        let moved = pass.groups.update(changes);
        let is_quiet = moved.iter().all(|item| self.restless.contains(item));
        self.restless.extend(moved.into_iter().filter(|_| is_typed));
        is_quiet
    }
}

/// Each of `these` that is not the very same in `others`, with what is there.
fn differing<'a>(
    these: &'a FxHashMap<Share, ShareLinks>,
    others: &'a FxHashMap<Share, ShareLinks>,
) -> impl Iterator<Item = (&'a ShareLinks, Option<&'a ShareLinks>)> {
    let pairs = these.iter().map(|(share, links)| (links, others.get(share)));
    pairs.filter(|(links, other)| other.is_none_or(|other| !Arc::ptr_eq(links, other)))
}

/// No query runs while the lock is held, so a cancellation never leaves the index half changed.
pub struct SharedIndex {
    index: RwLock<Index>,
    /// The values that passes have been given so far.
    work: AtomicUsize,
}

impl SharedIndex {
    pub(crate) fn new(positions: usize) -> Self {
        let index = Index { passes: (0..positions).map(|_| PassIndex::default()).collect(), ..Index::default() };
        Self { index: RwLock::new(index), work: AtomicUsize::new(0) }
    }

    pub(crate) fn read(&self) -> RwLockReadGuard<'_, Index> {
        self.index.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn write(&self) -> RwLockWriteGuard<'_, Index> {
        self.index.write().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn count_work(&self, values: usize) {
        self.work.fetch_add(values, Ordering::Relaxed);
    }

    pub(crate) fn work(&self) -> usize {
        self.work.load(Ordering::Relaxed)
    }
}
