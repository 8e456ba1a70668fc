//! What an instruction does with an address. A call is followed into its callee, so only a function that asks pays.

use pointee_ir::{AttributeFlags, Body, Linkage, Op, Symbol, Value};
use pointee_pass::View;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::intrinsics::is_lowered;

/// How many calls deep an address is followed.
const MAX_DEPTH: usize = 32;
/// How many values of callees one function may look at. Past either limit, a callee counts as keeping the address.
const MAX_VALUES: usize = 1 << 17;

/// What an instruction does with an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// Nothing of it is left afterwards.
    Borrows,
    /// The result may hold it.
    Passes,
    Keeps,
}

pub(super) struct Lending<'a> {
    view: View<'a>,
    parameters: FxHashMap<(Symbol, usize), Use>,
    depth: usize,
    values_left: usize,
}

impl<'a> Lending<'a> {
    pub(super) fn new(view: View<'a>) -> Self {
        Self { view, parameters: FxHashMap::default(), depth: 0, values_left: MAX_VALUES }
    }

    pub(super) fn usage(&mut self, body: &Body, user: Value, at: usize) -> Use {
        // A builtin or an intrinsic accesses memory through a pointer, and may store an address that it gets as data.
        let of_builtin = || match (body.ty(body.operands(user)[at]).is_pointer(), body.ty(user).has_pointers()) {
            (false, _) => Use::Keeps,
            (true, true) => Use::Passes,
            (true, false) => Use::Borrows,
        };
        match (body.op(user), at) {
            (Op::Load(_) | Op::ICmp(_), _) | (Op::Store(_), 1) | (Op::AtomicRmw(..) | Op::CmpXchg(..), 0) => {
                Use::Borrows
            }
            (Op::Spirv(_) | Op::OpenCl(_), _) => of_builtin(),
            (Op::Call, 1..) => match body.callee(user) {
                Some(name) if at == 2 && name.as_str().starts_with("llvm.experimental.memset.pattern") => Use::Keeps,
                Some(name) if is_lowered(self.view, name) => of_builtin(),
                _ => self.of_argument(body, user, at - 1),
            },
            (Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(..), _) => Use::Keeps,
            _ => Use::Passes,
        }
    }

    fn of_argument(&mut self, body: &Body, call: Value, index: usize) -> Use {
        let callee = body.callee(call).and_then(|name| self.view.header(name));
        let declared = callee.and_then(|callee| callee.parameters.get(index).copied());
        let flags = declared.unwrap_or_default().flags | body.argument_attributes(call, index).flags;
        if flags.intersects(AttributeFlags::NOCAPTURE | AttributeFlags::BYVAL) {
            return Use::Borrows;
        }
        let Some(callee) = callee else { return Use::Keeps };
        // Another module's body may take the place of a weak one.
        let is_final = callee.is_defined && !matches!(callee.linkage, Linkage::Weak | Linkage::LinkOnce);
        let found = if is_final && declared.is_some() { self.of_parameter(callee.name, index) } else { Use::Keeps };
        let never_writes = callee.attributes.flags.intersects(AttributeFlags::READONLY | AttributeFlags::READNONE);
        if found == Use::Keeps && never_writes { Use::Passes } else { found }
    }

    fn of_parameter(&mut self, function: Symbol, index: usize) -> Use {
        if let Some(&known) = self.parameters.get(&(function, index)) {
            return known;
        }
        // A callee with an error stops the build by itself.
        let Some(body) = self.view.definition(function).map(|definition| &definition.body) else { return Use::Borrows };
        if self.depth == MAX_DEPTH || self.values_left < body.value_count() {
            return Use::Keeps;
        }
        // This is the answer that a recursive call gets.
        self.parameters.insert((function, index), Use::Keeps);
        (self.depth, self.values_left) = (self.depth + 1, self.values_left - body.value_count());
        let found = self.follow(body, Value::new(index));
        self.depth -= 1;
        self.parameters.insert((function, index), found);
        found
    }

    /// What a function does with a parameter, also by way of the variables that unoptimised code copies it to.
    fn follow(&mut self, body: &Body, parameter: Value) -> Use {
        let mut users = vec![Vec::new(); body.value_count()];
        for user in body.instructions() {
            body.operands(user).iter().enumerate().for_each(|(at, operand)| users[operand.index()].push((user, at)));
        }
        let is_access = |&(user, at): &(Value, usize)| {
            matches!((body.op(user), at), (Op::Load(_), _) | (Op::Store(_), 1))
                || body.callee(user).is_some_and(|name| name.as_str().starts_with("llvm.lifetime."))
        };
        let (mut pending, mut seen, mut slots) = (vec![parameter], FxHashSet::default(), FxHashSet::default());
        let mut found = Use::Borrows;
        while let Some(value) = pending.pop() {
            for &(user, at) in &users[value.index()] {
                match (body.op(user), body.operands(user)) {
                    (Op::Return, _) => found = Use::Passes,
                    (Op::Store(_), &[_, slot]) if at == 0 && matches!(body.op(slot), Op::Alloca { .. }) => {
                        let accesses = if slots.insert(slot) { &users[slot.index()][..] } else { &[] };
                        if !accesses.iter().all(is_access) {
                            return Use::Keeps;
                        }
                        pending.extend(accesses.iter().map(|access| access.0).filter(|&it| seen.insert(it)));
                    }
                    _ => match self.usage(body, user, at) {
                        Use::Borrows => {}
                        Use::Passes => pending.extend(seen.insert(user).then_some(user)),
                        Use::Keeps => return Use::Keeps,
                    },
                }
            }
        }
        found
    }
}
