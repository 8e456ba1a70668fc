//! The findings of a type together with those in it, or behind its pointers. Each is worked out once, however many items
//! share it. They are no queries, since types lead to each other in circles and in chains of any length.

use std::mem::discriminant;
use std::sync::Arc;

use pointee_ir::Type;
use pointee_types::{Adjacency, strong_components};
use rustc_hash::FxHashMap;

use super::own::{self, Finding, Usage};

/// The most refused types, and the most foreign images, that are reported of one type.
const MAX_FAULTS: usize = 8;

pub(crate) type Findings = Vec<Arc<Finding>>;

/// An entry depends on its type alone, so no edit outdates it.
#[derive(Default)]
pub(crate) struct Summaries {
    held: FxHashMap<(Type, Usage), Findings>,
    reached: FxHashMap<Type, Findings>,
}

impl Summaries {
    /// Those of a type and its members, whose nesting the parser bounds.
    pub(crate) fn held(&mut self, ty: Type, usage: Usage) -> &Findings {
        if !self.held.contains_key(&(ty, usage)) {
            let ((own, parts), mut all) = (own::of(ty, usage), Findings::new());
            for part in parts.into_iter().filter(|_| !ty.is_pointer()) {
                merge(&mut all, self.held(part, usage));
            }
            merge(&mut all, &Vec::from_iter(own.into_iter().map(Arc::new)));
            self.held.insert((ty, usage), all);
        }
        &self.held[&(ty, usage)]
    }

    /// For each root, those of all that it leads to, as pointees.
    pub(crate) fn reached(&mut self, roots: &[Type]) -> impl Iterator<Item = &Findings> {
        let (mut new, mut indices) = (Vec::new(), FxHashMap::default());
        let mut index_of = |ty: Type, new: &mut Vec<Type>| {
            let push = || (new.len(), new.push(ty)).0;
            (!self.reached.contains_key(&ty)).then(|| *indices.entry(ty).or_insert_with(push))
        };
        roots.iter().for_each(|&root| _ = index_of(root, &mut new));
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        while let Some(&ty) = new.get(nodes.len()) {
            let (own, parts) = own::of(ty, Usage::Pointee);
            edges.extend(parts.iter().filter_map(|&part| Some((nodes.len(), index_of(part, &mut new)?))));
            nodes.push((Vec::from_iter(own.into_iter().map(Arc::new)), parts));
        }
        for circle in strong_components(&Adjacency::new(new.len(), edges.into_iter())).lists() {
            let mut found = Findings::new();
            for (own, parts) in circle.iter().map(|&index| &nodes[index]) {
                found.extend(parts.iter().filter_map(|part| self.reached.get(part)).flatten().chain(own).cloned());
            }
            // Which type of a circle was asked for first must not show.
            if circle.len() > 1 {
                found.sort_by_cached_key(|finding| format!("{finding:?}"));
            }
            let mut all = Findings::new();
            merge(&mut all, &found);
            self.reached.extend(circle.iter().map(|&index| (new[index], all.clone())));
        }
        roots.iter().map(|root| &self.reached[root])
    }
}

fn merge(all: &mut Findings, more: &Findings) {
    for new in more {
        let is_same = |old: &Arc<Finding>| match (&**old, &**new) {
            (Finding::Need(old), Finding::Need(new)) => old.need == new.need,
            (Finding::Refused(old, _), Finding::Refused(new, _)) => old == new,
            (Finding::ForeignImage(old), Finding::ForeignImage(new)) => old == new,
            _ => false,
        };
        let has_room = || {
            let alike = all.iter().filter(|old| discriminant(&***old) == discriminant(&**new));
            matches!(**new, Finding::Need(_)) || alike.count() < MAX_FAULTS
        };
        if !all.iter().any(is_same) && has_room() {
            all.push(new.clone());
        }
    }
}
