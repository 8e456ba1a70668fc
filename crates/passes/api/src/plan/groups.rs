//! The groups of fragments that links connect. A change visits only the groups that it touches.

use std::sync::Arc;

use pointee_ir::{Item, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::Link;
use crate::erased::Links;

/// One fragment of an item.
pub(crate) type Member = (Item, usize);

/// The links of each fragment of an item.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ItemLinks {
    pub(crate) name: Symbol,
    pub(crate) fragments: Vec<Links>,
}

/// The place of a fragment in a group of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    /// It is the first of these, which are in the order of their items' names, so that moving an item changes nothing.
    Leads(Arc<[Member]>),
    Follows(Member),
}

/// The seats of an item's fragments, by their numbers and in the order of those. A fragment that is alone has none.
pub(crate) type Seats = Vec<(usize, Seat)>;

#[derive(Default)]
pub(crate) struct Groups {
    links: FxHashMap<Item, Arc<ItemLinks>>,
    holders: FxHashMap<Link, SmallVec<[Member; 1]>>,
    seats: FxHashMap<Item, Seats>,
}

impl Groups {
    pub(crate) fn seats(&self, item: Item) -> Seats {
        self.seats.get(&item).cloned().unwrap_or_default()
    }

    /// Gives some items other links, or none, and returns the items whose seats differ then.
    pub(crate) fn update(&mut self, changes: FxHashMap<Item, Option<Arc<ItemLinks>>>) -> Vec<Item> {
        let mut earlier: FxHashMap<Item, Seats> = FxHashMap::default();
        let mut starts = Vec::new();
        let old: Vec<_> = changes.keys().filter_map(|item| self.links.remove(item)).collect();
        for link in old.iter().flat_map(|links| &links.fragments).flatten().collect::<FxHashSet<_>>() {
            let mut holders = self.holders.remove(link).unwrap_or_default();
            holders.retain(|(item, _)| !changes.contains_key(item));
            if let Some(&first) = holders.first() {
                starts.push(first);
                self.holders.insert(*link, holders);
            }
        }
        for (item, links) in changes {
            earlier.extend(self.seats.remove_entry(&item));
            let Some(links) = links else { continue };
            for (fragment, &link) in
                (0..).zip(&links.fragments).flat_map(|(at, all)| all.iter().map(move |it| (at, it)))
            {
                let holders = self.holders.entry(link).or_default();
                holders.push((item, fragment));
                // A new fragment that shares no link has no seat, and needs no search.
                starts.extend((holders.len() > 1).then_some((item, fragment)));
            }
            self.links.insert(item, links);
        }

        let mut new_seats: FxHashMap<Item, Vec<(usize, Option<Seat>)>> = FxHashMap::default();
        let mut seen = Seen::default();
        for start in starts {
            let members = self.group_of(start, &mut seen);
            for &(item, fragment) in members.iter() {
                let seat = match members[0] {
                    _ if members.len() == 1 => None,
                    leader if leader == (item, fragment) => Some(Seat::Leads(members.clone())),
                    leader => Some(Seat::Follows(leader)),
                };
                new_seats.entry(item).or_default().push((fragment, seat));
            }
        }
        for (item, mut new) in new_seats {
            let old = self.seats.remove(&item).unwrap_or_default();
            new.extend(old.iter().map(|(fragment, seat)| (*fragment, Some(seat.clone()))));
            // The sort is stable, so a new seat hides an old one.
            new.sort_by_key(|(fragment, _)| *fragment);
            new.dedup_by_key(|(fragment, _)| *fragment);
            let seats: Seats = new.into_iter().filter_map(|(fragment, seat)| Some((fragment, seat?))).collect();
            self.seats.extend((!seats.is_empty()).then_some((item, seats)));
            earlier.entry(item).or_insert(old);
        }
        earlier.retain(|item, old| self.seats.get(item).map_or(&[][..], Vec::as_slice) != *old);
        earlier.into_keys().collect()
    }

    /// The members of a fragment's group in their order; none if an earlier search has found them.
    fn group_of(&self, start: Member, seen: &mut Seen) -> Arc<[Member]> {
        let mut members = Vec::from_iter(seen.members.insert(start).then_some(start));
        let mut next = 0;
        while let Some(&(item, fragment)) = members.get(next) {
            for link in self.links[&item].fragments[fragment].iter().filter(|&&link| seen.links.insert(link)) {
                members.extend(self.holders[link].iter().filter(|&&member| seen.members.insert(member)));
            }
            next += 1;
        }
        members.sort_by_cached_key(|&(item, fragment)| (self.links[&item].name, fragment));
        members.into()
    }
}

#[derive(Default)]
struct Seen {
    members: FxHashSet<Member>,
    links: FxHashSet<Link>,
}
