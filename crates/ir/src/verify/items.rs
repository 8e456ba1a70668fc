//! Verifies each item that was read. The module's errors are the sum.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::headers;
use super::symbols::in_module;
use crate::module::read::{keeps_definitions, read_again, read_item};
use crate::{
    Bucket, Chore, Db, Definition, DefinitionKind, Diagnostic, Header, Item, Loan, Module, Place, Product, Symbol,
    buckets, codes, header, items,
};

/// A query of its own, so that a change in what the module defines verifies nothing again.
#[salsa::tracked(returns(deref))]
fn undefined(db: &dyn Db, item: Item) -> Vec<Diagnostic> {
    let references = &read_item(db, item).references;
    item.source(db).map_or(Vec::new(), |source| source.undefined(db, item.name(db), references))
}

#[derive(Debug, PartialEq)]
struct CheckedItem {
    sound: Option<(Arc<Header>, Product)>,
    diagnostics: Vec<Diagnostic>,
}

#[salsa::tracked]
fn check_item(db: &dyn Db, item: Item) -> CheckedItem {
    let reading = read_item(db, item);
    let undefined = if reading.references.is_empty() { &[] } else { undefined(db, item) };
    let definition = reading.take(db, item);
    let broken = definition.as_ref().map(|definition| in_module(db, definition, reading.is_whole)).unwrap_or_default();
    let sound = definition.filter(|_| reading.is_whole && undefined.is_empty() && broken.is_empty());
    CheckedItem {
        sound: sound.map(|it| (it.header.clone(), Product::new(it, keeps_definitions(db)))),
        diagnostics: [&reading.diagnostics, undefined, &broken].concat(),
    }
}

/// The verified definition of an item as it was read; `None` if it has an error, or if a pass added it.
pub fn definition(db: &dyn Db, item: Item) -> Option<&Arc<Definition>> {
    Some(check_item(db, item).sound.as_ref()?.1.keep(|| read_again(db, item)))
}

/// Likewise, for a reader that has no need of it afterwards.
pub fn lend_definition(db: &dyn Db, item: Item, loan: Loan) -> Option<Arc<Definition>> {
    Some(check_item(db, item).sound.as_ref()?.1.lend(loan, || read_again(db, item)))
}

/// The header of that definition.
pub fn verified_header(db: &dyn Db, item: Item) -> Option<&Arc<Header>> {
    Some(&check_item(db, item).sound.as_ref()?.0)
}

/// The header that passes may see of an item whose definition has an error; `None` if the error is in the header.
pub fn sound_header(db: &dyn Db, name: Symbol) -> Option<&Arc<Header>> {
    header(db, name).filter(|header| headers::check(header).is_ok())
}

/// What the reader and the verifier report about one item.
pub fn item_diagnostics(db: &dyn Db, item: Item) -> &[Diagnostic] {
    &check_item(db, item).diagnostics
}

/// What they report about no single item.
pub fn module_diagnostics(db: &dyn Db) -> Vec<Diagnostic> {
    let mut all = Module::get(db).reader(db).diagnostics(db);
    all.extend(alias_cycles(db));
    if all.is_empty() && Module::get(db).supplied(db).next().is_none() {
        all.push(Diagnostic::new(&codes::EMPTY_MODULE, Place::Module, "the module has no function and no variable"));
    }
    all
}

/// Work that [`module_diagnostics`] would do, for threads to share.
pub fn chores(db: &dyn Db) -> Vec<Chore> {
    Module::get(db).reader(db).chores(db)
}

/// All that the reader and the verifier report.
pub fn source_diagnostics(db: &dyn Db) -> Vec<Diagnostic> {
    let of_items = items(db).iter().flat_map(|&item| item_diagnostics(db, item)).cloned();
    module_diagnostics(db).into_iter().chain(of_items).collect()
}

/// The aliases of a bucket, each with the symbol that it points to.
#[salsa::tracked(returns(deref))]
fn aliases(db: &dyn Db, bucket: Bucket) -> Vec<(Item, Symbol)> {
    let target = |&item: &Item| {
        verified_header(db, item).filter(|header| header.kind == DefinitionKind::Alias)?;
        let body = &definition(db, item)?.body;
        Some((item, body.symbols().next()?))
    };
    bucket.items(db).iter().filter_map(target).collect()
}

/// Reports one alias of each cycle of aliases.
fn alias_cycles(db: &dyn Db) -> Vec<Diagnostic> {
    let mut aliases: Vec<_> = buckets(db).iter().flat_map(|&bucket| aliases(db, bucket)).collect();
    aliases.sort_by_cached_key(|(item, _)| item.order(db));
    let mut unvisited: FxHashMap<_, _> = aliases.iter().map(|(item, target)| (item.name(db), *target)).collect();
    let mut diagnostics = Vec::new();
    for (alias, _) in aliases {
        let (mut path, mut name) = (Vec::new(), alias.name(db));
        while let Some(next) = unvisited.remove(&name) {
            path.push(std::mem::replace(&mut name, next));
        }
        if path.contains(&name) {
            diagnostics.push(Diagnostic::new(
                &codes::INVALID,
                Place::Definition(name),
                "the alias leads back to itself",
            ));
        }
    }
    diagnostics
}
