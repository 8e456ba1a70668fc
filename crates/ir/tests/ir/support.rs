//! A database that logs what it runs.

use std::sync::{Arc, Mutex};

use pointee_ir::{Db, Definition, Item, Symbol, definition, find_item, items, locate, source_diagnostics};

/// A module with most of the syntax, laid out as the printer lays it out.
pub const TOUR: &str = include_str!("tour.ll");

#[salsa::db]
#[derive(Clone)]
pub struct Database {
    storage: salsa::Storage<Self>,
    executed: Arc<Mutex<Vec<String>>>,
}

#[salsa::db]
impl salsa::Database for Database {}

#[salsa::db]
impl Db for Database {}

impl Database {
    pub fn new(text: &str) -> Self {
        let executed = Arc::<Mutex<Vec<String>>>::default();
        let log = executed.clone();
        let hook = move |event: salsa::Event| {
            if let salsa::EventKind::WillExecute { database_key } = event.kind {
                log.lock().unwrap().push(format!("{database_key:?}"));
            }
        };
        let mut db = Self { storage: salsa::Storage::new(Some(Box::new(hook))), executed };
        pointee_ir::initialize(&mut db, pointee_ir::Editing::Batch);
        db.set(text);
        db
    }

    pub fn set(&mut self, text: &str) {
        self.executed.lock().unwrap().clear();
        pointee_ir::set_text(self, text.into());
    }

    /// How often a query has run since the last edit.
    pub fn runs(&self, query: &str) -> usize {
        self.executed.lock().unwrap().iter().filter(|key| key.starts_with(query)).count()
    }

    pub fn item(&self, name: &str) -> Item {
        find_item(self, Symbol::new(name)).unwrap()
    }

    pub fn definition(&self, name: &str) -> Option<Definition> {
        definition(self, self.item(name)).map(|definition| (**definition).clone())
    }

    /// Each diagnostic as `line:column code`, in the order of the text.
    pub fn errors(&self) -> Vec<String> {
        let mut found: Vec<_> =
            source_diagnostics(self).iter().map(|error| (locate(self, &error.place).start, error.code.name)).collect();
        found.sort_unstable();
        let describe = |(offset, code)| {
            let before: &str = &pointee_ir::text(self)[..offset];
            format!(
                "{}:{} {code}",
                before.matches('\n').count() + 1,
                offset + 1 - before.rfind('\n').map_or(0, |at| at + 1)
            )
        };
        found.into_iter().map(describe).collect()
    }

    pub fn print(&self) -> String {
        let definitions = items(self).iter().filter_map(|&item| definition(self, item));
        pointee_ir::print_module(self, pointee_ir::data_layout(self), definitions.map(|definition| &**definition))
    }
}

/// A seeded xorshift generator.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0 as usize % bound
    }
}
