//! The triple, the data layout and the attribute groups.

use rustc_hash::FxHashMap;

use super::inputs::{Lookup, SectionKind, contents};
use crate::parse::{Attributes, Parser};
use crate::{Db, Key, PointerWidth, Space, Symbol};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) triple: Option<Symbol>,
    pub(crate) data_layout: Option<Symbol>,
    pub(crate) has_assembly: bool,
}

/// What the settings change about how text is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub(crate) is_spir: bool,
    pub(crate) program_space: Space,
    pub(crate) global_space: Space,
    pub(crate) alloca_space: Space,
}

#[salsa::tracked(returns(copy))]
pub(crate) fn settings(db: &dyn Db) -> Settings {
    let mut settings = Settings::default();
    let contents = contents(db, SectionKind::Target);
    Parser::new(db, &contents.text, Dialect::default())
        .each(&contents.entities, |parser, _| parser.target(&mut settings));
    settings
}

fn layout_parts(db: &dyn Db) -> impl DoubleEndedIterator<Item = &'static str> {
    settings(db).data_layout.map_or("", Symbol::as_str).split('-')
}

#[salsa::tracked(returns(copy))]
pub(crate) fn dialect(db: &dyn Db) -> Dialect {
    let space = |letter| layout_parts(db).rev().find_map(|part| part.strip_prefix(letter)?.parse().ok().map(Space));
    Dialect {
        is_spir: settings(db).triple.is_none_or(|triple| triple.as_str().starts_with("spir")),
        program_space: space('P').unwrap_or_default(),
        global_space: space('G').unwrap_or_default(),
        alloca_space: space('A').unwrap_or_default(),
    }
}

/// The width that a SPIR triple names, or else that of the data layout.
#[salsa::tracked(returns(copy))]
pub fn pointer_width(db: &dyn Db) -> PointerWidth {
    let architecture = settings(db).triple.and_then(|triple| triple.as_str().split('-').next()).unwrap_or("");
    let is_narrow = match architecture {
        _ if architecture.starts_with("spir64") || architecture.starts_with("spirv64") => false,
        _ if architecture == "spir" || architecture.starts_with("spirv32") => true,
        _ => layout_parts(db).any(|part| part.starts_with("p:32:") || part.starts_with("p0:32:")),
    };
    if is_narrow { PointerWidth::Bits32 } else { PointerWidth::Bits64 }
}

/// LLVM merges groups that have one number.
#[salsa::tracked]
fn groups(db: &dyn Db) -> FxHashMap<Key, Attributes> {
    let mut groups = FxHashMap::<Key, Attributes>::default();
    let contents = contents(db, SectionKind::Groups);
    Parser::new(db, &contents.text, dialect(db))
        .each(&contents.entities, |parser, key| parser.group_definition(groups.entry(key).or_default()));
    groups
}

#[salsa::tracked(returns(as_ref))]
pub(crate) fn group<'db>(db: &'db dyn Db, lookup: Lookup<'db>) -> Option<Attributes> {
    groups(db).get(&lookup.key(db)).cloned()
}
