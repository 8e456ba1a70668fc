//! Gives each node its spaces. A function has one *instance*, or one for each combination of spaces that it is called
//! with: a kernel always, since the host's must stay as it is, one that is always inlined, since that is free, and any
//! other on a target without generic pointers.

use std::collections::VecDeque;

use pointee_ir::{DefinitionKind, Space};
use rustc_hash::{FxHashMap, FxHashSet};

use super::aliasing::{Aliasing, HOST, Member, OUTSIDE, WILD};
use super::flow::{Flow, Seed, Variable};
use crate::graph::{Fact, Node, OWN_ADDRESS, Parameter, Pointer, Reason, Sort, Use};
use crate::policy::Policy;
use crate::set::Spaces;
use crate::signs::becomes_global;

/// The most instances of one function. Any further callers share one more.
pub(crate) const MAX_INSTANCES: usize = 32;

/// The spaces of an instance's [keyed](Solver::keyed) parameters; empty for the one that takes any.
type Key = Vec<Spaces>;

pub(super) struct Instance {
    pub(super) member: Member,
    pub(super) key: Key,
    pub(super) first: Variable,
    /// For each call, the instance of each of its callees.
    pub(super) callees: Vec<Vec<usize>>,
}

/// What has spaces beside the nodes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shared {
    Cell(Pointer),
    /// All pointers into one region become integers in one space, so that their differences mean something.
    Integers(Node),
    Address(Member),
}

pub(super) struct Solver<'a> {
    pub(super) aliasing: &'a Aliasing<'a>,
    pub(super) flow: Flow,
    pub(super) instances: Vec<Instance>,
    /// The instances of each member that the output has. The first keeps the name.
    pub(super) live: Vec<Vec<usize>>,
    pub(super) enqueued: FxHashSet<Member>,
    policy: Policy,
    by_key: Vec<FxHashMap<Key, usize>>,
    shared: FxHashMap<Shared, Variable>,
    /// The calls, by instance and index, that may need another callee when a variable grows.
    watchers: FxHashMap<Variable, Vec<(usize, usize)>>,
    pending_calls: VecDeque<(usize, usize)>,
    /// Seeds that count only where nothing else does.
    guesses: Vec<(Variable, Seed)>,
}

impl<'a> Solver<'a> {
    pub(super) fn solve(aliasing: &'a Aliasing<'a>, policy: Policy) -> Self {
        let members = 0..aliasing.graphs.len();
        let facts = aliasing.graphs.iter().flat_map(|(_, graph)| &graph.facts);
        let enqueued =
            facts.filter_map(|fact| if let Fact::Enqueues(name) = fact { aliasing.members.get(name) } else { None });
        let mut solver = Self {
            aliasing,
            flow: Flow::default(),
            instances: Vec::new(),
            live: Vec::new(),
            enqueued: enqueued.copied().collect(),
            policy,
            by_key: vec![FxHashMap::default(); members.len()],
            shared: FxHashMap::default(),
            watchers: FxHashMap::default(),
            pending_calls: VecDeque::new(),
            guesses: Vec::new(),
        };
        let mut roots: Vec<usize> = members.clone().filter_map(|member| solver.root(member)).collect();
        loop {
            solver.spread();
            solver.live = solver.reached_from(&roots);
            let unreached: Vec<_> = members.clone().filter(|&member| solver.live[member].is_empty()).collect();
            if unreached.is_empty() {
                return solver;
            }
            roots.extend(unreached.into_iter().map(|member| solver.instance(member, Key::new())));
        }
    }

