//! Sets of address spaces.

use pointee_ir::Space;

/// The spaces that a pointer may point into. It is empty for one that is only ever null or undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spaces(u8);

impl Spaces {
    pub(crate) const COUNT: usize = 5;

    /// SYCL's spaces 5 and 6 are parts of the global one. A space that no cast leaves counts as private.
    pub(crate) fn of(space: Space) -> Self {
        Self(match space.0 {
            number @ 0..=4 => 1 << number,
            5 | 6 => 1 << Space::GLOBAL.0,
            _ => 1 << Space::PRIVATE.0,
        })
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_mixed(self) -> bool {
        self.0.count_ones() > 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Space> {
        (0..Self::COUNT as u32).filter(move |number| self.0 >> number & 1 == 1).map(Space)
    }

    /// The one space that holds them all.
    pub(crate) fn space(self) -> Space {
        if self.is_mixed() { Space::GENERIC } else { self.iter().next().unwrap_or(Space::PRIVATE) }
    }
}

pub(crate) fn name(space: Space) -> &'static str {
    match space {
        Space::PRIVATE => "private",
        Space::CONSTANT => "constant",
        Space::LOCAL => "local",
        Space::GENERIC => "generic",
        _ => "global",
    }
}
