//! From places and keys to the text. No query of an item may call what gives positions in the whole text.

use std::ops::Range;
use std::sync::Arc;

use super::edit::is_reader;
use super::inputs::Tables;
use crate::module::settings::dialect;
use crate::parse::Parser;
use crate::print::listing::printed;
use crate::{Db, Entity, Item, Key, Lexer, Place, SourceMap, TokenKind, find_item};

/// The text that was set last.
pub fn text(db: &dyn Db) -> &str {
    &Tables::get(db).outline(db).text
}

/// The same, for a caller that outlives the database. It is a copy only after an edit in place.
pub fn shared_text(db: &dyn Db) -> Arc<String> {
    Tables::get(db).outline(db).text.to_shared()
}

/// The top-level entities, in the order of the text.
pub fn entities(db: &dyn Db) -> &[Entity] {
    &Tables::get(db).outline(db).entities
}

/// The bytes of the whole text that define `key`.
pub fn entity_range(db: &dyn Db, key: Key) -> Option<Range<usize>> {
    Tables::get(db).outline(db).find(key)
}

/// The positions within an item, also one with errors. If it was no text, they are in the [listing](crate::listing).
pub fn source_map(db: &dyn Db, item: Item) -> &SourceMap {
    let is_listed = item.source(db).is_some() && item.text(db).is_none();
    is_listed.then(|| printed(db).source_map(item.name(db))).flatten().unwrap_or_else(|| parsed_map(db, item))
}

/// A build without diagnostics needs no positions, so the item is parsed again for them.
#[salsa::tracked(no_eq)]
fn parsed_map(db: &dyn Db, item: Item) -> SourceMap {
    item.text(db).map(|text| Parser::new(db, text, dialect(db)).source_map()).unwrap_or_default()
}

/// The bytes of the [listing](crate::listing) that a place covers.
pub fn locate(db: &dyn Db, place: &Place) -> Range<usize> {
    if !is_reader(db) {
        return printed(db).locate(place);
    }
    let (name, value) = match *place {
        Place::Module => return 0..0,
        Place::DataLayout => return last_setting(db, "datalayout"),
        Place::Assembly => return last_setting(db, "asm"),
        Place::NamedMetadata(name) => return entity_range(db, Key::NamedMetadata(name)).unwrap_or(0..0),
        Place::Text(ref range) => return range.clone(),
        Place::InText(name, ref range) => {
            return entity_range(db, Key::Item(name)).map_or(0..0, |it| it.start + range.start..it.start + range.end);
        }
        Place::Definition(name) => (name, None),
        Place::Value(name, value) => (name, Some(value)),
    };
    let (Some(item), Some(whole)) = (find_item(db, name), entity_range(db, Key::Item(name))) else { return 0..0 };
    match value.and_then(|value| source_map(db, item).range(value)) {
        Some(range) => whole.start + range.start..whole.start + range.end,
        None => name_range(text(db), whole),
    }
}

/// The last setting whose second word is `keyword`.
fn last_setting(db: &dyn Db, keyword: &str) -> Range<usize> {
    let mut settings = entities(db).iter().filter(|entity| entity.key == Key::Target).map(|entity| entity.range());
    let text = text(db);
    settings
        .rfind(|range| Lexer::new(text, range.start).nth(1).is_some_and(|it| text[it.range()] == *keyword))
        .unwrap_or(0..0)
}

/// The name that the entity in `range` defines.
pub(crate) fn name_range(text: &str, range: Range<usize>) -> Range<usize> {
    let mut tokens = Lexer::new(&text[..range.end], range.start);
    let first = tokens.next_token();
    let function_name = (first.kind == TokenKind::Word).then(|| tokens.find(|token| token.kind == TokenKind::Global));
    function_name.flatten().unwrap_or(first).range()
}
