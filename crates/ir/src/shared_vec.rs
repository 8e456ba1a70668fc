//! A vector whose copies share what they do not change.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Where every pass's result is cached, they share the values before those that each adds. One that is never sealed is a
/// plain vector.
#[derive(Debug)]
pub(crate) struct SharedVec<T> {
    shared: Arc<[T]>,
    /// What follows `shared`.
    own: Vec<T>,
}

impl<T: Copy> SharedVec<T> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.shared.len() + self.own.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, element: T) {
        self.own.push(element);
    }

    pub(crate) fn reserve(&mut self, more: usize) {
        self.own.reserve_exact(more);
    }

    /// Frees spare room, and lets copies share the elements if none are shared yet.
    pub(crate) fn seal(&mut self) {
        if self.shared.is_empty() {
            self.shared = std::mem::take(&mut self.own).into();
        }
        trim(&mut self.own, 0);
    }

    pub(crate) fn trim(&mut self) {
        let room = self.own.len() / 4;
        trim(&mut self.own, room);
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.shared.iter().chain(&self.own)
    }
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self { shared: Arc::default(), own: Vec::new() }
    }
}

/// A copy is made in order to add to it, so it has room for that.
impl<T: Copy> Clone for SharedVec<T> {
    fn clone(&self) -> Self {
        Self { shared: self.shared.clone(), own: copy_with_room(&self.own, self.len() / 4) }
    }
}

impl<T: Copy + PartialEq> PartialEq for SharedVec<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other.iter())
    }
}

impl<T: Copy + Eq> Eq for SharedVec<T> {}

impl<T> Index<usize> for SharedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, at: usize) -> &T {
        self.own.get(at.wrapping_sub(self.shared.len())).unwrap_or_else(|| &self.shared[at])
    }
}

impl<T: Copy> IndexMut<usize> for SharedVec<T> {
    #[inline]
    fn index_mut(&mut self, at: usize) -> &mut T {
        match self.own.get_mut(at.wrapping_sub(self.shared.len())) {
            Some(element) => element,
            None => &mut unshared(&mut self.shared)[at],
        }
    }
}

#[inline(never)]
fn unshared<T: Copy>(shared: &mut Arc<[T]>) -> &mut [T] {
    Arc::make_mut(shared)
}

pub(crate) fn copy_with_room<T: Copy>(all: &[T], room: usize) -> Vec<T> {
    let mut copy = Vec::with_capacity(all.len() + room);
    copy.extend_from_slice(all);
    copy
}

/// An allocator may leave a block as it is when asked to shrink it, so this makes a new one, if that is worth a copy.
pub(crate) fn trim<T: Copy>(all: &mut Vec<T>, room: usize) {
    if all.capacity() - all.len() > room + all.len() / 4 + 8 {
        *all = copy_with_room(all, room);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_a_copy_leaves_the_original() {
        let mut original = SharedVec::default();
        [1, 2].into_iter().for_each(|element| original.push(element));
        original.seal();
        let mut copy = original.clone();
        copy.push(3);
        copy[0] = 4;
        assert_eq!(copy.iter().collect::<Vec<_>>(), [&4, &2, &3]);
        assert_eq!(original.iter().collect::<Vec<_>>(), [&1, &2]);
    }
}
