//! Where the pointers of a group may point, before any of them has a space: which cells are one, which of them share
//! their bytes with integers, and what each indirect call may call.

use pointee_ir::{DefinitionKind, Symbol, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::regions::Regions;
use crate::graph::{Call, Callee, Fact, Graph, Node, OWN_ADDRESS, Pointer, Sort, Use};
use crate::policy::Policy;

/// The buffers of all kernels, and what the pointers in them point to.
pub(super) const HOST: Node = 0;
/// All that other modules can reach.
pub(super) const OUTSIDE: Node = 1;
/// What an integer may be the address of.
pub(super) const WILD: Node = 2;

/// The most functions that one call chooses among.
const MAX_CALLEES: usize = 256;
/// Each round may find callees whose calls need another. After so many, everything may point anywhere.
const MAX_ROUNDS: usize = 24;
/// An access of more bytes is taken to overlap every cell of its region.
const MAX_ACCESS: u64 = 256;

/// The index of an item in its group.
pub(super) type Member = usize;

pub(super) struct Aliasing<'a> {
    pub(super) graphs: &'a [(Symbol, &'a Graph)],
    pub(super) members: FxHashMap<Symbol, Member>,
    pub(super) regions: Regions,
    first_nodes: Vec<Node>,
    width: u64,
    /// The members that a direct call or an address names.
    used: FxHashSet<Member>,
    has_kernel: bool,
    /// The functions whose addresses are taken.
    addressed: Vec<Member>,
    /// The callees of each indirect call that has only known ones.
    callees: FxHashMap<(Member, usize), Vec<Member>>,
    /// The cells whose pointers may become integers, or come from them.
    pub(super) wild_cells: FxHashSet<Pointer>,
}

