//! Decides the spaces of a group: first [where its pointers may point](aliasing), and then [in which
//! spaces](instances).

mod aliasing;
mod flow;
mod instances;
mod regions;

use pointee_ir::{Space, Symbol};
use pointee_pass::View;
use rustc_hash::FxHashMap;

use self::aliasing::{Aliasing, Member};
use self::flow::Variable;
pub(crate) use self::instances::MAX_INSTANCES;
use self::instances::Solver;
use crate::graph::{Fact, Graph, Node, OWN_ADDRESS, Reason, Sort};
use crate::policy::Policy;
use crate::set::{self, Spaces};

/// What a plan decides for one item.
#[derive(PartialEq, Eq)]
pub struct Part {
    /// The first is the item itself, and the others are its clones.
    pub(crate) versions: Vec<Version>,
    /// For each node, the space to write for the flat pointers in the types that describe its memory. Any would be
    /// right, and this one saves casts.
    pub(crate) held: Vec<Space>,
    /// The functions that it takes the address of, with the numbers that stand for those.
    pub(crate) numbers: FxHashMap<Symbol, u64>,
    pub(crate) is_enqueued: bool,
}

#[derive(PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) name: Symbol,
    /// By node.
    pub(crate) spaces: Vec<Spaces>,
    /// The callees of each call; `None` if they are not known.
    pub(crate) calls: Vec<Option<Vec<Target>>>,
}

#[derive(PartialEq, Eq)]
pub(crate) struct Target {
    pub(crate) name: Symbol,
    /// That of the function's own address.
    pub(crate) space: Space,
    pub(crate) number: Option<u64>,
    /// The space that each argument must have, if it is flat.
    pub(crate) parameters: Vec<Option<Space>>,
    pub(crate) result: Space,
}

/// Where one of a pointer's spaces comes from.
pub(crate) struct Origin {
    pub(crate) space: Space,
    pub(crate) item: Symbol,
    pub(crate) node: Node,
    pub(crate) reason: Reason,
}

/// A node in which several spaces meet.
pub(crate) struct Conflict {
    pub(crate) item: Symbol,
    pub(crate) node: Node,
    pub(crate) origins: Vec<Origin>,
}

fn solved<T>(view: View<'_>, graphs: &[(Symbol, &Graph)], answer: impl FnOnce(&Solver<'_>) -> T) -> T {
    let policy = Policy::of(view);
    answer(&Solver::solve(&Aliasing::of(graphs, policy, view.pointer_width().bytes()), policy))
}

/// The origins of the spaces of an item's node.
pub(crate) fn origins(view: View<'_>, graphs: &[(Symbol, &Graph)], item: Symbol, node: Node) -> Vec<Origin> {
    solved(view, graphs, |solver| {
        solver.origins(solver.instances[solver.live[solver.aliasing.members[&item]][0]].first + node)
    })
}

/// Fails if spaces meet and the target has no generic pointers.
pub(crate) fn plan(view: View<'_>, graphs: &[(Symbol, &Graph)]) -> Result<Vec<Part>, Conflict> {
    solved(view, graphs, |solver| {
        if let Some(conflict) = (!Policy::of(view).has_generic).then(|| solver.first_conflict()).flatten() {
            return Err(conflict);
        }
        let (names, held) = (solver.names(view), solver.held());
        Ok((0..graphs.len()).map(|member| solver.part(member, &names, &held)).collect())
    })
}

