//! Directed graphs over `0..n`, and their strongly connected components.

/// A list for each of `0..n`, in one allocation.
#[derive(Clone, Debug)]
pub struct Adjacency<T> {
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T: Copy> Adjacency<T> {
    /// Each list keeps the order of `pairs`.
    pub fn new(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; count + 2];
        pairs.clone().for_each(|(owner, _)| starts[owner + 2] += 1);
        for at in 2..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut entries = pairs.clone().next().map_or(Vec::new(), |(_, any)| vec![any; starts[count + 1] as usize]);
        for (owner, entry) in pairs {
            entries[starts[owner + 1] as usize] = entry;
            starts[owner + 1] += 1;
        }
        starts.pop();
        Self { starts, entries }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn lists(&self) -> impl DoubleEndedIterator<Item = &[T]> {
        (0..self.count()).map(|owner| &self[owner])
    }
}

impl<T> std::ops::Index<usize> for Adjacency<T> {
    type Output = [T];

    fn index(&self, owner: usize) -> &[T] {
        &self.entries[self.starts[owner] as usize..self.starts[owner + 1] as usize]
    }
}

/// The members of each component. A component comes after all that it has edges to (Tarjan's algorithm).
pub fn strong_components(edges: &Adjacency<usize>) -> Adjacency<usize> {
    const DONE: usize = usize::MAX;
    let mut components = Adjacency { starts: vec![0], entries: Vec::with_capacity(edges.count()) };
    // One more than the lowest position on `open` that a node reaches; 0 until it is visited.
    let mut lowest = vec![0; edges.count()];
    let mut open = Vec::new();
    let mut path = Vec::new();
    for start in 0..edges.count() {
        let mut next = (lowest[start] == 0).then_some(start);
        loop {
            if let Some(node) = next.take() {
                open.push(node);
                lowest[node] = open.len();
                path.push((node, open.len(), 0));
            }
            let Some((node, position, edge)) = path.last_mut() else { break };
            match edges[*node].get(*edge) {
                Some(&target) if lowest[target] == 0 => next = Some(target),
                Some(&target) => {
                    lowest[*node] = lowest[*node].min(lowest[target]);
                    *edge += 1;
                }
                None => {
                    if lowest[*node] == *position {
                        for member in open.drain(*position - 1..) {
                            lowest[member] = DONE;
                            components.entries.push(member);
                        }
                        components.starts.push(components.entries.len() as u32);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn components_come_after_their_targets() {
        let edges = Adjacency::new(5, [(0, 1), (1, 2), (2, 1), (2, 3), (4, 0), (4, 4)].into_iter());
        assert_eq!(strong_components(&edges).lists().collect::<Vec<_>>(), [&[3][..], &[1, 2], &[0], &[4]]);
    }
}
