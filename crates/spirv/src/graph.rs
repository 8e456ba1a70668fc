//! Predecessors and dominators of a control-flow graph, in near-linear time and without recursion.

/// What a graph calls a block.
pub trait Node: Copy + Ord {
    /// It is below the count of the graph's nodes.
    fn index(self) -> usize;
}

impl Node for usize {
    fn index(self) -> usize {
        self
    }
}

/// The blocks that branch to each block, once for each edge, in the order of their indices.
#[derive(Clone, Debug)]
pub struct Predecessors<N> {
    /// Sorted by target.
    sources: Vec<N>,
    starts: Vec<u32>,
}

impl<N: Node> Predecessors<N> {
    /// Each edge is its target, and then its source.
    pub fn new(count: usize, mut edges: Vec<(N, N)>) -> Self {
        edges.sort_unstable();
        let mut starts = vec![0; count + 1];
        edges.iter().for_each(|(to, _)| starts[to.index() + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        Self { sources: edges.into_iter().map(|(_, from)| from).collect(), starts }
    }

    pub fn of(&self, block: N) -> &[N] {
        &self.sources[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }
}

const NONE: usize = usize::MAX;

/// The dominator tree, by Lengauer and Tarjan's algorithm with path compression.
#[derive(Clone, Debug)]
pub struct Dominators<N> {
    /// Each block's place in a depth-first search, which indexes the other tables.
    numbers: Vec<usize>,
    blocks: Vec<N>,
    immediate: Vec<usize>,
    /// The first place and the size of each subtree, in a preorder of the tree.
    subtrees: Vec<(usize, usize)>,
}

impl<N: Node> Dominators<N> {
    pub fn new<I: Iterator<Item = N>>(
        entry: Option<N>,
        predecessors: &Predecessors<N>,
        successors: impl Fn(N) -> I,
    ) -> Self {
        let count = predecessors.starts.len() - 1;
        let mut numbers = vec![NONE; count];
        let (mut blocks, mut parents) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut pending: Vec<_> = entry.map(|entry| (entry, 0)).into_iter().collect();
        while let Some((block, parent)) = pending.pop() {
            if numbers[block.index()] == NONE {
                numbers[block.index()] = blocks.len();
                pending.extend(successors(block).map(|next| (next, blocks.len())));
                blocks.push(block);
                parents.push(parent);
            }
        }
        let sources = |node: usize| predecessors.of(blocks[node]).iter().map(|from| numbers[from.index()]);
        let immediate = immediate_dominators(&parents, |node| sources(node).filter(|&from| from != NONE));
        Self { subtrees: subtrees(&immediate), numbers, blocks, immediate }
    }

    pub fn is_reachable(&self, block: N) -> bool {
        self.numbers[block.index()] != NONE
    }

    /// `None` for the entry and for an unreachable block.
    pub fn immediate(&self, block: N) -> Option<N> {
        let number = Some(self.numbers[block.index()]).filter(|&number| number != NONE && number != 0)?;
        Some(self.blocks[self.immediate[number]])
    }

    /// Whether every path from the entry to `block` passes `dominator`. That holds for any unreachable `block`.
    pub fn dominates(&self, dominator: N, block: N) -> bool {
        let subtree = |block: N| self.subtrees.get(self.numbers[block.index()]);
        let Some((place, _)) = subtree(block) else { return true };
        subtree(dominator).is_some_and(|&(first, size)| (first..first + size).contains(place))
    }
}

fn immediate_dominators<I: Iterator<Item = usize>>(parents: &[usize], sources: impl Fn(usize) -> I) -> Vec<usize> {
    let count = parents.len();
    let identity: Vec<usize> = (0..count).collect();
    let mut forest = Forest { ancestors: vec![NONE; count], best: identity.clone(), semi: identity, path: Vec::new() };
    let mut immediate = vec![0; count];
    // The nodes with one semidominator are a linked list.
    let (mut first_waiting, mut next_waiting) = (vec![NONE; count], vec![NONE; count]);
    for node in (1..count).rev() {
        for source in sources(node) {
            let best = forest.evaluate(source);
            forest.semi[node] = forest.semi[node].min(forest.semi[best]);
        }
        next_waiting[node] = std::mem::replace(&mut first_waiting[forest.semi[node]], node);
        let parent = parents[node];
        forest.ancestors[node] = parent;
        let mut waiting = std::mem::replace(&mut first_waiting[parent], NONE);
        while waiting != NONE {
            let best = forest.evaluate(waiting);
            immediate[waiting] = if forest.semi[best] < forest.semi[waiting] { best } else { parent };
            waiting = next_waiting[waiting];
        }
    }
    for node in 1..count {
        if immediate[node] != forest.semi[node] {
            immediate[node] = immediate[immediate[node]];
        }
    }
    immediate
}

struct Forest {
    ancestors: Vec<usize>,
    best: Vec<usize>,
    semi: Vec<usize>,
    path: Vec<usize>,
}

impl Forest {
    /// The node with the least semidominator on the way from `node` to its root.
    fn evaluate(&mut self, node: usize) -> usize {
        let mut at = node;
        while self.ancestors[at] != NONE && self.ancestors[self.ancestors[at]] != NONE {
            self.path.push(at);
            at = self.ancestors[at];
        }
        while let Some(at) = self.path.pop() {
            let ancestor = self.ancestors[at];
            if self.semi[self.best[ancestor]] < self.semi[self.best[at]] {
                self.best[at] = self.best[ancestor];
            }
            self.ancestors[at] = self.ancestors[ancestor];
        }
        self.best[node]
    }
}

/// A node's dominator has a lower number, so two sweeps do without a walk of the tree.
fn subtrees(immediate: &[usize]) -> Vec<(usize, usize)> {
    let mut subtrees = vec![(0, 1); immediate.len()];
    (1..immediate.len()).rev().for_each(|node| subtrees[immediate[node]].1 += subtrees[node].1);
    let mut next_free = vec![1; immediate.len()];
    for node in 1..immediate.len() {
        subtrees[node].0 = next_free[immediate[node]];
        next_free[immediate[node]] += subtrees[node].1;
        next_free[node] = subtrees[node].0 + 1;
    }
    subtrees
}
