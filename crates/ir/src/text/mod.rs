//! The reader of LLVM's text: from a text to inputs, and the queries over what is not in an item.

pub(crate) mod check;
pub(crate) mod debug;
pub(crate) mod edit;
pub(crate) mod groups;
pub(crate) mod inputs;
pub(crate) mod metadata;
pub(crate) mod outline;
pub(crate) mod positions;
pub(crate) mod scan;
mod sections;
pub(crate) mod shared;
pub(crate) mod types;

use std::any::Any;

use self::inputs::{SectionKind, Tables, contents};
use self::shared::Text;
use self::types::{NamedType, lookup_type};
use crate::debug::{ItemDebug, Node, NodeId};
use crate::module::item::Lookup;
use crate::module::settings::{Dialect, dialect};
use crate::parse::{ParsedItem, Parser, TextError};
use crate::{Chore, Db, Diagnostic, Item, Key, Metadata, Place, Reader, Reading, Settings, Source, Symbol, Type};

pub(crate) struct TextReader;

impl Reader for TextReader {
    fn settings(&self, db: &dyn Db) -> Settings {
        let mut settings = Settings::default();
        let contents = contents(db, SectionKind::Target);
        Parser::new(db, &contents.text, Dialect::default())
            .each(&contents.entities, |parser, _| parser.target(&mut settings));
        settings
    }

    fn position(&self, db: &dyn Db, name: Symbol) -> usize {
        Tables::get(db).outline(db).find(Key::Item(name)).map_or(0, |range| range.start)
    }

    fn metadata_names(&self, db: &dyn Db) -> Vec<Symbol> {
        let durable = contents(db, SectionKind::NamedMetadata).entities.iter().map(|entity| &entity.key);
        let name = |key: &Key| if let Key::NamedMetadata(name) = *key { Some(name) } else { None };
        durable.chain(Tables::get(db).typed_keys(db)).filter_map(name).collect()
    }

    fn named_metadata(&self, db: &dyn Db, name: Symbol) -> Option<Metadata> {
        metadata::resolve_named(db, name)
    }

    fn named_type(&self, db: &dyn Db, name: Symbol) -> Option<Type> {
        if !types::is_defined(db, name) {
            return None;
        }
        if let NamedType::Resolved(ty) = lookup_type(db, Lookup::new(db, Key::Type(name))) { Some(ty) } else { None }
    }

    fn debug_node<'db>(&'db self, db: &'db dyn Db, id: NodeId) -> Option<&'db Node> {
        debug::node(db, id)
    }

    fn compile_units(&self, db: &dyn Db) -> Vec<NodeId> {
        debug::compile_units(db)
    }

    fn debug_size(&self, db: &dyn Db) -> usize {
        positions::text(db).len()
    }

    fn diagnostics(&self, db: &dyn Db) -> Vec<Diagnostic> {
        check::diagnostics(db)
    }

    fn chores(&self, db: &dyn Db) -> Vec<Chore> {
        let sections = Tables::get(db).sections(db).values();
        sections.map(|&section| Box::new(move |db: &dyn Db| _ = check::section_errors(db, section)) as Chore).collect()
    }
}

impl Source for Text {
    fn read(&self, db: &dyn Db, name: Symbol) -> Reading {
        let ParsedItem { definition, is_whole, errors, references } = Parser::new(db, self, dialect(db)).item();
        Reading { definition, is_whole, diagnostics: in_item(name, errors), references }
    }

    fn is_same_as(&self, earlier: &dyn Source) -> bool {
        (earlier as &dyn Any).downcast_ref::<Self>().is_some_and(|earlier| **earlier == **self)
    }

    fn size(&self) -> usize {
        self.len()
    }

    fn debug<'db>(&'db self, db: &'db dyn Db, item: Item) -> Option<&'db ItemDebug> {
        Some(&positions::source_map(db, item).debug)
    }

    fn undefined(&self, db: &dyn Db, name: Symbol, references: &[Key]) -> Vec<Diagnostic> {
        in_item(name, check::undefined_references(db, self, references))
    }
}

fn in_item(name: Symbol, errors: Vec<TextError>) -> Vec<Diagnostic> {
    errors.into_iter().map(|it| Diagnostic::new(it.code, Place::InText(name, it.range), it.message)).collect()
}

impl Item {
    /// From its first token to its last; `None` if it was not read from text.
    pub(crate) fn text(self, db: &dyn Db) -> Option<&str> {
        (self.source(db)? as &dyn Any).downcast_ref::<Text>().map(|text| &**text)
    }
}