    /// The instance that a member has whoever calls it.
    fn root(&mut self, member: Member) -> Option<usize> {
        let (graph, is_shared) = (self.aliasing.graph(member), self.aliasing.is_shared(member));
        let is_cloned = self.is_cloned(member);
        if is_cloned && !graph.is_kernel && !is_shared {
            return None;
        }
        let (space, reason) =
            if graph.is_kernel { (Space::GLOBAL, Reason::Kernel) } else { (Space::PRIVATE, Reason::Outside) };
        let keyed: Vec<_> = self.keyed(member).map(|(_, node)| node).collect();
        let instance = self.instance(member, if is_cloned { vec![Spaces::of(space); keyed.len()] } else { Key::new() });
        let first = self.instances[instance].first;
        let stated = match graph.kind {
            DefinitionKind::Function if is_shared && self.policy.has_generic => graph.interface().collect(),
            _ if is_cloned => keyed,
            _ => Vec::new(),
        };
        for node in stated.into_iter().filter(|&node| graph.sorts[node].is_deduced()) {
            self.flow.seed(first + node, space, Seed { member, node, reason });
        }
        if self.aliasing.escapes(member) {
            graph.interface().for_each(|node| self.tie_to_outside(member, first, node));
        } else if !graph.is_defined {
            // An import may return what it was given.
            let pairs = graph.parameters.iter().filter_map(|parameter| parameter.node.zip(graph.result));
            let deduced = pairs.filter(|&(parameter, _)| graph.sorts[parameter].is_deduced());
            deduced.for_each(|(parameter, result)| self.flow.connect(first + parameter, first + result));
        }
        Some(instance)
    }

