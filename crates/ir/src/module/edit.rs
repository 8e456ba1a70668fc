//! Brings the inputs in line with a new text. Only the region that differs from the old text is scanned again.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use salsa::{Durability, Setter};

use super::inputs::{Contents, Defined, Outline, Section, SectionKind, Tables};
use super::scan::{Scanner, last_stop_before};
use super::text::Text;
use crate::{Db, Entity, Item, Key, Module, Symbol, limits};

/// What a change of the text did to the inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Changed {
    /// The text of these items, and nothing else.
    Items(Vec<Item>),
    /// Also which items there are, or something outside them.
    More,
}

/// Replaces the module's text, and changes only the inputs whose own text changed.
pub fn set_text(db: &mut dyn Db, text: Cow<'_, str>) -> Changed {
    change(db, |old| {
        let prefix = text.floor_char_boundary(common_prefix(old.as_bytes(), text.as_bytes()));
        let end =
            text.ceil_char_boundary(text.len() - common_suffix(&old.as_bytes()[prefix..], &text.as_bytes()[prefix..]));
        let suffix = text.len() - end;
        match text {
            Cow::Borrowed(text) if !old.is_empty() => old.replace_range(prefix..old.len() - suffix, &text[prefix..end]),
            _ => *old = Text::Shared(0..text.len(), Arc::new(text.into_owned())),
        }
        (prefix, suffix)
    })
}

/// Like [`set_text`] with a part replaced, but neither copies nor compares the rest. The range must be in the text.
pub fn edit_text(db: &mut dyn Db, range: Range<usize>, replacement: &str) -> Changed {
    change(db, |text| {
        let kept = (range.start, text.len() - range.end);
        text.replace_range(range, replacement);
        kept
    })
}

/// `edit` gives the number of bytes that it left alone at the start and at the end.
fn change(db: &mut dyn Db, edit: impl FnOnce(&mut Text) -> (usize, usize)) -> Changed {
    let tables = Tables::get(db);
    let mut outline = tables.set_outline(db).to(Outline::default());
    let (old_length, was_too_long) = (outline.text.len(), outline.is_too_long);
    let mut kept = edit(&mut outline.text);
    outline.is_too_long = outline.text.len() > limits::TEXT_BYTES;
    if outline.is_too_long {
        (outline.text, kept) = (Text::default(), (0, 0));
    }
    let (removed, added) = rescan(&mut outline.entities, old_length, &outline.text, kept);
    outline.by_key.take();
    let old_keys = || removed.iter().map(|entity| entity.key);
    let new_keys = || outline.entities[added.clone()].iter().map(|entity| entity.key);
    let (mut names, mut kinds) = (FxHashSet::default(), FxHashMap::default());
    for key in old_keys().chain(new_keys()) {
        if let Key::Item(name) = key {
            names.insert(name);
        } else if let Some(kind) = SectionKind::of(key) {
            kinds.entry(kind).or_default();
        }
    }
    let is_listed = |key: &Key| matches!(key, Key::Node(_) | Key::Comdat(_));
    if !old_keys().filter(is_listed).eq(new_keys().filter(is_listed)) {
        update_defined(db, &outline.entities);
    }
    let keeps_keys = old_keys().eq(new_keys()) && !outline.is_too_long && !was_too_long;
    let items = update_items(db, &mut outline, &names);
    let changes_sections = update_sections(db, &mut outline, kinds);
    tables.set_outline(db).to(outline);
    if keeps_keys && !changes_sections { Changed::Items(items) } else { Changed::More }
}

/// Updates `entities`, and gives those that it took out and the indices of those that it put in.
fn rescan(
    entities: &mut Vec<Entity>,
    old_length: usize,
    new: &str,
    (prefix, suffix): (usize, usize),
) -> (Vec<Entity>, Range<usize>) {
    let shift = (new.len() as u32).wrapping_sub(old_length as u32);

    let earliest = last_stop_before(new, prefix);
    // An edit to the first tokens of an entity can join it to the one before.
    let first = entities.partition_point(|entity| entity.start as usize <= earliest).saturating_sub(2);
    let offset = if first == 0 { 0 } else { entities[first].start as usize };
    let mut kept = entities.len();
    let mut added = Vec::new();
    for entity in Scanner::new(new, offset) {
        // The first entity may be stray text, which would not start one elsewhere.
        if entity.start as usize >= new.len() - suffix
            && let Ok(at @ 1..) = entities.binary_search_by_key(&entity.start.wrapping_sub(shift), |old| old.start)
        {
            kept = at;
            break;
        }
        added.push(entity);
    }
    for entity in &mut entities[kept..] {
        (entity.start, entity.end) = (entity.start.wrapping_add(shift), entity.end.wrapping_add(shift));
    }
    let indices = first..first + added.len();
    (entities.splice(first..kept, added).collect(), indices)
}

