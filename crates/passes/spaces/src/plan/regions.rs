//! Which pointers may point to the same memory, by unification.
//!
//! Pointers that may meet point into one *region*, each at an offset. A region has a *stride*, within which offsets are
//! told apart; one without a stride tells all apart. The pointer that lies at one offset of a region is a *cell*.

use std::collections::BTreeMap;

use crate::graph::{Node, Pointer};

#[derive(Default)]
struct Region {
    stride: i64,
    /// The pointer in each cell.
    cells: BTreeMap<i64, Node>,
    weight: usize,
}

#[derive(Default)]
pub(super) struct Regions {
    /// A node that stands for its region is its own.
    parents: Vec<Pointer>,
    regions: Vec<Region>,
    pending: Vec<(Pointer, Pointer)>,
    /// Grows whenever two places become one.
    pub(super) changes: usize,
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}

impl Regions {
    /// Adds nodes, and gives the first.
    pub(super) fn add(&mut self, count: usize) -> Node {
        let first = self.parents.len();
        self.parents.extend((first..first + count).map(Pointer::to));
        self.regions.resize_with(first + count, || Region { weight: 1, ..Region::default() });
        first
    }

    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    /// The one name of a place. The way to it is short, since the lighter of two regions joins the other.
    pub(super) fn find(&self, mut at: Pointer) -> Pointer {
        while self.parents[at.node].node != at.node {
            at = self.parents[at.node].plus(at.offset);
        }
        Pointer { offset: at.offset.checked_rem_euclid(self.regions[at.node].stride).unwrap_or(at.offset), ..at }
    }

    pub(super) fn region(&self, node: Node) -> Node {
        self.find(Pointer::to(node)).node
    }

    pub(super) fn unite(&mut self, first: Pointer, second: Pointer) {
        self.pending.push((first, second));
        self.settle();
    }

    /// The node may move by any multiple of `bytes`.
    pub(super) fn step(&mut self, node: Node, bytes: u64) {
        self.fold(self.region(node), bytes);
        self.settle();
    }

    /// The node is the pointer that lies at a place.
    pub(super) fn hold(&mut self, at: Pointer, node: Node) {
        self.insert(at, node);
        self.settle();
    }

    /// The cells that share a byte with an access, if a pointer has `width` bytes.
    pub(super) fn overlapping(&self, at: Pointer, size: u64, width: u64) -> impl Iterator<Item = Pointer> {
        let Pointer { node, offset } = self.find(at);
        let Region { stride, cells, .. } = &self.regions[node];
        let (start, end) = (offset.saturating_sub_unsigned(width - 1), offset.saturating_add_unsigned(size));
        let shifts = if *stride == 0 { vec![0] } else { vec![-stride, 0, *stride] };
        let ranges = shifts.into_iter().map(move |shift| start.saturating_add(shift)..end.saturating_add(shift));
        ranges.flat_map(move |range| cells.range(range)).map(move |(&offset, _)| Pointer { node, offset })
    }

    fn insert(&mut self, at: Pointer, node: Node) {
        let at = self.find(at);
        let region = &mut self.regions[at.node];
        let held = *region.cells.entry(at.offset).or_insert(node);
        if held == node {
            region.weight += 1;
        } else {
            self.pending.push((Pointer::to(held), Pointer::to(node)));
        }
    }

    fn fold(&mut self, region: Node, bytes: u64) {
        let old = self.regions[region].stride;
        let stride = i64::try_from(gcd(old.unsigned_abs(), bytes)).unwrap_or(1);
        if stride != old {
            self.changes += 1;
            self.regions[region].stride = stride;
            self.reinsert(region);
        }
    }

    fn reinsert(&mut self, node: Node) {
        for (offset, held) in std::mem::take(&mut self.regions[node].cells) {
            self.insert(Pointer { node, offset }, held);
        }
    }

    fn settle(&mut self) {
        while let Some((first, second)) = self.pending.pop() {
            let mut places = [self.find(first), self.find(second)];
            places.sort_by_key(|place| self.regions[place.node].weight);
            let [light, heavy] = places;
            let distance = heavy.offset.wrapping_sub(light.offset);
            if light.node == heavy.node {
                self.fold(heavy.node, distance.unsigned_abs());
                continue;
            }
            self.changes += 1;
            self.parents[light.node] = Pointer { node: heavy.node, offset: distance };
            self.regions[heavy.node].weight += self.regions[light.node].weight;
            self.fold(heavy.node, self.regions[light.node].stride.unsigned_abs());
            self.reinsert(light.node);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A record at node 0, which holds the nodes 1 and 2 at the offsets 0 and 8.
    fn record() -> Regions {
        let mut regions = Regions::default();
        regions.add(4);
        regions.hold(Pointer::to(0), 1);
        regions.hold(Pointer::to(0).plus(8), 2);
        regions
    }

    #[test]
    fn members_stay_apart_until_a_step_can_lead_from_one_to_the_other() {
        let mut regions = record();
        regions.step(0, 24);
        assert_ne!(regions.region(1), regions.region(2));
        regions.unite(Pointer::to(3), Pointer::to(0));
        regions.unite(Pointer::to(3), Pointer::to(0).plus(16));
        assert_eq!(regions.region(1), regions.region(2));
    }

    #[test]
    fn an_access_overlaps_the_cells_of_the_next_element_too() {
        let mut regions = record();
        regions.step(0, 24);
        let cells = |offset, size| {
            Vec::from_iter(regions.overlapping(Pointer::to(0).plus(offset), size, 8).map(|it| it.offset))
        };
        assert_eq!([cells(16, 8), cells(15, 1), cells(20, 8), cells(-16, 4)], [vec![], vec![8], vec![0], vec![8]]);
    }
}
