//! A view of a host that answers questions. Each feature adds its methods in a module of its own.

use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use pointee_compiler::Compiler;
use pointee_ir::{Db, Entity, Item, Key, Module, SourceMap};

use crate::lines::LineIndex;
use crate::{Cancellable, Cancelled, Encoding, Lines};

/// The state of a [`Host`](crate::Host) at one moment. Send a clone to each thread that asks; they share all results.
///
/// Drop it soon after an answer is [`Cancelled`], because the host's change waits for that.
#[derive(Clone)]
pub struct Snapshot {
    pub(crate) compiler: Compiler,
    pub(crate) lines: Arc<LineIndex>,
    /// Holds the [listing](Self::listed) as its text, to find the definitions in it. It compiles nothing.
    pub(crate) outline: Option<Compiler>,
}

impl Snapshot {
    /// The text that all offsets refer to.
    pub fn text(&self) -> &str {
        self.outline().text()
    }

    /// Converts offsets to lines and columns, and back.
    pub fn lines(&self, encoding: Encoding) -> Lines<'_> {
        Lines::new(self.text(), &self.lines, encoding)
    }

    pub(crate) fn answer<T>(&self, question: impl FnOnce() -> T) -> Cancellable<T> {
        let checked = || {
            self.db().unwind_if_revision_cancelled();
            question()
        };
        salsa::Cancelled::catch(AssertUnwindSafe(checked)).map_err(|_| Cancelled)
    }

    /// For where the entities of the text are.
    pub(crate) fn outline(&self) -> &Compiler {
        self.outline.as_ref().unwrap_or(&self.compiler)
    }

    /// For questions about the module as it was read.
    pub(crate) fn db(&self) -> &dyn Db {
        self.compiler.db()
    }

    /// For questions about what the passes make of it.
    pub(crate) fn planned_db(&self) -> Option<&dyn Db> {
        self.compiler.planned_db()
    }

    /// The entities that touch a range. A change cancels the walk.
    pub(crate) fn entities_in(&self, range: Range<usize>) -> impl Iterator<Item = Entity> {
        let all = pointee_ir::entities(self.outline().db());
        let from_first = all[all.partition_point(|entity| entity.range().end < range.start)..].iter().copied();
        from_first
            .take_while(move |entity| entity.range().start <= range.end)
            .inspect(|_| self.db().unwind_if_revision_cancelled())
    }

    pub(crate) fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities_in(0..usize::MAX)
    }

    pub(crate) fn entity_at(&self, offset: usize) -> Option<Entity> {
        self.entities_in(offset..offset).last()
    }

    /// The first entity that defines a key.
    pub(crate) fn entity_of(&self, key: Key) -> Option<Entity> {
        let range = pointee_ir::entity_range(self.outline().db(), key)?;
        Some(Entity { key, start: range.start as u32, end: range.end as u32 })
    }

    /// The item of a function, variable or alias, unless an earlier one has its name.
    pub(crate) fn item_of(&self, entity: Entity) -> Option<Item> {
        let Key::Item(name) = entity.key else { return None };
        pointee_ir::find_item(self.db(), name).filter(|_| self.entity_of(entity.key) == Some(entity))
    }

    /// The positions within that item, even if a program leaves it out.
    pub(crate) fn map_of(&self, entity: Entity) -> Option<&SourceMap> {
        let Key::Item(name) = entity.key else { return None };
        let item = Module::get(self.db()).item(self.db(), name).filter(|_| self.entity_of(entity.key) == Some(entity));
        item.map(|item| pointee_ir::source_map(self.db(), item))
    }
}

/// Moves a range that counts from the start of an entity into the whole text.
pub(crate) fn within(entity: Entity, range: &Range<usize>) -> Range<usize> {
    entity.range().start + range.start..entity.range().start + range.end
}
