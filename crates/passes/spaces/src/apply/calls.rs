//! Calls: each goes to its version of the callee, and an indirect one becomes a choice among direct ones.

use pointee_ir::{Builder, Flags, Op, ParameterAttributes, Rewrite, Space, Symbol, Type, Value, Values};
use pointee_legalize::Layouts;

use super::Applier;
use crate::collect::{by_value, function_named};
use crate::graph::Callee;
use crate::plan::Target;

fn call_intrinsic(builder: &mut Builder<'_>, name: &str, arguments: &[Value]) {
    let callee = builder.constant(Op::Global(Symbol::new(name)), Type::pointer(Space::PRIVATE), &[]);
    builder.push(Op::Call, Type::VOID, &[&[callee], arguments].concat());
}

impl Applier<'_> {
    pub(super) fn call(&mut self, builder: &mut Builder<'_>, call: Value) -> Rewrite {
        let (at, ty) = (self.notes.calls[&call], builder.ty(call));
        let (version, is_direct) = (self.version, matches!(self.graph.calls[at].callee, Callee::Direct(_)));
        match version.calls[at].as_deref() {
            None => {
                let given = self.graph.calls[at].arguments.iter();
                let spaces: Vec<_> = given.map(|it| it.map(|it| version.spaces[it.node].space())).collect();
                let callee = self.operand(builder, call, 0, None);
                let operands = self.with_arguments(builder, call, callee, &spaces);
                builder.set_operands(call, &operands);
                Rewrite::Keep
            }
            Some([target]) if is_direct => {
                let operands = self.operands_for(builder, call, target);
                builder.set_operands(call, &operands);
                Rewrite::Keep
            }
            Some(targets) => {
                let result = match targets {
                    [] => {
                        call_intrinsic(builder, "llvm.trap", &[]);
                        (ty != Type::VOID).then(|| builder.undef(ty))
                    }
                    [target] => Some(self.direct_call(builder, call, target)),
                    _ => self.choose(builder, call, targets),
                };
                result.filter(|_| ty != Type::VOID).map_or(Rewrite::Remove, Rewrite::Replace)
            }
        }
    }

    fn operands_for(&mut self, builder: &mut Builder<'_>, call: Value, target: &Target) -> Values {
        let old = self.source.operands(call)[0];
        let callee = match self.source.callee(call) {
            Some(name) if name == target.name => old,
            _ => builder.constant(Op::Global(target.name), Type::pointer(target.space), &[]),
        };
        self.with_arguments(builder, call, callee, &target.parameters)
    }

    fn with_arguments(
        &mut self,
        builder: &mut Builder<'_>,
        call: Value,
        callee: Value,
        spaces: &[Option<Space>],
    ) -> Values {
        let function = self.source.callee(call).and_then(|name| function_named(self.view, name));
        let argument = |(at, &space): (usize, &Option<Space>)| match by_value(self.source, call, function, at) {
            Some(attributes) if space.is_some() => {
                let given = self.operand(builder, call, at + 1, None);
                let copy = self.on_the_stack(builder, given, attributes, self.held(self.source.operands(call)[at + 1]));
                self.convert(builder, copy, space.unwrap_or_default())
            }
            _ => self.operand(builder, call, at + 1, space),
        };
        [callee].into_iter().chain(spaces.iter().enumerate().map(argument)).collect()
    }

    /// What is passed by value must be private.
    fn on_the_stack(
        &mut self,
        builder: &mut Builder<'_>,
        given: Value,
        attributes: ParameterAttributes,
        held: Space,
    ) -> Value {
        let private = Type::pointer(Space::PRIVATE);
        let copied = attributes.pointee.filter(|_| builder.ty(given).is_pointer() && builder.ty(given) != private);
        let Some((ty, layouts)) = copied.zip(Layouts::of_module(self.view.db())) else { return given };
        let copy = builder.add(
            Op::Alloca { ty: self.in_space(ty, held), align: attributes.align },
            private,
            Flags::empty(),
            &[],
        );
        builder[copy].origin = builder.origin;
        self.allocas.push(copy);
        let (size, is_volatile) = (builder.int(Type::I64, layouts.size(ty)), builder.zero(Type::I1));
        call_intrinsic(builder, "llvm.memcpy", &[copy, given, size, is_volatile]);
        copy
    }

    fn direct_call(&mut self, builder: &mut Builder<'_>, call: Value, target: &Target) -> Value {
        let (operands, ty) =
            (self.operands_for(builder, call, target), self.in_space(self.source.ty(call), target.result));
        let result = builder.push_with(Op::Call, ty, self.source[call].flags, &operands);
        if self.is_flat(call) { self.convert(builder, result, self.space(call)) } else { result }
    }

    /// The last target is the default, since the pointer can be no other.
    fn choose(&mut self, builder: &mut Builder<'_>, call: Value, targets: &[Target]) -> Option<Value> {
        let pointer = self.operand(builder, call, 0, None);
        let number = self.address(builder, pointer);
        let blocks: Vec<_> = targets.iter().map(|_| builder.new_block()).collect();
        let (&default, cases) = blocks.split_last()?;
        let mut switch = vec![number, builder.label(default)];
        for (target, &block) in targets.iter().zip(cases) {
            switch.extend([builder.int(builder.ty(number), target.number?), builder.label(block)]);
        }
        builder.push(Op::Switch, Type::VOID, &switch);
        let (after, mut edges) = (builder.new_block(), Vec::new());
        for (target, block) in targets.iter().zip(blocks) {
            builder.start_block(block);
            edges.extend([self.direct_call(builder, call, target), builder.label(block)]);
            builder.jump(after);
        }
        builder.start_block(after);
        let ty = builder.ty(call);
        (ty != Type::VOID).then(|| builder.push(Op::Phi, ty, &edges))
    }
}
