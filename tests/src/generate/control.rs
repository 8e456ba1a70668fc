//! Statements that hold other statements: branches, loops that always end, calls and traps.

use std::collections::BTreeSet;

use super::types::{I64, Pointer, Space, Ty, list, random_int, random_type};
use super::writer::{Function, Value, Writer};
use super::{BUFFERS, MAX_DEPTH, Traps};

/// A value and the label of the block that it comes from.
type Incoming = (Value, String);

fn phi(incoming: &[Incoming]) -> String {
    format!(
        "phi {} {}",
        incoming[0].0.ty,
        list(incoming.iter().map(|(value, label)| format!("[ {}, %{label} ]", value.text)))
    )
}

impl Writer {
    /// Writes a few statements and then `finish`. Their values leave the scope afterwards.
    fn nested<T>(&mut self, finish: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.function.scope.len();
        self.depth += 1;
        if self.depth <= MAX_DEPTH {
            (0..self.rng.u8(..3)).for_each(|_| self.statement());
        }
        let result = finish(self);
        self.depth -= 1;
        self.function.scope.truncate(outer);
        result
    }

    /// A block that computes a value and goes to `join`.
    fn arm(&mut self, label: &str, ty: &Ty, join: &str) -> Incoming {
        self.start_block(label);
        self.nested(|this| {
            let value = this.value(ty);
            this.line(format!("br label %{join}"));
            (value, this.label())
        })
    }

    pub(super) fn branch(&mut self) -> Value {
        let (skipped, condition) = (self.anything(), self.condition());
        let [then, otherwise, join] = ["then", "else", "join"].map(|stem| self.name(stem));
        let (ty, start, has_else) = (skipped.ty.clone(), self.label(), self.rng.bool());
        self.line(format!("br {condition}, label %{then}, label %{}", if has_else { &otherwise } else { &join }));
        let mut incoming = vec![self.arm(&then, &ty, &join)];
        incoming.push(if has_else { self.arm(&otherwise, &ty, &join) } else { (skipped, start) });
        if self.one_in(6) {
            let unreachable = self.name("dead");
            incoming.push(self.arm(&unreachable, &ty, &join));
        }
        self.start_block(&join);
        self.emit(&ty, phi(&incoming))
    }

    /// Traps one time in four. Code may follow the trap, as from `clang -O0`, and would show in the output if it ran.
    pub(super) fn trap(&mut self) -> Value {
        if self.traps == Traps::Nowhere {
            return self.branch();
        }
        let ([trap, rest], number) = (["trap", "rest"].map(|stem| self.name(stem)), self.index(4));
        let hit = Value::new(&number.ty, self.rng.u8(..4));
        let condition = self.compare("icmp eq", &number, &hit);
        self.line(format!("br {condition}, label %{trap}, label %{rest}"));
        self.start_block(&trap);
        self.nested(|this| {
            let call = this.intrinsic_call("void", "trap", &[], &[]);
            this.line(call);
            if this.one_in(3) {
                return this.line("unreachable");
            }
            this.publish(Value::new(&I64, 1));
            this.line(format!("br label %{rest}"));
        });
        self.start_block(&rest);
        number
    }

    /// Some cases go straight to the join, whose phi then names the same block several times.
    pub(super) fn switch(&mut self) -> Value {
        let (direct, ty) = (self.anything(), random_int(&mut self.rng));
        let cases: BTreeSet<_> = (0..self.rng.u8(1..6)).map(|_| self.interesting_integer(ty.bits())).collect();
        let cases: Vec<_> = cases.into_iter().map(|case| Value::new(&ty, case)).collect();
        let (hit, any, misses) = (self.pick(&cases), self.value(&ty), self.condition());
        let selector = self.select(&misses, &any, &hit);
        let labels = ["case", "case", "join"].map(|stem| self.name(stem));
        let targets: Vec<_> = (0..=cases.len()).map(|_| self.pick(&labels)).collect();
        let table: String =
            cases.iter().zip(&targets[1..]).map(|(case, target)| format!(" {case}, label %{target}")).collect();
        self.line(format!("switch {selector}, label %{} [{table} ]", targets[0]));

        let [arms @ .., join] = &labels;
        let mut incoming =
            vec![(direct.clone(), self.label()); targets.iter().filter(|&target| target == join).count()];
        incoming.extend(arms.iter().map(|label| self.arm(label, &direct.ty, join)));
        self.start_block(join);
        self.emit(&direct.ty, phi(&incoming))
    }

    /// A loop with a phi for each of `firsts`. `step` gives their next values, and whether to go round again.
    fn repeat<const N: usize>(
        &mut self,
        firsts: [Value; N],
        step: impl FnOnce(&mut Self, &[Value; N]) -> ([Value; N], Value),
    ) -> [Value; N] {
        let (before, [header, exit]) = (self.label(), ["loop", "exit"].map(|stem| self.name(stem)));
        self.line(format!("br label %{header}"));
        let block = self.start_block(&header);
        let phis = firsts.each_ref().map(|first| Value::new(&first.ty, self.name("%v")));
        let (nexts, again) = step(self, &phis);
        self.line(format!("br {again}, label %{header}, label %{exit}"));
        for ((value, first), next) in phis.iter().zip(firsts).zip(nexts) {
            self.prepend(block, format!("{} = {}", value.text, phi(&[(first, before.clone()), (next, self.label())])));
        }
        self.start_block(&exit);
        phis
    }

