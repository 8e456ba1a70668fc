//! The inputs besides items, and the look-ups that keep a query from depending on a whole table.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::text::Text;
use crate::{Db, Entity, Item, Key, Symbol};

/// A module with debug information has too many nodes for an input each, and too many to check again after each edit.
const NODES_PER_SECTION: u32 = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum SectionKind {
    Target,
    Types,
    Groups,
    NamedMetadata,
    Other,
    Nodes(u32),
}

impl SectionKind {
    pub(crate) fn of(key: Key) -> Option<Self> {
        match key {
            Key::Item(_) => None,
            Key::Target => Some(Self::Target),
            Key::Type(_) => Some(Self::Types),
            Key::Group(_) => Some(Self::Groups),
            Key::NamedMetadata(_) => Some(Self::NamedMetadata),
            Key::Comdat(_) | Key::Other => Some(Self::Other),
            Key::Node(number) => Some(Self::Nodes(number / NODES_PER_SECTION)),
        }
    }
}

/// Small entities of one kind, which share an input and can be checked apart from all others.
#[salsa::input(debug)]
pub struct Section {
    pub(crate) contents: Contents,
}

/// Entities copied out of the module, a line each, in its order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub(crate) text: String,
    pub(crate) entities: Vec<Entity>,
}

impl Contents {
    pub(crate) fn push(&mut self, key: Key, text: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(text);
        self.entities.push(Entity { key, start, end: self.text.len() as u32 });
        self.text.push('\n');
    }
}

#[salsa::input(singleton)]
pub(crate) struct Tables {
    pub(crate) items: FxHashMap<Symbol, Item>,
    pub(crate) sections: FxHashMap<SectionKind, Section>,
    /// The numbered nodes and comdats that exist.
    pub(crate) defined: Defined,
    /// It changes with every edit, so no query of an item or section may read it.
    pub(crate) outline: Outline,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Defined {
    pub(crate) nodes: FxHashSet<u32>,
    pub(crate) comdats: FxHashSet<Symbol>,
}

/// The whole text, and where its entities are.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) text: Text,
    pub(crate) is_too_long: bool,
    pub(crate) entities: Vec<Entity>,
    /// Items whose name an earlier one has. They have no input.
    pub(crate) duplicates: Vec<Entity>,
    /// Inputs that are out of use. Salsa never frees one.
    pub(crate) spare_items: Vec<Item>,
    pub(crate) spare_sections: Vec<Section>,
    pub(crate) by_key: OnceLock<FxHashMap<Key, Entity>>,
}

impl Outline {
    /// The first entity with this key.
    pub(crate) fn find(&self, key: Key) -> Option<Range<usize>> {
        let index = || self.entities.iter().rev().map(|&entity| (entity.key, entity)).collect();
        self.by_key.get_or_init(index).get(&key).map(|entity| entity.range())
    }
}

/// A key as the argument of a query.
#[salsa::interned(debug, revisions = usize::MAX)]
pub(crate) struct Lookup<'db> {
    #[returns(copy)]
    pub(crate) key: Key,
}

pub(crate) fn section(db: &dyn Db, kind: SectionKind) -> Option<Section> {
    Tables::get(db).sections(db).get(&kind).copied()
}

pub(crate) fn contents(db: &dyn Db, kind: SectionKind) -> &Contents {
    static EMPTY: Contents = Contents { text: String::new(), entities: Vec::new() };
    section(db, kind).map_or(&EMPTY, |section| section.contents(db))
}

/// The first entity of a section with each key.
#[salsa::tracked]
pub(crate) fn section_index(db: &dyn Db, section: Section) -> FxHashMap<Key, Entity> {
    section.contents(db).entities.iter().rev().map(|&entity| (entity.key, entity)).collect()
}
