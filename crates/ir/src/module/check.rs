//! The errors of each item and section, and of the module as their sum.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::inputs::{Outline, Section, SectionKind, Tables, section_index};
use super::positions::name_range;
use super::settings::dialect;
use super::types::type_table;
use crate::parse::{ParsedItem, Parser, TextError};
use crate::{Code, Db, Definition, Diagnostic, Item, Key, Lexer, Module, Place, codes, find_item, limits, verify};

/// It reads no other item, so that adding or removing one parses nothing else.
#[salsa::tracked(no_eq)]
pub(crate) fn parse_item(db: &dyn Db, item: Item) -> ParsedItem {
    Parser::new(db, item.text(db), dialect(db)).item()
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CheckedItem {
    pub(crate) definition: Option<Arc<Definition>>,
    errors: Vec<TextError>,
    diagnostics: Vec<Diagnostic>,
}

#[salsa::tracked]
pub(crate) fn check_item(db: &dyn Db, item: Item) -> CheckedItem {
    let parsed = parse_item(db, item);
    let undefined = undefined_references(db, item.text(db), &parsed.references);
    let diagnostics = parsed.definition.as_ref().map(|definition| verify::in_module(db, definition, parsed.is_whole));
    let diagnostics = diagnostics.unwrap_or_default();
    let is_sound = parsed.is_whole && undefined.is_empty() && diagnostics.is_empty();
    let errors = parsed.errors.iter().cloned().chain(undefined).collect();
    CheckedItem { definition: parsed.definition.clone().filter(|_| is_sound), errors, diagnostics }
}

/// The syntax errors of a section, and what it refers to.
#[salsa::tracked(no_eq)]
fn parse_section(db: &dyn Db, section: Section) -> (Vec<TextError>, Vec<Key>) {
    let contents = section.contents(db);
    if matches!(contents.entities.first(), Some(entity) if matches!(entity.key, Key::Type(_))) {
        return (type_table(db).errors.clone(), Vec::new());
    }
    Parser::new(db, &contents.text, dialect(db)).section(&contents.entities)
}

#[salsa::tracked(returns(deref))]
fn section_errors(db: &dyn Db, section: Section) -> Vec<TextError> {
    let (contents, (errors, references)) = (section.contents(db), parse_section(db, section));
    let mut errors = errors.clone();
    errors.extend(undefined_references(db, &contents.text, references));
    let index = section_index(db, section);
    for entity in &contents.entities {
        if matches!(entity.key, Key::Type(_) | Key::Node(_) | Key::Comdat(_)) && index[&entity.key] != *entity {
            let message = format!("`{}` is already defined", entity.key);
            errors.push(TextError {
                code: &codes::REDEFINED,
                range: name_range(&contents.text, entity.range()),
                message,
            });
        }
    }
    errors
}

/// Reports the first use of each reference that the module lacks. Only then is the text lexed for positions.
fn undefined_references(db: &dyn Db, text: &str, references: &[Key]) -> Vec<TextError> {
    if references.is_empty() {
        return Vec::new();
    }
    let defined = Tables::get(db).defined(db);
    let exists = |key: &Key| match key {
        Key::Node(number) => defined.nodes.contains(number),
        Key::Comdat(name) => defined.comdats.contains(name),
        Key::Item(name) => find_item(db, *name).is_some(),
        _ => true,
    };
    let mut missing: FxHashSet<Key> = references.iter().copied().filter(|key| !exists(key)).collect();
    let error = |key, range| TextError { code: &codes::UNDEFINED, range, message: format!("`{key}` is not defined") };
    let mut errors = Vec::new();
    let mut tokens = Lexer::new(text, 0);
    while !missing.is_empty()
        && let Some(token) = tokens.next()
    {
        errors
            .extend(Key::of_token(token, text).filter(|key| missing.remove(key)).map(|key| error(key, token.range())));
    }
    // A bare `comdat` names the one of its own symbol.
    errors.extend(missing.into_iter().map(|key| error(key, name_range(text, 0..text.len()))));
    errors
}

/// The parts of the module that are not items. See [`check_section`].
pub fn sections(db: &dyn Db) -> Vec<Section> {
    Tables::get(db).sections(db).values().copied().collect()
}

/// Does the work of [`source_diagnostics`] for one section, as [`definition`](crate::definition) does for one item.
/// Call both from many threads first, and the sum is then cheap.
pub fn check_section(db: &dyn Db, section: Section) {
    section_errors(db, section);
}

/// The syntax and verification errors of the whole module.
pub fn source_diagnostics(db: &dyn Db) -> Vec<Diagnostic> {
    let outline = Tables::get(db).outline(db);
    if outline.is_too_long {
        let message = format!("the text is longer than {} bytes", limits::TEXT_BYTES);
        return vec![Diagnostic::new(&Code::LIMIT, Place::Module, message).with_help("split the module")];
    }
    let mut all = section_diagnostics(db, outline);
    let items = Module::get(db).items(db);
    all.extend(items.iter().flat_map(|&item| item_diagnostics(db, item)));
    for duplicate in &outline.duplicates {
        let Key::Item(name) = duplicate.key else { continue };
        let place = Place::Text(name_range(&outline.text, duplicate.range()));
        let error = Diagnostic::new(&codes::REDEFINED, place, format!("`{}` is already defined", duplicate.key));
        all.push(error.with_related(Place::Definition(name), "the first definition is here"));
    }
    all.extend(verify::alias_cycles(db));
    if items.is_empty() && all.is_empty() {
        all.push(Diagnostic::new(&codes::EMPTY_MODULE, Place::Module, "the module has no function and no variable"));
    }
    all
}

/// The part of [`source_diagnostics`] that is about the text of one item.
pub fn item_diagnostics(db: &dyn Db, item: Item) -> impl Iterator<Item = Diagnostic> {
    let checked = check_item(db, item);
    let start = move || crate::entity_range(db, Key::Item(item.name(db))).map_or(0, |range| range.start);
    let errors = checked.errors.iter().map(move |error| placed(error, start() + error.range.start, usize::MAX));
    errors.chain(checked.diagnostics.iter().cloned())
}

fn section_diagnostics(db: &dyn Db, outline: &Outline) -> Vec<Diagnostic> {
    let sections = Tables::get(db).sections(db);
    let mut faulty: FxHashMap<SectionKind, Vec<Range<usize>>> = FxHashMap::default();
    let has_errors = |&(_, &section): &(_, &Section)| !section_errors(db, section).is_empty();
    faulty.extend(sections.iter().filter(has_errors).map(|(&kind, _)| (kind, Vec::new())));
    if faulty.is_empty() {
        return Vec::new();
    }
    for entity in &outline.entities {
        if let Some(ranges) = SectionKind::of(entity.key).and_then(|kind| faulty.get_mut(&kind)) {
            ranges.push(entity.range());
        }
    }
    let mut errors = Vec::new();
    for (kind, ranges) in faulty {
        let copies = &sections[&kind].contents(db).entities;
        for error in section_errors(db, sections[&kind]) {
            let index = copies.partition_point(|copy| copy.start as usize <= error.range.start).saturating_sub(1);
            let start = ranges[index].start + error.range.start - copies[index].start as usize;
            errors.push((start, placed(error, start, ranges[index].end)));
        }
    }
    errors.sort_by_key(|(start, _)| *start);
    errors.into_iter().map(|(_, diagnostic)| diagnostic).collect()
}

fn placed(error: &TextError, start: usize, limit: usize) -> Diagnostic {
    Diagnostic::new(error.code, Place::Text(start..limit.min(start + error.range.len())), error.message.clone())
}
