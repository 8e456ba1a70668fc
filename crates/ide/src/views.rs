//! The SPIR-V of a module or a function, and which lines of it, of the IR and of the source belong together.

use pointee_emit::Excerpt;
use pointee_ir::{Item, Place, SourcePosition, TokenKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::hierarchy::key_of;
use crate::{Assembly, Cancellable, Encoding, Snapshot, SourcePlace};

/// What an editor shows beside the IR.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Views {
    /// The assembly. An error prevents it, unless it only says that the target lacks something.
    pub spirv: Option<String>,
    /// The files that `!dbg` names.
    pub sources: Vec<String>,
    /// One for each instruction of the assembly that has a place in the IR, and for each one of the IR that left none.
    pub links: Vec<Link>,
}

/// Lines that belong together. Each counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// That of the IR.
    pub ir: u32,
    /// That of the assembly.
    pub spirv: Option<u32>,
    /// An index into [`Views::sources`], and the line in that file.
    pub source: Option<(usize, u32)>,
}

impl Snapshot {
    /// The views of the module, or of only the function `@name`, whose ids are still those of the module.
    pub fn views(&self, function: Option<&str>) -> Cancellable<Views> {
        self.answer(|| {
            if self.is_foreign() {
                return Views::default();
            }
            let item = function.and_then(|name| self.item_of(self.entity_of(key_of(name)?)?));
            let can_emit = || self.compiler.diagnostics().iter().all(|it| !it.is_error() || it.code.name == "target");
            let traced = match function {
                Some(_) => item.and_then(|item| Some(Excerpt::new(self.planned_db()?, item)?.traced())),
                None => can_emit().then(|| Excerpt::of_module(self.planned_db()?)).flatten(),
            };
            let items = if function.is_some() { item.as_slice() } else { pointee_ir::items(self.db()) };
            let (spirv, places) = traced.map(|it| (Assembly::new(it.text), it.places)).unzip();
            let lines = spirv.iter().flat_map(|spirv| spirv.instruction_lines()).zip(places.into_iter().flatten());
            let (sources, links) = self.link(lines.filter_map(|(line, place)| Some((line, place?))), items);
            Views { spirv: spirv.map(|it| it.text().as_str().to_owned()), sources, links }
        })
    }

    fn link(&self, made: impl Iterator<Item = (u32, Place)>, items: &[Item]) -> (Vec<String>, Vec<Link>) {
        let (db, lines) = (self.db(), self.lines(Encoding::Utf8));
        let mut places: Vec<_> =
            made.map(|(line, place)| (Some(line), pointee_pass::source_place(db, place))).collect();
        let linked: FxHashSet<Place> = places.iter().map(|(_, place)| place.clone()).collect();
        for (name, definition) in items.iter().filter_map(|&it| Some((it.name(db), pointee_ir::definition(db, it)?))) {
            let values = definition.body.instructions().map(|value| Place::Value(name, value));
            let all = definition.header.is_defined.then_some(Place::Definition(name)).into_iter().chain(values);
            places.extend(all.filter(|place| !linked.contains(place)).map(|place| (None, place)));
        }

        let (mut sources, mut indices) = (Vec::new(), FxHashMap::default());
        let mut source = |place: &Place| {
            let SourcePosition { file, line, .. } = outermost(pointee_ir::source_position(db, place)?);
            let index = *indices.entry(file.clone()).or_insert(sources.len());
            sources.extend((index == sources.len()).then_some(file));
            Some((index, line - 1))
        };
        let link = |(spirv, place)| {
            let range = Some(pointee_ir::locate(db, &place)).filter(|range| !range.is_empty())?;
            Some(Link { ir: lines.position(range.start).line, spirv, source: source(&place) })
        };
        let links = places.into_iter().filter_map(link).collect();
        (sources, links)
    }

    /// Where in the source the instruction or function comes from whose `!dbg`, or whose keyword, is at `offset`.
    pub fn source_at(&self, offset: usize) -> Cancellable<Option<SourcePlace>> {
        self.answer(|| {
            let entity = self.entity_at(offset)?;
            let token = self.tokens_of(entity).find(|token| offset <= token.range().end)?;
            let leads_there = token.kind == TokenKind::Word || &self.text()[token.range()] == "!dbg";
            let item = self.item_of(entity).filter(|_| leads_there && token.range().start <= offset)?;
            let (name, origin) = (item.name(self.db()), self.origin_at(entity, item, offset).and_then(|it| it.0));
            let place = origin.map_or(Place::Definition(name), |value| Place::Value(name, value));
            let SourcePosition { file, line, column, .. } = pointee_ir::source_position(self.db(), &place)?;
            Some(SourcePlace::new(file, line, column.unwrap_or(1)))
        })
    }
}

/// Code from a header belongs to the line that calls it.
fn outermost(mut position: SourcePosition) -> SourcePosition {
    while let Some(call) = position.inlined_at.take() {
        position = *call;
    }
    position
}
