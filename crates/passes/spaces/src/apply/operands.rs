//! Brings each operand into the space that its instruction needs.

use pointee_ir::{Binary, Body, Builder, Cast, IntPredicate, Op, Rewrite, Space, Type, Value};
use rustc_hash::FxHashMap;

use super::Applier;
use crate::set::Spaces;

impl Applier<'_> {
    pub(super) fn convert_operands(&mut self, body: &mut Body) {
        let (source, mut on_edges) = (self.source, FxHashMap::<Value, Vec<(Value, usize)>>::default());
        for &phi in source.layout.iter().flat_map(|&block| source.phis(block)) {
            for (at, edge) in source.operands(phi).chunks_exact(2).enumerate() {
                let last = source.as_block(edge[1]).and_then(|block| source[block].instructions.last());
                if let Some(&last) = last.filter(|_| source.ty(phi).has_pointers() || source.is_constant(edge[0])) {
                    on_edges.entry(last).or_default().push((phi, 2 * at));
                }
            }
        }
        body.rewrite(|builder, value| {
            // The edges from one block must have the very same value.
            let mut converted = FxHashMap::default();
            for &(phi, at) in on_edges.get(&value).into_iter().flatten() {
                let new =
                    *converted.entry(phi).or_insert_with(|| self.operand(builder, phi, at, Some(self.space(phi))));
                builder.operands_mut(phi)[at] = new;
            }
            self.instruction(builder, value)
        });
        if let Some(&entry) = body.layout.first() {
            body[entry].instructions.splice(..0, self.allocas.drain(..));
        }
    }

    fn instruction(&mut self, builder: &mut Builder<'_>, value: Value) -> Rewrite {
        let source = self.source;
        let (op, operands) = (source.op(value), source.operands(value));
        match op {
            Op::Phi => return Rewrite::Keep,
            Op::Call if self.notes.calls.contains_key(&value) => return self.call(builder, value),
            Op::ICmp(predicate) if self.is_flat(operands[0]) => return self.compare(builder, value, predicate),
            _ => {}
        }
        for at in usize::from(op == Op::Call)..operands.len() {
            let new = self.operand(builder, value, at, self.wanted(value, at));
            builder.operands_mut(value)[at] = new;
        }
        if op == Op::Cast(Cast::AddrSpace) && builder.ty(value) == builder.ty(builder.operands(value)[0]) {
            builder[value].op = Op::Cast(Cast::Bitcast);
        }
        Rewrite::Keep
    }

    /// The space that a flat operand must have; `None` if any will do.
    pub(super) fn wanted(&self, user: Value, at: usize) -> Option<Space> {
        let source = self.source;
        let (ty, operand) = (source.ty(user), source.ty(source.operands(user)[at]));
        let takes_any = match source.op(user) {
            Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) => at == 0,
            Op::Store(_) => at == 1,
            Op::Cast(Cast::AddrSpace) | Op::Foreign(_) => true,
            Op::ExtractValue | Op::ExtractElement => true,
            Op::Spirv(_) | Op::OpenCl(_) => ty.has_pointers(),
            Op::Call => {
                let name = source.callee(user).map_or("", |name| name.as_str());
                match ty == Type::VOID {
                    true => at != if name.starts_with("llvm.masked.") { 1 } else { 2 },
                    false => operand != ty || name.starts_with("llvm.masked.") && at == 1,
                }
            }
            _ => false,
        };
        self.node(user).filter(|_| !takes_any).map(|node| self.version.spaces[node].space())
    }

    /// An operand of an instruction, converted if it is flat.
    pub(super) fn operand(
        &mut self,
        builder: &mut Builder<'_>,
        user: Value,
        at: usize,
        wanted: Option<Space>,
    ) -> Value {
        let (old, current) = (self.source.operands(user)[at], builder.operands(user)[at]);
        match wanted {
            _ if self.source.is_constant(old) => self.constant(builder, old, wanted.unwrap_or(self.space(old))),
            Some(space) if self.is_flat(old) => self.convert(builder, current, space),
            _ => current,
        }
    }

    /// Two named spaces have only null and plain numbers in common, which keep their bits.
    pub(super) fn convert(&self, builder: &mut Builder<'_>, pointer: Value, space: Space) -> Value {
        let ty = builder.ty(pointer);
        let Some(from) = ty.scalar().space().filter(|&from| from != space) else { return pointer };
        let wanted = ty.with_scalar(Type::pointer(space));
        if from == Space::GENERIC || space == Space::GENERIC {
            return builder.cast(Cast::AddrSpace, pointer, wanted);
        }
        let address = self.address(builder, pointer);
        builder.cast(Cast::IntToPtr, address, wanted)
    }

    pub(super) fn address(&self, builder: &mut Builder<'_>, pointer: Value) -> Value {
        builder.cast(Cast::PtrToInt, pointer, builder.ty(pointer).with_scalar(self.view.pointer_width().int()))
    }

    /// Pointers into two named spaces need no generic one: they are equal only if both are null.
    fn compare(&mut self, builder: &mut Builder<'_>, value: Value, predicate: IntPredicate) -> Rewrite {
        let spaces = [0, 1].map(|at| match self.source.operands(value)[at] {
            operand if self.is_number(operand) => Spaces::default(),
            operand => self.spaces(operand),
        });
        let both = spaces[0].union(spaces[1]);
        if !both.is_mixed() || spaces.iter().any(|spaces| spaces.space() == Space::GENERIC) {
            let operands = [0, 1].map(|at| self.operand(builder, value, at, Some(both.space())));
            builder.set_operands(value, &operands);
            return Rewrite::Keep;
        }
        let [left, right] = [0, 1].map(|at| {
            let pointer = self.operand(builder, value, at, None);
            self.address(builder, pointer)
        });
        let may_overlap = both == Spaces::of(Space::GLOBAL).union(Spaces::of(Space::CONSTANT));
        if may_overlap || !matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) {
            return Rewrite::Replace(builder.icmp(predicate, left, right));
        }
        let (either, zero) = (builder.binary(Binary::Or, left, right), builder.zero(builder.ty(left)));
        Rewrite::Replace(builder.icmp(predicate, either, zero))
    }
}
