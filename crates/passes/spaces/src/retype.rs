//! Types with other address spaces.

use pointee_ir::{Db, Space, Type, TypeKind};
use rustc_hash::FxHashMap;

/// The spaces of Julia's garbage collector, which are all the memory of space 0.
pub(crate) const TRACKED: std::ops::RangeInclusive<u32> = 10..=13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    /// The tracked spaces become 0.
    Untrack,
    /// Likewise, and then 0 and 4 change places.
    Exchange,
    /// Every space becomes 0.
    Flatten,
    /// Space 0 becomes this one.
    Deduce(Space),
}

impl Change {
    pub(crate) fn of(self, space: Space) -> Space {
        match (self, space) {
            (Self::Flatten, _) => Space::PRIVATE,
            (Self::Deduce(deduced), Space::PRIVATE) => deduced,
            (Self::Untrack | Self::Exchange, Space(number)) if TRACKED.contains(&number) => self.of(Space::PRIVATE),
            (Self::Exchange, Space::PRIVATE) => Space::GENERIC,
            (Self::Exchange, Space::GENERIC) => Space::PRIVATE,
            _ => space,
        }
    }
}

/// It remembers its answers, because a type can hold exponentially many paths to its members.
pub(crate) struct Retyper<'a> {
    db: &'a dyn Db,
    known: FxHashMap<(Type, Change), Type>,
}

impl<'a> Retyper<'a> {
    pub(crate) fn new(db: &'a dyn Db) -> Self {
        Self { db, known: FxHashMap::default() }
    }

    pub(crate) fn apply(&mut self, change: Change, ty: Type) -> Type {
        if !ty.has_pointers() {
            return ty;
        }
        if let TypeKind::Pointer { space, .. } = *ty.kind() {
            return if change.of(space) == space { ty } else { Type::pointer(change.of(space)) };
        }
        if let Some(&known) = self.known.get(&(ty, change)) {
            return known;
        }
        let new =
            if ty.is_wide() { of_wide(self.db, Wide::new(self.db, ty, change)) } else { self.members(change, ty) };
        self.known.insert((ty, change), new);
        new
    }

    /// Whether the type is or holds a pointer of space 0.
    pub(crate) fn has_flat(&mut self, ty: Type) -> bool {
        ty.space().map_or_else(|| self.apply(Change::Deduce(Space::GLOBAL), ty) != ty, |space| space == Space::PRIVATE)
    }

    fn members(&mut self, change: Change, ty: Type) -> Type {
        ty.map_children(|member| self.apply(change, member))
    }
}

#[salsa::interned]
struct Wide<'db> {
    #[returns(copy)]
    ty: Type,
    #[returns(copy)]
    change: Change,
}

/// One walk serves all the users of a wide type.
#[salsa::tracked(returns(copy))]
fn of_wide<'db>(db: &'db dyn Db, wide: Wide<'db>) -> Type {
    Retyper::new(db).members(wide.change(db), wide.ty(db))
}