impl<'a> Aliasing<'a> {
    pub(super) fn of(graphs: &'a [(Symbol, &'a Graph)], policy: Policy, width: u64) -> Self {
        let mut regions = Regions::default();
        regions.add(WILD + 1);
        [HOST, OUTSIDE, WILD].into_iter().for_each(|node| regions.step(node, 1));
        [HOST, OUTSIDE].into_iter().for_each(|node| regions.hold(Pointer::to(node), node));
        let members: FxHashMap<_, _> = graphs.iter().enumerate().map(|(at, &(name, _))| (name, at)).collect();
        let mut this = Self {
            first_nodes: graphs.iter().map(|(_, graph)| regions.add(graph.sorts.len())).collect(),
            used: graphs.iter().flat_map(|(_, it)| it.symbols()).filter_map(|it| members.get(&it)).copied().collect(),
            has_kernel: graphs.iter().any(|(_, graph)| graph.is_kernel),
            graphs,
            members,
            regions,
            width,
            addressed: Vec::new(),
            callees: FxHashMap::default(),
            wild_cells: FxHashSet::default(),
        };
        (0..graphs.len()).for_each(|member| this.add(member, policy));
        this.addressed.sort_unstable();
        this.addressed.dedup();
        this.settle();
        this
    }

    pub(super) fn graph(&self, member: Member) -> &'a Graph {
        self.graphs[member].1
    }

    /// A pointer of a member among those of the group.
    pub(super) fn pointer(&self, member: Member, pointer: Pointer) -> Pointer {
        Pointer { node: self.first_nodes[member] + pointer.node, ..pointer }
    }

    fn node(&self, member: Member, node: Node) -> Pointer {
        self.pointer(member, Pointer::to(node))
    }

    pub(super) fn region(&self, member: Member, node: Node) -> Node {
        self.regions.region(self.first_nodes[member] + node)
    }

    pub(super) fn is_in(&self, member: Member, node: Node, region: Node) -> bool {
        self.region(member, node) == self.regions.region(region)
    }

    /// Whether another module may use a member by its name. What a program's own kernels use is taken to be its own.
    pub(super) fn is_shared(&self, member: Member) -> bool {
        let graph = self.graph(member);
        !graph.is_kernel
            && (!graph.is_defined || graph.is_exported && !(self.has_kernel && self.used.contains(&member)))
    }

    /// Whether a function needs a real address.
    pub(super) fn escapes(&self, function: Member) -> bool {
        self.graph(function).kind == DefinitionKind::Function && self.is_in(function, OWN_ADDRESS, OUTSIDE)
    }

    /// The number that stands for the address of a function. Its low bits are free, as those of an address are.
    pub(super) fn number(&self, function: Member) -> Option<u64> {
        let rank = self.addressed.binary_search(&function).ok().filter(|_| !self.escapes(function))?;
        Some(16 * (rank as u64 + 1))
    }

    /// `None` if the call may go to a function that the module does not show.
    pub(super) fn callees(&self, member: Member, call: usize) -> Option<&[Member]> {
        match self.graph(member).calls[call].callee {
            Callee::Direct(name) => self.members.get(&name).map(std::slice::from_ref),
            Callee::Indirect(..) => self.callees.get(&(member, call)).map(Vec::as_slice),
        }
    }

    fn put_in(&mut self, member: Member, node: Node, region: Node) {
        self.regions.unite(self.node(member, node), Pointer::to(region));
    }

    fn add(&mut self, member: Member, policy: Policy) {
        let graph = self.graph(member);
        for &fact in &graph.facts {
            match fact {
                Fact::Aliases(a, b) => self.regions.unite(self.pointer(member, a), self.pointer(member, b)),
                Fact::Steps(node, bytes) => self.regions.step(self.node(member, node).node, bytes),
                Fact::Holds(at, node, _) => self.regions.hold(self.pointer(member, at), self.node(member, node).node),
                Fact::Forged(node) => self.put_in(member, node, WILD),
                Fact::Names { node, name, .. } => self.name(member, node, name, policy),
                _ => {}
            }
        }
        for (at, call) in graph.calls.iter().enumerate() {
            match call.callee {
                Callee::Indirect(node, _) if policy.keeps_function_pointers => self.put_in(member, node, OUTSIDE),
                Callee::Indirect(..) => {}
                Callee::Direct(_) => {
                    let callee = self.callees(member, at).map(|callees| callees[0]);
                    callee.into_iter().for_each(|callee| self.bind(member, call, callee));
                }
            }
        }
        match graph.kind {
            DefinitionKind::Function if graph.is_kernel => {
                graph.interface().for_each(|node| self.put_in(member, node, HOST))
            }
            DefinitionKind::Function if self.is_shared(member) => self.share_interface(member),
            DefinitionKind::Variable if graph.is_exported => {
                if !graph.is_constant || !graph.is_defined {
                    self.put_in(member, OWN_ADDRESS, HOST);
                }
                if self.is_shared(member) && graph.shape.has_pointers() {
                    self.put_in(member, OWN_ADDRESS, OUTSIDE);
                }
            }
            _ => {}
        }
    }

    fn name(&mut self, member: Member, node: Node, name: Symbol, policy: Policy) {
        let Some(&named) = self.members.get(&name) else { return };
        self.regions.unite(self.node(member, node), self.node(named, OWN_ADDRESS));
        let graph = self.graph(named);
        if graph.kind == DefinitionKind::Function {
            self.addressed.push(named);
            if policy.keeps_function_pointers || graph.sorts[OWN_ADDRESS] == Sort::Named(pointee_ir::Space::CODE) {
                self.put_in(named, OWN_ADDRESS, OUTSIDE);
            }
        }
    }

    fn share_interface(&mut self, function: Member) {
        self.graph(function).interface().for_each(|node| self.put_in(function, node, OUTSIDE));
    }

    /// A pointer that is passed or returned as something else counts as an integer.
    fn bind(&mut self, member: Member, call: &Call, callee: Member) {
        let graph = self.graph(callee);
        let parameters = graph.parameters.iter().map(|it| it.node).chain(std::iter::repeat(None));
        let pairs =
            call.arguments.iter().copied().zip(parameters).chain([(call.result.map(Pointer::to), graph.result)]);
        for (at, (own, theirs)) in pairs.enumerate() {
            let is_ignored = at == call.arguments.len() && own.is_none();
            let (own, theirs) = (own.map(|it| self.pointer(member, it)), theirs.map(|it| self.node(callee, it)));
            if !is_ignored {
                self.regions.unite(own.unwrap_or(Pointer::to(WILD)), theirs.unwrap_or(Pointer::to(WILD)));
            }
        }
    }

    fn settle(&mut self) {
        let mut is_settled = false;
        for round in 0.. {
            let before = self.regions.changes;
            if round == MAX_ROUNDS {
                (WILD..self.regions.len()).for_each(|node| self.regions.unite(Pointer::to(node), Pointer::to(WILD)));
            }
            self.find_callees(is_settled);
            self.find_wild_cells();
            if self.regions.changes == before && std::mem::replace(&mut is_settled, true) {
                return;
            }
        }
    }

    /// Once all else `is_settled`, a pointer from the host that is no known function is a real one.
    fn find_callees(&mut self, is_settled: bool) {
        let (mut by_parameters, mut with_functions) = (FxHashMap::<_, Vec<Member>>::default(), FxHashSet::default());
        let parts = |shape: Type| (shape.children().next(), Vec::from_iter(shape.children().skip(1)));
        for function in self.addressed.clone() {
            let region = self.region(function, OWN_ADDRESS);
            with_functions.insert(region);
            by_parameters.entry((region, parts(self.graph(function).shape).1)).or_default().push(function);
            if self.escapes(function) {
                self.share_interface(function);
            }
        }
        self.callees.clear();
        let calls =
            self.graphs.iter().enumerate().flat_map(|(member, (_, graph))| {
                graph.calls.iter().enumerate().map(move |(at, call)| (member, at, call))
            });
        for (member, at, call) in calls {
            let Callee::Indirect(node, shape) = call.callee else { continue };
            let (region, (result, parameters)) = (self.region(member, node), parts(shape));
            let alike = by_parameters.get(&(region, parameters)).map_or(&[][..], Vec::as_slice);
            let is_from_host = self.is_in(member, node, HOST) || self.is_in(member, node, WILD);
            let is_unknown = is_settled && is_from_host && !with_functions.contains(&region);
            if is_unknown || alike.len() > MAX_CALLEES || self.is_in(member, node, OUTSIDE) {
                let interface = call.arguments.iter().flatten().map(|argument| argument.node).chain(call.result);
                interface.chain([node]).for_each(|node| self.put_in(member, node, OUTSIDE));
                continue;
            }
            let fits =
                |&callee: &Member| result == Some(Type::VOID) || result == self.graph(callee).shape.children().next();
            let callees: Vec<_> = alike.iter().copied().filter(fits).collect();
            callees.iter().for_each(|&callee| self.bind(member, call, callee));
            self.callees.insert((member, at), callees);
        }
    }

    fn facts(&self) -> impl Iterator<Item = (Member, Fact)> + use<'a> {
        let graphs = self.graphs.iter().enumerate();
        graphs.flat_map(|(member, (_, graph))| graph.facts.iter().map(move |&fact| (member, fact)))
    }

    /// A pointer can travel as data from a cell that is read as data to one that is written so. Without the second kind,
    /// and without a pointer that is made of an integer, none arrives anywhere.
    fn find_wild_cells(&mut self) {
        let (mut as_data, mut whole) = (FxHashSet::default(), FxHashSet::default());
        let mut has_forgery = false;
        for (member, fact) in self.facts() {
            match fact {
                Fact::Data(at, size, how) if size > MAX_ACCESS => _ = whole.insert((self.region(member, at.node), how)),
                Fact::Data(at, size, how) => {
                    let cells = self.regions.overlapping(self.pointer(member, at), size, self.width);
                    as_data.extend(cells.map(|cell| (cell, how)));
                }
                Fact::Forged(_) => has_forgery = true,
                _ => {}
            }
        }
        let (mut travellers, mut cells) = (Vec::new(), FxHashSet::default());
        for (member, fact) in self.facts() {
            match fact {
                Fact::Holds(at, node, how) => {
                    let cell = self.regions.find(self.pointer(member, at));
                    let other = if how == Use::Read { Use::Write } else { Use::Read };
                    if as_data.contains(&(cell, other)) || whole.contains(&(cell.node, other)) {
                        has_forgery |= how == Use::Read;
                        travellers.push((member, node));
                        cells.insert(cell);
                    }
                }
                Fact::Exposed(node) => travellers.push((member, node)),
                _ => {}
            }
        }
        if has_forgery {
            travellers.into_iter().for_each(|(member, node)| self.put_in(member, node, WILD));
            self.wild_cells = cells;
        }
    }
}