/// Comparing slices is much faster than comparing their bytes one by one.
const CHUNK: usize = 1024;

fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let coarse = a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    coarse + a[coarse..].iter().zip(&b[coarse..]).take_while(|(a, b)| a == b).count()
}

fn common_suffix(a: &[u8], b: &[u8]) -> usize {
    let coarse = a.rchunks_exact(CHUNK).zip(b.rchunks_exact(CHUNK)).take_while(|(a, b)| a == b).count() * CHUNK;
    coarse + a.iter().rev().skip(coarse).zip(b.iter().rev().skip(coarse)).take_while(|(a, b)| a == b).count()
}

fn update_defined(db: &mut dyn Db, entities: &[Entity]) {
    let mut defined = Defined::default();
    for entity in entities {
        match entity.key {
            Key::Node(number) => defined.nodes.insert(number),
            Key::Comdat(name) => defined.comdats.insert(name),
            _ => continue,
        };
    }
    let tables = Tables::get(db);
    if *tables.defined(db) != defined {
        tables.set_defined(db).to(defined);
    }
}

/// Gives the items that were there before and have another text.
fn update_items(db: &mut dyn Db, outline: &mut Outline, touched: &FxHashSet<Symbol>) -> Vec<Item> {
    let mut changed = Vec::new();
    let (tables, module) = (Tables::get(db), Module::get(db));
    let mut unclaimed = tables.items(db).clone();
    let is_first_text = unclaimed.is_empty() && outline.spare_items.is_empty();
    let mut by_name = FxHashMap::with_capacity_and_hasher(unclaimed.len(), Default::default());
    let mut items = Vec::with_capacity(unclaimed.len());
    outline.duplicates.clear();
    for &entity in &outline.entities {
        let Key::Item(name) = entity.key else { continue };
        if by_name.contains_key(&name) {
            outline.duplicates.push(entity);
            continue;
        }
        let text = &outline.text[entity.range()];
        let known = unclaimed.remove(&name).or_else(|| {
            let spare = outline.spare_items.pop()?;
            spare.set_name(db).to(name);
            Some(spare)
        });
        // An item that shared a later text would keep it alive after the next edit.
        let item = known.unwrap_or_else(|| {
            Item::builder(name, outline.text.part(entity.range(), is_first_text))
                .name_durability(Durability::HIGH)
                .new(db)
        });
        if known.is_some() && touched.contains(&name) && item.text(db) != text {
            item.set_source(db).to(Text::Owned(text.into()));
            changed.push(item);
        }
        by_name.insert(name, item);
        items.push(item);
    }
    for item in unclaimed.into_values() {
        item.set_source(db).to(Text::default());
        outline.spare_items.push(item);
    }
    if *tables.items(db) != by_name {
        tables.set_items(db).to(by_name);
    }
    if module.items(db) != items {
        module.set_items(db).to(items);
    }
    changed
}

/// Says whether any changed.
fn update_sections(db: &mut dyn Db, outline: &mut Outline, mut touched: FxHashMap<SectionKind, Contents>) -> bool {
    if touched.is_empty() {
        return false;
    }
    for entity in &outline.entities {
        if let Some(contents) = SectionKind::of(entity.key).and_then(|kind| touched.get_mut(&kind)) {
            contents.push(entity.key, &outline.text[entity.range()]);
        }
    }
    let tables = Tables::get(db);
    let mut sections = tables.sections(db).clone();
    let mut is_changed = false;
    for (kind, mut contents) in touched {
        contents.text.shrink_to_fit();
        let unused = || {
            outline
                .spare_sections
                .pop()
                .unwrap_or_else(|| Section::builder(Contents::default()).durability(Durability::HIGH).new(db))
        };
        let section = *sections.entry(kind).or_insert_with(unused);
        if contents.entities.is_empty() {
            outline.spare_sections.extend(sections.remove(&kind));
        }
        if *section.contents(db) != contents {
            section.set_contents(db).to(contents);
            is_changed = true;
        }
    }
    if *tables.sections(db) != sections {
        tables.set_sections(db).to(sections);
    }
    is_changed
}
