//! Finding the member of a type that lies at an offset.

use pointee_ir::{PointerWidth, Type, TypeKind};
use smallvec::SmallVec;

use crate::Offset;

/// One index of an access chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    Member {
        index: u32,
        offset: u64,
    },
    /// `constant`, plus each stride whose bit is in `strides`, in units of `size` bytes.
    Element {
        constant: i64,
        strides: u32,
        size: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The first one steps the pointer.
    pub indices: SmallVec<[Index; 4]>,
    pub target: Type,
}

impl Path {
    /// The offset of the target if every element index were 0: one number for all the elements of an array.
    pub fn member_offset(&self) -> u64 {
        self.indices.iter().map(|index| if let Index::Member { offset, .. } = index { *offset } else { 0 }).sum()
    }

    /// The innermost wide struct on the way from `root`, and the [`member_offset`](Self::member_offset) in that.
    pub fn in_wide_struct(&self, root: Type) -> Option<(Type, u64)> {
        let (mut ty, mut found) = (root, None);
        for step in &self.indices[1..] {
            let Index::Member { index, offset } = *step else {
                ty = ty.member(0)?;
                continue;
            };
            found = if ty.is_wide() { Some((ty, offset)) } else { found.map(|(wide, start)| (wide, start + offset)) };
            ty = ty.member(index.into())?;
        }
        found
    }
}

/// An address relative to a pointer.
#[derive(Clone, Debug)]
pub struct Reach {
    pub constant: i64,
    /// At most 32.
    pub strides: SmallVec<[u64; 4]>,
    /// Whether an unknown index may select a lane. It may only where it cannot leave the vector, because some drivers
    /// keep a vector in registers.
    pub indexes_lanes: bool,
    pub width: PointerWidth,
}

impl Reach {
    pub fn new(offset: Offset, width: PointerWidth) -> Self {
        Self { constant: offset.constant, strides: offset.strides().collect(), indexes_lanes: false, width }
    }

    /// Those of the `open` strides that step whole elements of this size.
    fn multiples_of(&self, size: u64, open: u32) -> u32 {
        let multiples = self.strides.iter().enumerate().filter(|(_, stride)| stride.is_multiple_of(size));
        multiples.fold(0, |mask, (at, _)| mask | 1 << at) & open
    }
}

/// The access chain from a pointer to `root` to the outermost member at an address that `accepts` takes.
///
/// An array index may be out of bounds where the address is. The chain then still computes that address: SPIR-V leaves
/// such an index undefined only for logical pointers (specification, `OpAccessChain`).
pub fn find_path(root: Type, reach: &Reach, accepts: impl FnMut(Type) -> bool) -> Option<Path> {
    let size = root.size(reach.width);
    let all = ((1u64 << reach.strides.len()) - 1) as u32;
    let stepped = if size == 0 { 0 } else { reach.multiples_of(size, all) };
    let whole = if size == 0 { 0 } else { reach.constant.div_euclid(size as i64) };

    // With an unknown index inside, a constant past the end belongs to that index rather than to the pointer. A stride
    // that is a multiple of the size may be so by chance, and belong to an array at the end.
    let mut steps: SmallVec<[(i64, u32); 3]> = SmallVec::new();
    steps.extend((stepped != all).then_some((0, stepped)));
    steps.push((whole, stepped));
    steps.extend((stepped != 0 && root.is_struct()).then_some((0, 0)));
    steps.dedup();
    let mut search = Search { reach, accepts, indices: SmallVec::new(), tries: MAX_TRIES };
    let target = steps.into_iter().find_map(|(constant, strides)| {
        let offset = reach.constant.wrapping_sub(constant.wrapping_mul(size as i64));
        search.enter(Index::Element { constant, strides, size }, root, offset, all & !strides)
    })?;
    Some(Path { indices: search.indices, target })
}

/// Bounds the search, which may try several members at each level.
const MAX_TRIES: u32 = 1024;

