//! A vector whose copies share what they do not change.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Every pass's result is cached, and most passes only add values, so their results share the values before those.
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
        trim(&mut self.own);
    }

    fn iter(&self) -> impl Iterator<Item = &T> {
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
        self.shared.get(at).unwrap_or_else(|| &self.own[at - self.shared.len()])
    }
}

impl<T: Copy> IndexMut<usize> for SharedVec<T> {
    #[inline]
    fn index_mut(&mut self, at: usize) -> &mut T {
        match at.checked_sub(self.shared.len()) {
            Some(at) => &mut self.own[at],
            None => &mut Arc::make_mut(&mut self.shared)[at],
        }
    }
}

pub(crate) fn copy_with_room<T: Copy>(all: &[T], room: usize) -> Vec<T> {
    let mut copy = Vec::with_capacity(all.len() + room);
    copy.extend_from_slice(all);
    copy
}

/// An allocator may leave a block as it is when asked to shrink it, so this makes a new one, if that is worth a copy.
pub(crate) fn trim<T: Copy>(all: &mut Vec<T>) {
    if all.capacity() - all.len() > all.len() / 4 + 8 {
        *all = copy_with_room(all, 0);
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
