//! An item of the linked module, which reads one of an input.

use std::any::Any;
use std::sync::Arc;

use pointee_ir::debug::ItemDebug;
use pointee_ir::{
    Db, DefinitionKind, Diagnostic, Header, Heading, Item, Key, Linkage, Module, Place, Reading, Source, Symbol, Type,
    find_item,
};

use crate::symbols::Role;
use crate::translation::Translation;

pub(crate) struct LinkedSource {
    pub(crate) origin: Arc<dyn Source>,
    /// It has the name that the input knows, and what linking changes.
    pub(crate) heading: Heading,
    pub(crate) role: Role,
    pub(crate) translation: Arc<Translation>,
}

impl LinkedSource {
    pub(crate) fn of(db: &dyn Db, item: Item) -> Option<&Self> {
        (item.source(db)? as &dyn Any).downcast_ref()
    }

    pub(crate) fn own_name(&self) -> Symbol {
        self.heading.header.name
    }
}

/// A diagnostic about an item, at the name that it has in the linked module.
fn moved(mut diagnostic: Diagnostic, name: Symbol) -> Diagnostic {
    if let Place::Definition(own) | Place::Value(own, _) | Place::InText(own, _) = &mut diagnostic.place {
        *own = name;
    }
    diagnostic
}

impl Source for LinkedSource {
    fn read(&self, db: &dyn Db, name: Symbol) -> Reading {
        let mut reading = self.origin.read(db, self.own_name());
        if let Role::Loser(conflict) = &self.role {
            reading.diagnostics.extend(conflict.as_deref().cloned());
            reading.is_whole = false;
        }
        reading.diagnostics = reading.diagnostics.into_iter().map(|diagnostic| moved(diagnostic, name)).collect();
        let Some(definition) = &mut reading.definition else { return reading };
        let used = definition.body.symbols();
        reading.references.extend(used.filter(|name| !name.as_str().starts_with("llvm.")).map(Key::Item));

        self.translation.apply(definition);
        let (read, linked) = (&definition.header, &self.heading.header);
        // The heading of a variable may end before its alignment.
        let align = if linked.linkage == Linkage::Common { linked.align } else { read.align };
        let changed = (name, linked.linkage, linked.is_constant, align);
        if (read.name, read.linkage, read.is_constant, read.align) != changed {
            let header = Arc::make_mut(definition).header_mut();
            (header.name, header.linkage, header.is_constant, header.align) = changed;
        }
        reading
    }

    fn heading(&self, _: &dyn Db, name: Symbol) -> Heading {
        if self.role == Role::Symbol {
            return self.heading.clone();
        }
        let header = Header { is_defined: false, ..Header::new(name, DefinitionKind::Function, Type::VOID) };
        Heading { header: Arc::new(header), comdat: None, is_suspect: true }
    }

    fn origin(&self) -> Option<&dyn Source> {
        Some(&*self.origin)
    }

    fn is_same_as(&self, earlier: &dyn Source) -> bool {
        (earlier as &dyn Any).downcast_ref::<Self>().is_some_and(|earlier| {
            Arc::ptr_eq(&self.translation, &earlier.translation)
                && (&self.heading, &self.role) == (&earlier.heading, &earlier.role)
                && (Arc::ptr_eq(&self.origin, &earlier.origin) || self.origin.is_same_as(&*earlier.origin))
        })
    }

    fn size(&self) -> usize {
        self.origin.size()
    }

    fn debug<'db>(&'db self, db: &'db dyn Db, item: Item) -> Option<&'db ItemDebug> {
        crate::debug::of_item(db, item)
    }

    /// An input must declare what it uses, or it could reach another's internal symbol. The verifier tells of a name
    /// that no input has.
    fn undefined(&self, db: &dyn Db, name: Symbol, references: &[Key]) -> Vec<Diagnostic> {
        let is_own_task = |key: &&Key| !matches!(**key, Key::Item(used) if find_item(db, used).is_none());
        let references: Vec<Key> = references.iter().filter(is_own_task).copied().collect();
        self.origin.undefined(db, self.own_name(), &references).into_iter().map(|it| moved(it, name)).collect()
    }
}

/// The name that the user knows an item by. It differs for a second definition, which has a conflict or another error.
pub fn own_name(db: &dyn Db, name: Symbol) -> Symbol {
    let source = Module::get(db).item(db, name).and_then(|item| LinkedSource::of(db, item));
    source.filter(|source| source.role != Role::Symbol).map_or(name, LinkedSource::own_name)
}
