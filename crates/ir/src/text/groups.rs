//! Attribute groups.

use rustc_hash::FxHashMap;

use super::inputs::{Section, section_with};
use crate::module::item::Lookup;
use crate::module::settings::dialect;
use crate::parse::{Attributes, Parser};
use crate::{Db, Key};

/// LLVM merges groups that have one number.
#[salsa::tracked]
fn groups(db: &dyn Db, section: Section) -> FxHashMap<Key, Attributes> {
    let mut groups = FxHashMap::<Key, Attributes>::default();
    let contents = section.contents(db);
    let entities: Vec<_> = contents.entities.iter().filter(|it| matches!(it.key, Key::Group(_))).copied().collect();
    Parser::new(db, &contents.text, dialect(db))
        .each(&entities, |parser, key| parser.group_definition(groups.entry(key).or_default()));
    groups
}

#[salsa::tracked(returns(as_ref))]
pub(crate) fn group<'db>(db: &'db dyn Db, lookup: Lookup<'db>) -> Option<Attributes> {
    let key = lookup.key(db);
    groups(db, section_with(db, key)?.0).get(&key).cloned()
}