    /// The parameters whose spaces the callers decide, each with its index.
    fn keyed(&self, member: Member) -> impl Iterator<Item = (usize, Node)> + use<'a> {
        let graph = self.aliasing.graph(member);
        let is_entry = graph.is_kernel && !self.enqueued.contains(&member);
        graph.parameters.iter().enumerate().filter_map(move |(at, &Parameter { node, is_by_value })| {
            let is_keyed = match graph.sorts[node?] {
                Sort::Named(space) => is_entry && becomes_global(space),
                sort => sort.is_deduced(),
            };
            (is_keyed && !is_by_value).then_some((at, node?))
        })
    }

    fn is_cloned(&self, member: Member) -> bool {
        let graph = self.aliasing.graph(member);
        let is_worth_it = !self.policy.has_generic || graph.is_always_inlined && !graph.is_exported;
        let may_be = graph.is_kernel || graph.is_defined && is_worth_it && !self.aliasing.escapes(member);
        may_be && self.keyed(member).next().is_some()
    }

    fn instance(&mut self, member: Member, key: Key) -> usize {
        let known = &self.by_key[member];
        let key = if known.len() < MAX_INSTANCES || known.contains_key(&key) { key } else { Key::new() };
        if let Some(&instance) = known.get(&key) {
            return instance;
        }
        let (graph, instance) = (self.aliasing.graph(member), self.instances.len());
        let first = self.flow.add(graph.sorts.len());
        self.by_key[member].insert(key.clone(), instance);
        self.instances.push(Instance { member, key, first, callees: vec![Vec::new(); graph.calls.len()] });
        for (node, &sort) in graph.sorts.iter().enumerate() {
            if let Sort::Named(space) = sort
                && (node != OWN_ADDRESS || !becomes_global(space))
            {
                self.flow.seed(first + node, space, Seed { member, node, reason: Reason::Stated });
            }
        }
        graph.facts.iter().for_each(|&fact| self.apply(member, first, fact));
        let address = self.variable(Shared::Address(member));
        self.flow.connect(first + OWN_ADDRESS, address);
        for (at, call) in graph.calls.iter().enumerate() {
            self.pending_calls.push_back((instance, at));
            for argument in call.arguments.iter().flatten() {
                self.watchers.entry(first + argument.node).or_default().push((instance, at));
            }
        }
        instance
    }

    fn variable(&mut self, shared: Shared) -> Variable {
        *self.shared.entry(shared).or_insert_with(|| self.flow.add(1))
    }

    fn wild(&mut self) -> Variable {
        self.variable(Shared::Integers(self.aliasing.regions.region(WILD)))
    }

    /// The spaces of a pointer that is passed as something else.
    pub(super) fn wild_spaces(&self) -> Spaces {
        let wild = self.shared.get(&Shared::Integers(self.aliasing.regions.region(WILD)));
        wild.map_or(Spaces::default(), |&wild| self.flow.spaces(wild))
    }

    fn apply(&mut self, member: Member, first: Variable, fact: Fact) {
        let (aliasing, sorts) = (self.aliasing, &self.aliasing.graph(member).sorts);
        let seed = |node, reason| Seed { member, node, reason };
        match fact {
            Fact::In(node, space, reason) if sorts[node].is_deduced() || node == OWN_ADDRESS => {
                self.flow.seed(first + node, space, seed(node, reason));
            }
            Fact::Flows(from, to) if sorts[to].is_deduced() => self.flow.connect(first + from, first + to),
            Fact::Names { node, name, is_function } if sorts[node].is_deduced() => match aliasing.members.get(&name) {
                Some(&named) if aliasing.escapes(named) => {
                    self.flow.seed(first + node, Space::PRIVATE, seed(node, Reason::Outside));
                }
                Some(&named) if aliasing.number(named).is_some() => self.apply(member, first, Fact::Number(node)),
                Some(&named) => {
                    let address = self.variable(Shared::Address(named));
                    self.flow.connect(address, first + node);
                }
                // The item has an error. No function moves to another space.
                None if is_function => self.flow.seed(first + node, Space::PRIVATE, seed(node, Reason::Outside)),
                None => self.flow.seed(first + node, Space::GLOBAL, seed(node, Reason::Variable)),
            },
            // A cast of a private or local pointer changes its bits, and one of a global pointer does not.
            Fact::Number(node) if sorts[node].is_deduced() && self.policy.has_generic && !self.policy.knows_private => {
                self.flow.seed(first + node, Space::GLOBAL, seed(node, Reason::Integer));
            }
            Fact::Exposed(node) => {
                let integers = self.variable(Shared::Integers(aliasing.region(member, node)));
                self.share(member, first, node, integers, Use::Write);
            }
            Fact::Forged(node) => {
                let wild = self.wild();
                self.share(member, first, node, wild, Use::Read);
                self.may_be_global(first, seed(node, Reason::Integer));
            }
            Fact::Holds(at, node, how) => self.hold(member, first, at, node, how),
            _ => {}
        }
    }

    /// A node is written to something shared, or read from it. One of a named space is not converted.
    fn share(&mut self, member: Member, first: Variable, node: Node, shared: Variable, how: Use) {
        match self.aliasing.graph(member).sorts[node] {
            Sort::Flat | Sort::Bundle => self.flow.tie(first + node, shared),
            Sort::Named(space) if how == Use::Write || space == Space::GENERIC => {
                self.flow.connect(first + node, shared)
            }
            _ => {}
        }
    }

    fn hold(&mut self, member: Member, first: Variable, at: Pointer, node: Node, how: Use) {
        let aliasing = self.aliasing;
        let cell = aliasing.regions.find(aliasing.pointer(member, at));
        let variable = self.variable(Shared::Cell(cell));
        self.share(member, first, node, variable, how);
        let seed = |reason| Seed { member, node, reason };
        if aliasing.wild_cells.contains(&cell) {
            let wild = self.wild();
            self.flow.tie(variable, wild);
            if how == Use::Read {
                self.may_be_global(first, seed(Reason::Integer));
            }
        }
        if aliasing.is_in(member, at.node, HOST) && how == Use::Read {
            self.may_be_global(first, seed(Reason::Host));
        }
        if aliasing.is_in(member, at.node, OUTSIDE) {
            self.tie_to_outside(member, first, node);
        }
    }

    fn may_be_global(&mut self, first: Variable, seed: Seed) {
        match self.aliasing.graph(seed.member).sorts[seed.node].is_deduced() {
            true if self.policy.knows_private => self.guesses.push((first + seed.node, seed)),
            true => self.flow.seed(first + seed.node, Space::GLOBAL, seed),
            false => {}
        }
    }

    fn tie_to_outside(&mut self, member: Member, first: Variable, node: Node) {
        if self.aliasing.graph(member).sorts[node].is_deduced() {
            let outside = self.variable(Shared::Cell(self.aliasing.regions.find(Pointer::to(OUTSIDE))));
            self.flow.tie(first + node, outside);
            if self.policy.has_generic {
                self.flow.seed(first + node, Space::PRIVATE, Seed { member, node, reason: Reason::Outside });
            }
        }
    }

    /// Calls wait until all else is known, so that few instances are made for spaces that then grow.
    fn spread(&mut self) {
        loop {
            while let Some(grown) = self.flow.advance() {
                self.pending_calls.extend(self.watchers.get(&grown).into_iter().flatten());
            }
            if let Some((instance, call)) = self.pending_calls.pop_front() {
                self.call(instance, call);
            } else if let Some((variable, seed)) = self.guesses.pop() {
                if self.flow.spaces(variable).is_empty() {
                    self.flow.seed(variable, Space::GLOBAL, seed);
                }
            } else {
                return;
            }
        }
    }

    fn call(&mut self, instance: usize, at: usize) {
        let (aliasing, &Instance { member, first, .. }) = (self.aliasing, &self.instances[instance]);
        let call = &aliasing.graph(member).calls[at];
        let Some(callees) = aliasing.callees(member, at) else {
            let interface = call.arguments.iter().flatten().map(|argument| argument.node).chain(call.result);
            return interface.for_each(|node| self.tie_to_outside(member, first, node));
        };
        let old = std::mem::take(&mut self.instances[instance].callees[at]);
        for (index, &callee) in callees.iter().enumerate() {
            let given = |(index, _)| {
                let argument: Option<Pointer> = call.arguments.get::<usize>(index).copied().flatten();
                argument.map_or(Spaces::default(), |argument| self.flow.spaces(first + argument.node))
            };
            let is_cloned = self.is_cloned(callee) && aliasing.graph(callee).is_defined;
            let called = match is_cloned {
                true => self.instance(callee, self.keyed(callee).map(given).collect()),
                false => self.by_key[callee].values().next().copied().expect("it has its root"),
            };
            self.instances[instance].callees[at].push(called);
            if old.get(index) != Some(&called) {
                self.bind(instance, at, called);
            }
        }
    }

    fn bind(&mut self, caller: usize, at: usize, callee: usize) {
        let [(own, first), (theirs, their_first)] =
            [caller, callee].map(|it| (self.aliasing.graph(self.instances[it].member), self.instances[it].first));
        let own_side = |node: Option<Node>| node.map(|node| (first + node, own.sorts[node]));
        let their_side = |node: Option<Node>| node.map(|node| (their_first + node, theirs.sorts[node]));
        for (index, argument) in own.calls[at].arguments.iter().enumerate() {
            let parameter = theirs.parameters.get(index).and_then(|parameter| parameter.node);
            self.pass(own_side(argument.map(|argument| argument.node)), their_side(parameter));
        }
        if own.calls[at].result.is_some() {
            self.pass(their_side(theirs.result), own_side(own.calls[at].result));
        }
    }

    fn pass(&mut self, from: Option<(Variable, Sort)>, to: Option<(Variable, Sort)>) {
        match (from, to) {
            (Some((from, Sort::Bundle)), Some((to, Sort::Bundle))) => self.flow.tie(from, to),
            (Some((from, _)), Some((to, sort))) if sort.is_deduced() => self.flow.connect(from, to),
            (Some((from, _)), None) => {
                let wild = self.wild();
                self.flow.connect(from, wild);
            }
            (None, Some((to, sort))) if sort.is_deduced() => {
                let wild = self.wild();
                self.flow.connect(wild, to);
            }
            _ => {}
        }
    }

    fn reached_from(&self, roots: &[usize]) -> Vec<Vec<usize>> {
        let (mut live, mut is_seen) = (vec![Vec::new(); self.by_key.len()], vec![false; self.instances.len()]);
        let mut pending: VecDeque<usize> = roots.iter().copied().collect();
        while let Some(instance) = pending.pop_front() {
            if !std::mem::replace(&mut is_seen[instance], true) {
                live[self.instances[instance].member].push(instance);
                pending.extend(self.instances[instance].callees.iter().flatten());
            }
        }
        live
    }
}
