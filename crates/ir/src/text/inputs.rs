//! The inputs of a text besides its items.

use rustc_hash::{FxHashMap, FxHashSet};
use salsa::Durability;

use super::outline::Outline;
use crate::{Db, Entity, Key, Symbol};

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
    /// The entities of any kind that were typed in. It is the one section that is not durable.
    Typed,
}

impl SectionKind {
    /// Where an entity is until it is typed in.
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

/// Small entities that share an input, and can be checked apart from all others. Those with one key are in one section.
#[salsa::input(debug)]
pub(crate) struct Section {
    pub(crate) contents: Contents,
}

/// Entities copied out of the module, a line each, in its order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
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

    /// Each entity, with the number of those before it that have its key.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (Entity, usize)> {
        let mut counts = FxHashMap::<Key, usize>::default();
        self.entities.iter().map(move |&entity| {
            let count = counts.entry(entity.key).or_default();
            (entity, std::mem::replace(count, *count + 1))
        })
    }
}

#[salsa::input(singleton)]
pub(crate) struct Tables {
    pub(crate) sections: FxHashMap<SectionKind, Section>,
    /// The numbered nodes and comdats in the durable sections.
    pub(crate) defined: Defined,
    /// The named metadata and types in the typed section. Passes ask for many that the module lacks, and stay durable so.
    pub(crate) typed_keys: FxHashSet<Key>,
    /// It changes with every edit, so no query of an item or section may read it.
    pub(crate) outline: Outline,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Defined {
    pub(crate) nodes: FxHashSet<u32>,
    pub(crate) comdats: FxHashSet<Symbol>,
}

pub(crate) fn initialize(db: &mut dyn Db) {
    let sections = FxHashMap::from_iter([(SectionKind::Typed, Section::new(db, Contents::default()))]);
    let (defined, typed_keys, outline) = Default::default();
    let _ = Tables::builder(sections, defined, typed_keys, outline)
        .durability(Durability::HIGH)
        .outline_durability(Durability::LOW)
        .new(db);
}

fn section(db: &dyn Db, kind: SectionKind) -> Option<Section> {
    Tables::get(db).sections(db).get(&kind).copied()
}

pub(crate) fn contents(db: &dyn Db, kind: SectionKind) -> &Contents {
    static EMPTY: Contents = Contents { text: String::new(), entities: Vec::new() };
    section(db, kind).map_or(&EMPTY, |section| section.contents(db))
}

/// The section that defines a key, and its first entity there. The typed section is read only if no other has it.
pub(crate) fn section_with(db: &dyn Db, key: Key) -> Option<(Section, Entity)> {
    let find = |kind| section(db, kind).and_then(|it| Some((it, *section_index(db, it).get(&key)?)));
    let may_be_typed = || !matches!(key, Key::NamedMetadata(_)) || Tables::get(db).typed_keys(db).contains(&key);
    find(SectionKind::of(key)?).or_else(|| may_be_typed().then(|| find(SectionKind::Typed))?)
}

/// The first entity of a section with each key.
#[salsa::tracked]
pub(crate) fn section_index(db: &dyn Db, section: Section) -> FxHashMap<Key, Entity> {
    section.contents(db).entities.iter().rev().map(|&entity| (entity.key, entity)).collect()
}
