//! A hint for each cast between pointer types that remains in the output.

use std::ops::Range;

use pointee_bitcasts::{RemainingCast, Root, remaining_casts};
use pointee_ir::{Db, Item, Key, Symbol};

use crate::snapshot::within;
use crate::{Diagnostic, Note, Severity, Snapshot};

impl Snapshot {
    /// In the order of the functions.
    pub(crate) fn cast_hints(&self) -> impl Iterator<Item = Diagnostic> {
        let names = self.compiler.functions_with_casts().into_iter();
        let items = names.filter_map(|name| pointee_ir::find_item(self.db(), Symbol::new(&name)));
        items.flat_map(move |item| casts(self.db(), item).iter().filter_map(move |cast| self.cast_hint(item, cast)))
    }

    fn cast_hint(&self, item: Item, cast: &Cast) -> Option<Diagnostic> {
        let entity = self.entity_of(Key::Item(item.name(self.db())))?;
        let root = match cast.root {
            Root::Global(name) => self.entity_of(Key::Item(name)).and_then(|it| Some(self.name_token(it)?.range())),
            Root::Value(_) => cast.root_range.as_ref().map(|range| within(entity, range)),
        };
        Some(Diagnostic {
            code: "cast",
            severity: Severity::Hint,
            range: Some(within(entity, &cast.range)),
            message: cast.message.clone(),
            help: None,
            related: Vec::from_iter(root.map(|range| Note { range, message: "the pointer comes from here".into() })),
            source: None,
        })
    }
}

/// A cast, with ranges that count from the start of its function.
#[derive(Debug, PartialEq, Eq)]
struct Cast {
    range: Range<usize>,
    message: String,
    root: Root,
    root_range: Option<Range<usize>>,
}

/// A query, so that an edit finds the positions in one function again and not in all.
#[salsa::tracked(returns(deref))]
fn casts(db: &dyn Db, item: Item) -> Vec<Cast> {
    let describe = |&RemainingCast { root, from, to, user }| {
        let map = pointee_ir::source_map(db, item);
        let root_range = if let Root::Value(value) = root { map.range(value) } else { None };
        Some(Cast { range: map.range(user)?, message: format!("`{from}` is cast to `{to}`"), root, root_range })
    };
    remaining_casts(db, item).iter().filter_map(describe).collect()
}