struct Search<'a, F> {
    reach: &'a Reach,
    accepts: F,
    indices: SmallVec<[Index; 4]>,
    tries: u32,
}

impl<F: FnMut(Type) -> bool> Search<'_, F> {
    fn enter(&mut self, index: Index, ty: Type, offset: i64, open: u32) -> Option<Type> {
        self.tries = self.tries.checked_sub(1)?;
        self.indices.push(index);
        let found =
            if offset == 0 && open == 0 && (self.accepts)(ty) { Some(ty) } else { self.inside(ty, offset, open) };
        if found.is_none() {
            self.indices.pop();
        }
        found
    }

    fn inside(&mut self, ty: Type, offset: i64, open: u32) -> Option<Type> {
        match *ty.kind() {
            TypeKind::Array { element, length } => self.element(element, length, offset, open),
            TypeKind::Vector { element, length } if open == 0 || self.reach.indexes_lanes => {
                self.element(element, length.into(), offset, open)
            }
            TypeKind::Struct { fields, .. } => {
                let offsets = ty.offsets(self.reach.width);
                let holder = offsets.partition_point(|&start| start as i64 <= offset).saturating_sub(1);
                // The constant of `array[i - 1]` lands in the member before the array.
                let candidates = [holder, holder + 1, holder.wrapping_sub(1)];
                candidates.into_iter().take(if open == 0 { 1 } else { 3 }).find_map(|at| {
                    let index = Index::Member { index: at as u32, offset: *offsets.get(at)? };
                    self.enter(index, fields[at], offset.wrapping_sub(offsets[at] as i64), open)
                })
            }
            _ => None,
        }
    }

    fn element(&mut self, element: Type, length: u64, offset: i64, open: u32) -> Option<Type> {
        let size = element.size(self.reach.width);
        let position = offset.checked_div_euclid(size as i64)?;
        let strides = self.reach.multiples_of(size, open);
        let rest = open & !strides;
        let in_bounds = u64::try_from(position).is_ok_and(|position| position < length);
        let constant = match (strides != 0 || in_bounds, rest != 0) {
            (true, _) => position,
            (false, true) => 0,
            (false, false) => return None,
        };
        let index = Index::Element { constant, strides, size };
        self.enter(index, element, offset.wrapping_sub(constant.wrapping_mul(size as i64)), rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(root: Type, offset: Offset, wanted: Type) -> Option<Vec<Index>> {
        find_path(root, &Reach::new(offset, PointerWidth::Bits64), |ty| ty == wanted).map(|path| path.indices.to_vec())
    }

    fn record() -> Type {
        Type::tuple(&[Type::I16, Type::array(Type::FLOAT, 3)])
    }

    #[test]
    fn a_negative_offset_steps_back_and_then_enters() {
        let expected = [
            Index::Element { constant: -1, strides: 0, size: 16 },
            Index::Member { index: 1, offset: 4 },
            Index::Element { constant: 2, strides: 0, size: 4 },
        ];
        assert_eq!(path(record(), Offset::of(-4), Type::FLOAT).unwrap(), expected);
    }

    #[test]
    fn each_stride_goes_to_the_level_that_it_steps() {
        let expected = [
            Index::Element { constant: 0, strides: 0b01, size: 16 },
            Index::Member { index: 1, offset: 4 },
            Index::Element { constant: -1, strides: 0b10, size: 4 },
        ];
        assert_eq!(path(record(), Offset::ZERO.with_stride(4).with_stride(32), Type::FLOAT).unwrap(), expected);
    }

    #[test]
    fn padding_and_the_middle_of_an_element_have_no_path() {
        assert_eq!(path(record(), Offset::of(2), Type::I16), None);
        assert_eq!(path(record(), Offset::of(6), Type::FLOAT), None);
        assert_eq!(path(Type::FLOAT, Offset::ZERO.with_stride(2), Type::FLOAT), None);
        assert_eq!(path(Type::vector(Type::FLOAT, 3), Offset::of(12), Type::FLOAT), None);
    }
}