impl Solver<'_> {
    fn origins(&self, variable: Variable) -> Vec<Origin> {
        let origin = |(space, seed): (Space, flow::Seed)| Origin {
            space,
            item: self.aliasing.graphs[seed.member].0,
            node: seed.node,
            reason: seed.reason,
        };
        self.flow.seeds(variable).map(origin).collect()
    }

    /// The name of each live instance. That of a clone tells the spaces of its parameters.
    fn names(&self, view: View<'_>) -> FxHashMap<usize, Symbol> {
        let mut names = FxHashMap::default();
        for (live, &(name, _)) in self.live.iter().zip(self.aliasing.graphs) {
            names.insert(live[0], name);
            for &clone in &live[1..] {
                let word = |spaces: &Spaces| match spaces.is_empty() {
                    true => "null".to_owned(),
                    false => Vec::from_iter(spaces.iter().map(set::name)).join("_"),
                };
                let words: Vec<_> = self.instances[clone].key.iter().map(word).collect();
                let mut text = format!("{name}.{}", words.join("."));
                while view.item(Symbol::new(&text)).is_some() {
                    text.push('$');
                }
                names.insert(clone, Symbol::new(&text));
            }
        }
        names
    }

    /// For each region with flat pointers in it, their space. Of several, the generic one wins, and else any.
    fn held(&self) -> FxHashMap<Node, Space> {
        let mut held = FxHashMap::default();
        for (member, (_, graph)) in self.aliasing.graphs.iter().enumerate() {
            let first = self.instances[self.live[member][0]].first;
            for fact in &graph.facts {
                if let Fact::Holds(at, node, _) = *fact
                    && graph.sorts[node].is_deduced()
                {
                    let space = held.entry(self.aliasing.region(member, at.node)).or_insert(Space::PRIVATE);
                    *space = self.flow.spaces(first + node).space().max(*space);
                }
            }
        }
        held
    }

    fn first_conflict(&self) -> Option<Conflict> {
        self.flow.mixed.iter().find_map(|&variable| {
            let at = self.instances.partition_point(|instance| instance.first <= variable).checked_sub(1)?;
            let (member, node) = (self.instances[at].member, variable - self.instances[at].first);
            let is_seen = self.aliasing.graph(member).sorts.get(node)?.is_deduced() && self.live[member].contains(&at);
            is_seen.then(|| Conflict { item: self.aliasing.graphs[member].0, node, origins: self.origins(variable) })
        })
    }

    fn part(&self, member: Member, names: &FxHashMap<usize, Symbol>, held: &FxHashMap<Node, Space>) -> Part {
        let (aliasing, graph) = (self.aliasing, self.aliasing.graph(member));
        let version = |&at: &usize| {
            let instance = &self.instances[at];
            let targets = |(call, callees): (usize, &Vec<usize>)| {
                let count = graph.calls[call].arguments.len();
                aliasing
                    .callees(member, call)
                    .map(|_| callees.iter().map(|&it| self.target(it, names[&it], count)).collect())
            };
            Version {
                name: names[&at],
                spaces: (0..graph.sorts.len()).map(|node| self.flow.spaces(instance.first + node)).collect(),
                calls: instance.callees.iter().enumerate().map(targets).collect(),
            }
        };
        let number = |name| Some((name, aliasing.number(*aliasing.members.get(&name)?)?));
        let named = graph
            .facts
            .iter()
            .filter_map(|fact| if let Fact::Names { name, .. } = *fact { number(name) } else { None });
        let held_in = |node| held.get(&aliasing.region(member, node)).copied().unwrap_or(Space::PRIVATE);
        Part {
            versions: self.live[member].iter().map(version).collect(),
            held: (0..graph.sorts.len()).map(held_in).collect(),
            numbers: named.collect(),
            is_enqueued: self.enqueued.contains(&member),
        }
    }

    fn target(&self, instance: usize, name: Symbol, arguments: usize) -> Target {
        let (member, first) = (self.instances[instance].member, self.instances[instance].first);
        let graph = self.aliasing.graph(member);
        let space = |node: Option<Node>| match node {
            Some(node) => graph.sorts[node].is_deduced().then(|| self.flow.spaces(first + node).space()),
            None => Some(self.wild_spaces().space()),
        };
        Target {
            name,
            space: if let Sort::Named(space) = graph.sorts[OWN_ADDRESS] { space } else { Space::PRIVATE },
            number: self.aliasing.number(member),
            parameters: (0..arguments).map(|at| space(graph.parameters.get(at).and_then(|it| it.node))).collect(),
            result: space(graph.result).unwrap_or_default(),
        }
    }
}
