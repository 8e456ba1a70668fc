//! Answering after an edit of one function without visiting the rest of the module.
//!
//! Other items see a function only through its header and its summary. So once the whole module has been checked, and
//! while edits stay in bodies, every diagnostic and cast is in a short list of items: those that had one, those that were
//! edited, and those whose pointers are connected to a summary that changed. Any other change ends that, until the next
//! check of the whole.

use std::sync::{Arc, Mutex, PoisonError};

use pointee_ir::{Changed, Db, DefinitionKind, Diagnostic, Header, Item, Module};
use rustc_hash::{FxHashMap, FxHashSet};

/// An edit of more functions than this is no keystroke, and is better spread over threads.
const MAX_EDITED: usize = 4;

/// The focus of a compiler, if one holds. Snapshots share it, since they are the ones that check the module.
#[derive(Clone, Default)]
pub(crate) struct SharedFocus(Arc<Mutex<Option<Focus>>>);

impl SharedFocus {
    pub(crate) fn get(&self) -> Option<Focus> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn replace(&self, focus: Option<Focus>) -> Option<Focus> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), focus)
    }

    /// Makes a change, and keeps the focus if that stays in bodies. No snapshot may be left.
    pub(crate) fn follow(&self, db: &mut dyn Db, change: impl FnOnce(&mut dyn Db) -> Changed) {
        let focus = match self.replace(None) {
            Some(focus) => focus.follow(db, change),
            None => {
                change(db);
                None
            }
        };
        if focus.is_none() {
            pointee_deduce::release_summaries(db);
        }
        self.replace(focus);
    }

    /// Every diagnostic of the module: from the focus or else from `check_module`, after which a new one may hold.
    pub(crate) fn diagnostics(&self, db: &dyn Db, check_module: impl FnOnce() -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        let focused = self.get().and_then(|mut focus| Some((focus.diagnostics(db)?, Some(focus))));
        let (diagnostics, focus) = focused.unwrap_or_else(|| {
            let all = check_module();
            let focus = Focus::of_module(db, all.len());
            (all, focus)
        });
        self.replace(focus);
        diagnostics
    }
}

#[derive(Clone)]
pub(crate) struct Focus {
    /// The items that had a diagnostic or a cast when they were last checked.
    eventful: Vec<Item>,
    /// The items that may have changed since.
    touched: Vec<Item>,
    headers: Arc<FxHashMap<Item, Arc<Header>>>,
}

impl Focus {
    /// The only items that can have a diagnostic or a cast.
    pub(crate) fn into_items(self) -> FxHashSet<Item> {
        self.eventful.into_iter().chain(self.touched).collect()
    }

    /// The focus of a module that has just been checked, if each diagnostic is an item's own.
    fn of_module(db: &dyn Db, diagnostic_count: usize) -> Option<Self> {
        let items = Module::get(db).items(db);
        let headers = items.iter().filter_map(|&item| Some((item, pointee_ir::header(db, item.name(db))?.clone())));
        let mut focus = Self { eventful: Vec::new(), touched: items.to_vec(), headers: Arc::new(headers.collect()) };
        (focus.check_items(db).len() == diagnostic_count && !pointee_builtins::reads_whole_module(db)).then_some(focus)
    }

    /// Every diagnostic of the module, unless the back end has one: where that is reported depends on all items.
    fn diagnostics(&mut self, db: &dyn Db) -> Option<Vec<Diagnostic>> {
        self.touched.sort_by_key(|item| item.name(db));
        self.touched.dedup();
        pointee_requirements::of_part(db, &self.touched).diagnostics.is_empty().then(|| self.check_items(db))
    }

    fn check_items(&mut self, db: &dyn Db) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        let mut seen = FxHashSet::default();
        self.eventful.append(&mut self.touched);
        self.eventful.retain(|&item| {
            if !seen.insert(item) {
                return false;
            }
            let before = all.len();
            all.extend(pointee_ir::item_diagnostics(db, item).chain(pointee_pass::diagnostics(db, item).cloned()));
            all.len() > before || !pointee_bitcasts::remaining_casts(db, item).is_empty()
        });
        all
    }

    /// Changes the text, and gives the focus that then holds.
    fn follow(mut self, db: &mut dyn Db, change: impl FnOnce(&mut dyn Db) -> Changed) -> Option<Self> {
        pointee_deduce::hold_summaries(db);
        let Changed::Items(items) = change(db) else { return None };
        if items.len() > MAX_EDITED || !items.iter().all(|&item| self.keeps_header(db, item)) {
            return None;
        }
        for item in items {
            self.touched.push(item);
            self.touched.extend(pointee_deduce::refresh_summary(db, item));
        }
        Some(self)
    }

    fn keeps_header(&self, db: &dyn Db, item: Item) -> bool {
        let header = pointee_ir::header(db, item.name(db));
        header.is_some_and(|header| header.kind == DefinitionKind::Function && self.headers.get(&item) == Some(header))
    }
}
