//! Giving each use of a pointer an address that needs no cast, or the one cast that serves most.

use pointee_ir::{Block, Body, Builder, Cast, Flags, Op, PointerWidth, Space, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::access::NumberAccess;
use crate::chain::{Chain, Start, Wanted};
use crate::derivation::{Ancestor, Lineage, parent, uncast};
use crate::is_pointer_cast;

/// An address this many steps from its root becomes a root itself, so that each use costs a bounded walk.
const MAX_STEPS: u8 = 12;
/// The casts of one root that are searched for a chain before another is made.
const MAX_VIEWS: usize = 16;

pub(crate) fn eliminate(body: &mut Body, width: PointerWidth) {
    let mut instructions = Vec::with_capacity(body.value_count());
    body.layout.iter().for_each(|&block| instructions.extend_from_slice(&body[block].instructions));
    let scratch = body.add_block();
    let mut eliminator = Eliminator {
        is_cast: vec![false; body.value_count()],
        steps: vec![0; body.value_count()],
        body,
        width,
        scratch,
        new_roots: FxHashMap::default(),
        views: FxHashMap::default(),
        reached: FxHashMap::default(),
        additions: FxHashMap::default(),
        preludes: FxHashMap::default(),
    };
    for &value in &instructions {
        if eliminator.body.ty(value).is_pointer() {
            eliminator.classify(value);
        }
    }
    for &value in &instructions {
        let Eliminator { body, is_cast, .. } = &eliminator;
        let uses_cast = || body.operands(value).iter().any(|operand| is_cast[operand.index()]);
        if !body.op(value).is_arithmetic() && uses_cast() && parent(body, value).is_none() {
            eliminator.serve(value);
        }
    }
    eliminator.place_additions();
}

struct Eliminator<'a> {
    body: &'a mut Body,
    width: PointerWidth,
    /// Where new instructions wait until they are given a place.
    scratch: Block,
    /// Whether a value derives from its root through a cast.
    is_cast: Vec<bool>,
    steps: Vec<u8>,
    /// The pointers that stand for addresses which are too far from their roots.
    new_roots: FxHashMap<Value, Value>,
    /// The casts of each root.
    views: FxHashMap<Value, SmallVec<[Value; 2]>>,
    reached: FxHashMap<(Value, Wanted), Value>,
    /// New instructions, by the instruction that they follow; `None` is the start of the function.
    additions: FxHashMap<Option<Value>, SmallVec<[Value; 4]>>,
    /// New instructions, by the load or store that they precede.
    preludes: FxHashMap<Value, Value>,
}