    /// Carries two values of one type, which may swap, so that the order of the phis' copies matters.
    pub(super) fn counted_loop(&mut self) -> Value {
        let (first, rounds) = (self.anything(), self.index(4));
        let second = self.value(&first.ty);
        let [_, last, _] = self.repeat([Value::new(&rounds.ty, 0), first, second], |this, [count, first, second]| {
            this.publish(first.clone());
            this.function.scope.push(second.clone());
            let carried = this.nested(|this| this.value(&first.ty));
            let next = this.binary("add", count, &Value::new(&count.ty, 1));
            ([next, second.clone(), carried], this.compare("icmp ult", count, &rounds))
        });
        last
    }

    /// Steps a pointer through an array.
    pub(super) fn array_loop(&mut self) -> Value {
        let (base, length, element) = self.array();
        let ty = base.part(&element, true);
        let [_, last] = self.repeat([Value::new(&I64, length), Value::new(&ty, base.text)], |this, [left, at]| {
            this.publish(at.clone());
            this.nested(|_| ());
            let next = this.offset(at, &Value::new(&I64, element.stride()), &ty);
            let left = this.binary("sub", left, &Value::new(&I64, 1));
            let again = this.compare("icmp ne", &left, &Value::new(&I64, 0));
            ([left, next], again)
        });
        last
    }

    /// Builds a linked list on the stack and walks it, by byte offsets alone. The link comes first or last in a node.
    pub(super) fn list_loop(&mut self) -> Value {
        let payload = random_type(&mut self.rng, 1);
        let [link, to_payload] = [I64, payload.clone()].map(|ty| Ty::Pointer(Pointer::new(ty, Space::Private)));
        let align = payload.align().max(8);
        let [link_at, payload_at] =
            self.pick(&[[0, align], [payload.stride().next_multiple_of(8), 0]]).map(|at| Value::new(&I64, at));
        let head = (0..self.rng.u8(1..4)).fold(Value::new(&link, "null"), |next, _| {
            let node =
                self.emit_in_entry(&link, format!("alloca [{} x i8], align {align}", payload.stride() + 2 * align));
            let (value, address) = (self.value(&payload), self.offset(&node, &payload_at, &to_payload));
            self.store(&value, &address);
            let address = self.offset(&node, &link_at, &link);
            self.store(&next, &address);
            node
        });
        let [last] = self.repeat([head], |this, [node]| {
            let address = this.offset(node, &payload_at, &to_payload);
            this.publish(address);
            let address = this.offset(node, &link_at, &link);
            let next = this.emit(&link, format!("load ptr, {address}, align 8"));
            let again = this.compare("icmp ne", &next, &Value::new(&link, "null"));
            ([next], again)
        });
        self.offset(&last, &payload_at, &to_payload)
    }

    /// Defines a function and calls it, sometimes twice. It returns the type of its first two parameters.
    pub(super) fn call(&mut self) -> Value {
        let result = self.anything().ty;
        let mut types = vec![result.clone(), result.clone()];
        types.extend((0..self.rng.u8(..3)).map(|_| self.anything().ty));
        let attributes: Vec<_> =
            types.iter().enumerate().map(|(index, ty)| self.by_value(ty).filter(|_| index >= 2)).collect();
        let operands = |values: &[Value]| {
            let operand = |(value, attribute): (&Value, &Option<String>)| {
                format!("{} {}{}", value.ty, attribute.as_deref().unwrap_or_default(), value.text)
            };
            list([BUFFERS.to_owned()].into_iter().chain(values.iter().zip(&attributes).map(operand)))
        };

        let parameters: Vec<_> = types.iter().map(|ty| Value::new(ty, self.name("%v"))).collect();
        let caller = std::mem::replace(&mut self.function, Function::new(false, parameters.clone()));
        self.callee_body(&parameters);
        let (name, inlining) = (self.name("@test.f"), self.pick(&["", " noinline"]));
        self.finish_function(&format!("internal {result} {name}({}){inlining}", operands(&parameters)), caller);

        let call = |this: &mut Self| {
            let arguments: Vec<_> = types.iter().map(|ty| this.value(ty)).collect();
            this.emit(&result, format!("call {result} {name}({})", operands(&arguments)))
        };
        if self.one_in(3) {
            let first = call(self);
            self.publish(first);
        }
        call(self)
    }

    fn by_value(&mut self, ty: &Ty) -> Option<String> {
        let Ty::Pointer(Pointer { pointee, space: Space::Private, is_aligned: true }) = ty else { return None };
        (pointee.size() > 0 && self.rng.bool()).then(|| format!("byval({pointee}) align {} ", pointee.align()))
    }

    fn callee_body(&mut self, parameters: &[Value]) {
        parameters[2..].iter().for_each(|parameter| self.publish(parameter.clone()));
        self.nested(|this| {
            let ty = &parameters[0].ty;
            // Only the caller's addresses outlive this frame.
            let other = if ty.may_dangle() { parameters[1].clone() } else { this.value(ty) };
            let condition = this.condition();
            let result = this.select(&condition, &parameters[0], &other);
            this.line(format!("ret {result}"));
        });
    }
}
