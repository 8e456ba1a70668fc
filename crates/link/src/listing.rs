//! The text that places in a linked module are bytes of: the listings of the inputs, one after another.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use pointee_ir::{Db, Definition, Listing, Module, Place, SourceMap, Symbol, items, unverified};

use crate::linked::Linked;
use crate::source::own_name;

/// Where an input is in the listing of a module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListedInput {
    /// The name that it was given.
    pub name: String,
    /// Its bytes of the listing. They are its own text, unless that is printed.
    pub range: Range<usize>,
    /// Whether pointee printed the text, as for bitcode, so that no file has its lines.
    pub is_printed: bool,
}

impl ListedInput {
    /// The one of these that holds an offset of the listing.
    pub fn at(inputs: &[Self], offset: usize) -> Option<&Self> {
        inputs[..inputs.partition_point(|input| input.range.start <= offset)].last()
    }
}

#[derive(Default)]
struct Pieces {
    text: Arc<String>,
    inputs: Vec<ListedInput>,
    /// For each input; empty for a text.
    printed: Vec<Listing>,
}

#[salsa::tracked(no_eq)]
fn pieces(db: &dyn Db) -> Pieces {
    let Some(linked) = Linked::of(db) else { return Pieces::default() };
    let mut names = vec![Vec::new(); linked.units.len()];
    for &item in items(db) {
        linked.origin(item.name(db)).into_iter().for_each(|origin| names[origin.unit].push(item));
    }
    let (mut pieces, mut text) = (Pieces::default(), String::new());
    for (unit, items) in linked.units.iter().zip(names) {
        let own = unit.text.and_then(|_| unit.reader.listing(db));
        let mut printed = Listing::default();
        if own.is_none() {
            let read = items.iter().filter_map(|&item| unverified(db, item).map(Arc::as_ref));
            let shown: Vec<_> = read.map(|definition| (definition.name(), as_shown(db, definition))).collect();
            let shown: Vec<_> = shown.iter().map(|(name, definition)| (*name, &**definition)).collect();
            printed = Listing::of(unit.settings, unit.named_metadata.iter().map(|&(name, _)| name), &shown);
        }
        let (start, is_printed) = (text.len(), own.is_none());
        text += &own.unwrap_or_else(|| std::mem::take(&mut printed.text));
        pieces.inputs.push(ListedInput { name: unit.input.name.clone(), range: start..text.len(), is_printed });
        pieces.printed.push(printed);
        // The end of one input is then not the start of the next.
        text.push('\n');
    }
    Pieces { text: Arc::new(text), ..pieces }
}

fn as_shown<'a>(db: &dyn Db, definition: &'a Definition) -> Cow<'a, Definition> {
    let (mut shown, name) = (Cow::Borrowed(definition), own_name(db, definition.name()));
    if name != definition.name() {
        shown.to_mut().header_mut().name = name;
    }
    shown
}

pub(crate) fn text(db: &dyn Db) -> Arc<String> {
    pieces(db).text.clone()
}

/// Empty unless the module is a linked one.
pub fn listed_inputs(db: &dyn Db) -> &[ListedInput] {
    &pieces(db).inputs
}

pub(crate) fn source_map(db: &dyn Db, unit: usize, name: Symbol) -> &SourceMap {
    static NONE: LazyLock<SourceMap> = LazyLock::new(SourceMap::default);
    pieces(db).printed[unit].source_map(name).unwrap_or(&NONE)
}

pub(crate) fn locate(db: &dyn Db, linked: &Linked, place: &Place) -> Range<usize> {
    let Some(index) = linked.unit_of(place) else {
        return if let Place::Text(range) = place { range.clone() } else { 0..0 };
    };
    // A text knows its own names, and a printed listing those of the module.
    let (own, in_module) = match place {
        Place::Input(_, own) => ((**own).clone(), renamed(own, |name| linked.translations[index].name(name))),
        _ => (renamed(place, |name| linked.origin(name).map_or(name, |id| id.of(&linked.units).name)), place.clone()),
    };
    let pieces = pieces(db);
    let range = match linked.units[index].text {
        Some(text) => text.locate(db, &own, in_module.definition().and_then(|name| Module::get(db).item(db, name))),
        None => pieces.printed[index].locate(&in_module),
    };
    let start = pieces.inputs[index].range.start;
    start + range.start..start + range.end
}

fn renamed(place: &Place, rename: impl Fn(Symbol) -> Symbol) -> Place {
    let mut place = place.clone();
    if let Place::Definition(name) | Place::Value(name, _) | Place::InText(name, _) = &mut place {
        *name = rename(*name);
    }
    place
}