impl Eliminator<'_> {
    fn classify(&mut self, value: Value) {
        let Some(parent) = parent(self.body, value) else { return };
        let is_cast = is_pointer_cast(self.body, value);
        self.is_cast[value.index()] = is_cast || self.is_cast[parent.index()];
        self.steps[value.index()] = self.steps[parent.index()] + u8::from(!is_cast);
        if self.steps[value.index()] == MAX_STEPS && !is_cast {
            let root = self.reach(value, None);
            self.new_roots.insert(value, root);
            self.steps[value.index()] = 0;
        }
    }

    /// Rebuilds those operands of an instruction that come through a cast.
    fn serve(&mut self, user: Value) {
        let node = self.body[user];
        if let (Op::ICmp(_), &[a, b]) = (node.op, self.body.operands(user)) {
            return self.compare(user, [a, b]);
        }
        if NumberAccess::of(self.body, user).and_then(|access| self.access_without_cast(user, access)).is_some() {
            return;
        }
        let takes_any = node.flags.contains(Flags::ANY_POINTEE) || matches!(node.op, Op::Cast(Cast::PtrToInt));
        for at in 0..self.body.operands(user).len() {
            let operand = self.body.operands(user)[at];
            if self.is_cast[operand.index()] {
                let wanted = self.body.ty(operand).pointee().filter(|_| !takes_any);
                self.body.operands_mut(user)[at] = self.reach(uncast(self.body, operand), wanted);
            }
        }
    }

    /// Serves a load or store if no new cast is needed for that.
    fn access_without_cast(&mut self, user: Value, access: NumberAccess) -> Option<()> {
        let (address, width) = (uncast(self.body, self.body.operands(user)[access.pointer_at]), self.width);
        if self.known(address, Some(access.ty)).is_some() {
            return None;
        }
        let lineage = self.lineage(address);
        if let Some(pointer) = self.reach_without_cast(&lineage, access.ty) {
            self.body.operands_mut(user)[access.pointer_at] = pointer;
            return Some(());
        }
        let is_in_variable = matches!(self.body.op(lineage.root().value), Op::Alloca { .. });
        let other = access.other_pointee(self.body, is_in_variable, width)?;
        let pointer = self.known(address, Some(other)).or_else(|| self.reach_without_cast(&lineage, other))?;
        let origin = self.body[user].origin;
        access.redirect(&mut Builder::new(self.body, self.scratch, origin), pointer, other, width);
        self.preludes.extend(self.body[self.scratch].instructions.pop().map(|prelude| (user, prelude)));
        Some(())
    }

    /// SPIR-V orders pointers only as integers, so the pointees of a comparison need not agree.
    fn compare(&mut self, comparison: Value, operands: [Value; 2]) {
        let sources = operands.map(|operand| uncast(self.body, operand));
        let mut operands = sources.map(|source| self.reach(source, None));
        if self.body.ty(operands[0]) != self.body.ty(operands[1]) {
            let int = self.width.int();
            for (operand, source) in operands.iter_mut().zip(sources) {
                *operand = self.after(source, comparison, |builder| builder.cast(Cast::PtrToInt, *operand, int));
            }
        }
        self.body.set_operands(comparison, &operands);
    }

    /// The address of `value` as a pointer to `wanted`, defined right after `value`.
    fn reach(&mut self, value: Value, wanted: Wanted) -> Value {
        if let Some(known) = self.known(value, wanted) {
            return known;
        }
        let lineage = self.lineage(value);
        let pointer = (self.without_cast(&lineage, wanted))
            .or_else(|| self.through_new_view(&lineage, wanted))
            .unwrap_or_else(|| self.through_bytes(&lineage, wanted));
        self.reached.insert((value, wanted), pointer);
        pointer
    }

    fn reach_without_cast(&mut self, lineage: &Lineage, wanted: Type) -> Option<Value> {
        let pointer = self.without_cast(lineage, Some(wanted))?;
        self.reached.insert((lineage.ancestors[0].value, Some(wanted)), pointer);
        Some(pointer)
    }

    /// The address of `value` as a pointer to `wanted`, if the code has that already.
    fn known(&self, value: Value, wanted: Wanted) -> Option<Value> {
        let fits = wanted.is_none_or(|wanted| self.body.ty(value).pointee() == Some(wanted));
        if fits && !self.is_cast[value.index()] { Some(value) } else { self.reached.get(&(value, wanted)).copied() }
    }

    fn lineage(&self, address: Value) -> Lineage {
        Lineage::of(self.body, address, self.width, |value| self.new_roots.contains_key(&value))
    }

    /// The pointer that has an ancestor's address without a new cast, if there is one.
    fn settled(&self, ancestor: &Ancestor) -> Option<Value> {
        let uncast = (!self.is_cast[ancestor.value.index()]).then_some(ancestor.value);
        self.new_roots.get(&ancestor.value).copied().or(uncast)
    }

    fn root_pointer(&self, lineage: &Lineage) -> Value {
        self.settled(lineage.root()).unwrap_or(lineage.root().value)
    }

    fn without_cast(&mut self, lineage: &Lineage, wanted: Wanted) -> Option<Value> {
        let root = lineage.root();
        let root_pointee = self.body.ty(self.root_pointer(lineage)).pointee();
        // Stepping from a member to its neighbour would work, but hides from drivers that both are in one struct.
        let is_element = |this: &Self, pointer: Value| this.body.ty(pointer).pointee() == root_pointee;
        let settled = lineage.ancestors.iter().filter_map(|ancestor| Some((ancestor, self.settled(ancestor)?)));
        let (elements, members): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) =
            settled.partition(|&(ancestor, pointer)| is_element(self, pointer) || is_here(ancestor));
        let views = self.views.get(&root.value).into_iter().flatten().take(MAX_VIEWS).map(|&view| (root, view));

        let mut starts = elements.into_iter().chain(members).chain(views);
        let (chain, ancestor, pointer) = starts.find_map(|(ancestor, pointer)| {
            let is_whole_object = matches!(self.body.op(pointer), Op::Alloca { .. });
            let start = Start { pointee: self.body.ty(pointer).pointee()?, is_whole_object };
            Some((Chain::find(self.body, start, &ancestor.displacement, wanted, self.width)?, ancestor, pointer))
        })?;
        Some(self.follow(lineage, &chain, pointer, ancestor.is_in_bounds))
    }

    /// Casts the root to a type that has the address as a member: one that the source indexes it as, which may serve
    /// other members too, or else the wanted one.
    fn through_new_view(&mut self, lineage: &Lineage, wanted: Wanted) -> Option<Value> {
        let aggregates = lineage.indexed.iter().rev().copied().filter(|ty| ty.is_struct());
        let others = lineage.indexed.iter().copied();
        aggregates.chain(wanted).chain(others).find_map(|view| self.through_view(lineage, view, wanted))
    }

    fn through_view(&mut self, lineage: &Lineage, pointee: Type, wanted: Wanted) -> Option<Value> {
        let root = lineage.root();
        let start = Start { pointee, is_whole_object: false };
        let chain = Chain::find(self.body, start, &root.displacement, wanted, self.width)?;
        let pointer = self.root_pointer(lineage);
        let ty = pointee.pointer_to(self.space(pointer));
        let view = match self.reached.get(&(root.value, Some(pointee))) {
            Some(&known) if is_pointer_cast(self.body, known) => known,
            _ => {
                let view = self.after(root.value, root.value, |builder| builder.bitcast(pointer, ty));
                self.views.entry(root.value).or_default().push(view);
                self.reached.insert((root.value, Some(pointee)), view);
                view
            }
        };
        Some(self.follow(lineage, &chain, view, root.is_in_bounds))
    }

    /// For an address that is no whole number of elements from its root: reaches it as anything, and casts it there.
    fn through_bytes(&mut self, lineage: &Lineage, wanted: Wanted) -> Value {
        let value = lineage.ancestors[0].value;
        let any = wanted.map(|_| self.reach(value, None)).or_else(|| self.through_view(lineage, Type::I8, None));
        // Too many indices for a chain: the old instructions stay.
        let pointer = any.unwrap_or(value);
        let Some(wanted) = wanted else { return pointer };
        let ty = wanted.pointer_to(self.space(pointer));
        self.after(value, value, |builder| builder.bitcast(pointer, ty))
    }

    /// Builds a chain to the address, and the cast to its address space.
    fn follow(&mut self, lineage: &Lineage, chain: &Chain, pointer: Value, is_in_bounds: bool) -> Value {
        let value = lineage.ancestors[0].value;
        let (from, to) = (self.space(pointer), self.space(value));
        self.after(value, value, |builder| {
            let mut pointer = chain.build(builder, pointer, is_in_bounds);
            let pointee = builder.ty(pointer).pointee().unwrap_or(Type::I8);
            for space in [Space::GENERIC, to] {
                if from != to && builder.ty(pointer).space() != Some(space) {
                    pointer = builder.cast(Cast::AddrSpace, pointer, pointee.pointer_to(space));
                }
            }
            pointer
        })
    }

    fn space(&self, pointer: Value) -> Space {
        self.body.ty(pointer).space().unwrap_or_default()
    }

    /// Builds instructions that will follow `anchor`, on behalf of `source`.
    fn after(&mut self, anchor: Value, source: Value, build: impl FnOnce(&mut Builder<'_>) -> Value) -> Value {
        let (origin, first_new) = (self.body[source].origin, self.body.value_count());
        let result = build(&mut Builder::new(self.body, self.scratch, origin));
        let is_instruction = !self.body.is_constant(anchor) && !matches!(self.body.op(anchor), Op::Parameter(_));
        let is_derived = parent(self.body, source).is_some() && self.body.source_value(source).is_some();
        if is_derived && result.index() >= first_new {
            self.body[result].flags |= Flags::PRINCIPAL;
        }
        self.additions
            .entry(is_instruction.then_some(anchor))
            .or_default()
            .extend(self.body[self.scratch].instructions.drain(..));
        result
    }

    /// Phis and `alloca`s stay together at the start of their block, so what follows one of them follows all.
    fn place_additions(&mut self) {
        let mut waiting = self.additions.remove(&None).unwrap_or_default().into_vec();
        let mut old = Vec::new();
        for at in 0..self.body.layout.len() {
            let block = self.body.layout[at];
            old.clear();
            old.append(&mut self.body[block].instructions);
            let mut instructions = std::mem::take(&mut self.body[block].instructions);
            for &value in &old {
                let node = &self.body[value];
                if !waiting.is_empty() && !matches!(node.op, Op::Phi | Op::Alloca { .. }) {
                    instructions.append(&mut waiting);
                }
                instructions.extend(self.preludes.get(&value));
                instructions.push(value);
                if let Some(additions) = node.ty.is_pointer().then(|| self.additions.get(&Some(value))).flatten() {
                    waiting.extend_from_slice(additions);
                }
            }
            self.body[block].instructions = instructions;
        }
    }
}

fn is_here(ancestor: &Ancestor) -> bool {
    ancestor.displacement.constant == 0 && ancestor.displacement.terms.is_empty()
}
