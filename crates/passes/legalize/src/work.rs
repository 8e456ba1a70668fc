//! The definition that is being legalised, and the walk over it that every step shares.

use pointee_ir::{Body, Builder, Definition, Op, Place, Rewrite, Value};

use crate::emitter::Emitter;
use crate::refusal::{self, Refusal};
use crate::stack::SPECIALIZED;
use crate::unit::Unit;

/// What becomes of an instruction.
pub(crate) type Lowered = Result<Rewrite, Refusal>;

pub(crate) struct Work<'a> {
    pub(crate) unit: Unit<'a>,
    pub(crate) definition: &'a mut Definition,
    pub(crate) refusals: Vec<(Place, Refusal)>,
}

impl Work<'_> {
    pub(crate) fn refuse(&mut self, value: Value, refusal: Refusal) {
        let Definition { header, body } = &*self.definition;
        let place = match body.initializer {
            Some(_) => Place::Definition(header.name),
            None => Place::Value(header.name, body[value].origin),
        };
        self.refusals.push((place, refusal));
    }

    /// Lowers each instruction, until one is past a limit.
    pub(crate) fn rewrite(&mut self, lower: impl FnMut(&Emitter, Value) -> Lowered) {
        self.rewrite_where(|_, _| true, lower);
    }

    /// See [`Body::rewrite_where`].
    pub(crate) fn rewrite_where(
        &mut self,
        is_wanted: impl Fn(&Body, Value) -> bool,
        mut lower: impl FnMut(&Emitter, Value) -> Lowered,
    ) {
        let max_values = refusal::max_values(self.unit.source.value_count);
        let (mut refusals, mut is_too_large) = (Vec::new(), false);
        let blocks = self.definition.body.block_count();
        self.definition.body.rewrite_where(is_wanted, |builder, value| {
            if is_too_large {
                return Rewrite::Keep;
            }
            let mut lowered = lower(&Emitter::new(builder, &self.unit), value);
            if builder.value_count() > max_values {
                let message = format!("the function expands to more than {max_values} values");
                lowered = Err(Refusal::limit(message, "use narrower integers and shorter vectors, or a loop"));
            }
            lowered.unwrap_or_else(|refusal| {
                is_too_large = refusal.is_limit();
                refusals.push((value, refusal));
                Rewrite::Keep
            })
        });
        refusals.into_iter().for_each(|(value, refusal)| self.refuse(value, refusal));
        if self.definition.body.block_count() > blocks {
            self.take_stranded_allocas();
        }
        self.end_step();
    }

    /// Splitting the entry block leaves some of its allocas in another.
    fn take_stranded_allocas(&mut self) {
        let body = &mut self.definition.body;
        for at in 1..body.layout.len() {
            let block = body.layout[at];
            let is_alloca = |&value: &&Value| matches!(body.op(*value), Op::Alloca { .. } | SPECIALIZED);
            let (allocas, rest): (Vec<Value>, _) = body[block].instructions.iter().partition(is_alloca);
            self.unit.allocas.get_mut().extend(allocas);
            body[block].instructions = rest;
        }
    }

    /// Builds straight-line code at the start of a function, or constant expressions for any other definition.
    pub(crate) fn prepend<T>(&mut self, origin: Value, build: impl FnOnce(&Emitter) -> T) -> T {
        let body = &mut self.definition.body;
        let Some(&entry) = body.layout.first() else {
            return build(&Emitter::new(&mut Builder::constants(body, origin), &self.unit));
        };
        let rest = std::mem::take(&mut body[entry].instructions);
        let built = build(&Emitter::new(&mut Builder::new(body, entry, origin), &self.unit));
        body[entry].instructions.extend(rest);
        self.end_step();
        built
    }

    fn end_step(&mut self) {
        self.unit.members.take();
        let body = &mut self.definition.body;
        if let Some(&entry) = body.layout.first() {
            body[entry].instructions.splice(..0, self.unit.allocas.take());
        }
    }

    /// Removes what this pass built and then had no use for, such as an aggregate whose members were used directly.
    pub(crate) fn remove_unused_helpers(&mut self) {
        let first_helper = self.unit.source.value_count;
        let body = &mut self.definition.body;
        let mut is_used = vec![false; body.value_count()];
        let is_needed = |body: &Body, value: Value| value.index() < first_helper || !is_pure(body.op(value));
        let mut pending: Vec<Value> = body.instructions().filter(|&value| is_needed(body, value)).collect();
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut is_used[value.index()], true) {
                pending.extend(body.operands(value));
            }
        }
        for at in 0..body.layout.len() {
            let block = body.layout[at];
            body[block].instructions.retain(|value| is_used[value.index()]);
        }
    }
}

fn is_pure(op: Op) -> bool {
    use Op::*;
    let moves_members = matches!(op, ExtractValue | InsertValue | ExtractElement | InsertElement);
    moves_members || matches!(op, Binary(_) | Cast(_) | ICmp(_) | Select | Gep(_))
}
