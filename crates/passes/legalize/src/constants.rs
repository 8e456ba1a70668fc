//! Resolves aliases and constant expressions. In a function they become instructions at its start. In an initializer
//! they are folded as far as they can be, and what stays must be something that `OpSpecConstantOp` can say.

use pointee_ir::{Body, Cast, DefinitionKind, Op, Symbol, Type, Value, Values};
use rustc_hash::FxHashMap;

use crate::checks::check_value;
use crate::emitter::{Emitter, is_data};
use crate::intrinsics::is_intrinsic;
use crate::refusal::{MAX_ALIAS_DEPTH, Refusal};
use crate::work::Work;
use crate::{memory, vectors};

pub(crate) fn run(work: &mut Work<'_>) {
    let source = &work.definition.body.clone();
    let operands = source.instructions().flat_map(|user| source.operands(user).iter().map(move |&used| (used, user)));
    let users = first_users(source, operands.chain(source.initializer.map(|root| (root, root))));
    let rebuilt = work.prepend(Value::new(0), |e| Rebuilder::default().rebuild(e, source, &users));
    match rebuilt {
        Err((user, refusal)) => work.refuse(user, refusal),
        Ok(new) => {
            let body = &mut work.definition.body;
            for instruction in source.instructions() {
                body.operands_mut(instruction).iter_mut().for_each(|operand| *operand = new[operand.index()]);
                if body.op(instruction) == Op::Phi {
                    unify_repeated_edges(body.operands_mut(instruction));
                }
            }
            body.initializer = source.initializer.map(|root| new[root.index()]);
        }
    }
}

/// Two equal expressions became two instructions, but the edges from one block must have the very same value.
fn unify_repeated_edges(edges: &mut [Value]) {
    let mut first = FxHashMap::default();
    for edge in edges.chunks_exact_mut(2) {
        edge[0] = *first.entry(edge[1]).or_insert(edge[0]);
    }
}

/// For each live constant, the first instruction that uses it, directly or not.
fn first_users(body: &Body, uses: impl Iterator<Item = (Value, Value)>) -> Vec<Option<Value>> {
    let mut users = vec![None; body.value_count()];
    for (used, user) in uses.filter(|&(used, _)| body.is_constant(used)) {
        users[used.index()].get_or_insert(user);
    }
    for constant in
        body.values().rev().filter(|&value| body.op(value) == Op::Aggregate || is_expression(body.op(value)))
    {
        if let Some(user) = users[constant.index()] {
            for operand in body.operands(constant) {
                users[operand.index()].get_or_insert(user);
            }
        }
    }
    users
}

#[derive(Default)]
struct Rebuilder {
    aliases: FxHashMap<Symbol, Value>,
    /// How many aliases are being resolved, each for the one before it.
    depth: usize,
}

impl Rebuilder {
    /// The value that replaces each one of `source`, which is the body being edited or that of an alias.
    fn rebuild(&mut self, e: &Emitter, source: &Body, users: &[Option<Value>]) -> Result<Vec<Value>, (Value, Refusal)> {
        let mut new: Vec<Value> = source.values().collect();
        for (constant, user) in source.values().zip(users).filter_map(|(constant, user)| Some((constant, (*user)?))) {
            if self.depth == 0 {
                e.builder().origin = source[user].origin;
            }
            let operands: Values = source.operands(constant).iter().map(|operand| new[operand.index()]).collect();
            new[constant.index()] = self.constant(e, source, constant, &operands).map_err(|refusal| (user, refusal))?;
        }
        Ok(new)
    }

    fn constant(&mut self, e: &Emitter, source: &Body, constant: Value, operands: &[Value]) -> Result<Value, Refusal> {
        check_value(e.types(), source, constant)?;
        let (op, ty) = (source.op(constant), source.ty(constant));
        let is_unchanged = self.depth == 0 && operands == source.operands(constant);
        Ok(match op {
            Op::Global(name) => match e.unit.header(name) {
                // The scan takes any name of LLVM's own for an intrinsic, which has no address.
                Some(header) if header.kind == DefinitionKind::Alias && !is_intrinsic(name) => self.alias(e, name)?,
                _ if is_unchanged => constant,
                _ => e.constant(op, ty, &[]),
            },
            _ if is_expression(op) && is_initializer(e) => fold_expression(e, source, constant, operands)?,
            Op::Cast(Cast::AddrSpace) if ty.is_pointer() => e.cast_space(operands[0], ty),
            _ if is_expression(op) => e.push_with(op, ty, source[constant].flags, operands),
            Op::Aggregate if !is_unchanged || !operands.iter().all(|&member| is_data(e.op(member))) => {
                e.compose(ty, operands)
            }
            _ if is_unchanged => constant,
            Op::Bytes(blob) => {
                let blob = e.builder().add_blob(&source[blob]);
                e.constant(Op::Bytes(blob), ty, &[])
            }
            _ => e.constant(op, ty, operands),
        })
    }

    fn alias(&mut self, e: &Emitter, name: Symbol) -> Result<Value, Refusal> {
        if let Some(&known) = self.aliases.get(&name) {
            return Ok(known);
        }
        let help = "name the function or variable itself";
        if self.depth == MAX_ALIAS_DEPTH {
            let message = format!("`@{name}` is in a cycle of aliases, or in a chain of more than {MAX_ALIAS_DEPTH}");
            return Err(Refusal::limit(message, help));
        }
        let alias = e.unit.view.definition(name);
        let Some((body, target)) = alias.and_then(|alias| Some((&alias.body, alias.body.initializer?))) else {
            return Err(Refusal::unsupported(format!("the alias `@{name}` has an error"), help));
        };
        self.depth += 1;
        let new = self.rebuild(e, body, &first_users(body, [(target, target)].into_iter()));
        self.depth -= 1;
        let value = new.map_err(|(_, refusal)| refusal)?[target.index()];
        self.aliases.insert(name, value);
        Ok(value)
    }
}

fn is_initializer(e: &Emitter) -> bool {
    e.body().layout.is_empty()
}

fn fold_expression(e: &Emitter, source: &Body, constant: Value, operands: &[Value]) -> Result<Value, Refusal> {
    let (op, ty, flags) = (source.op(constant), source.ty(constant), source[constant].flags);
    let scalar = |operands: &[Value]| match op {
        Op::Binary(binary) => e.binary(binary, operands[0], operands[1]),
        Op::Cast(Cast::AddrSpace) => e.cast_space(operands[0], ty.scalar()),
        Op::Cast(Cast::PtrToInt | Cast::PtrToAddr) => match address(e, operands[0]) {
            Some(address) => e.resize_unsigned(e.int(e.index_type(), address), ty.scalar()),
            None => e.cast(Cast::PtrToInt, operands[0], ty.scalar()),
        },
        Op::Cast(cast) => e.cast(cast, operands[0], ty.scalar()),
        Op::Gep(element) => memory::gep(e, element, flags, operands),
        _ => e.push(op, ty.scalar(), operands),
    };
    let folded = match op {
        Op::Cast(Cast::Bitcast) => e.bitcast(operands[0], ty),
        Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => vectors::move_lanes(e, op, ty, operands),
        _ => e.each_lane(ty, operands, scalar),
    };
    let lanes = if e.op(folded) == Op::Aggregate { e.operands(folded) } else { [folded][..].into() };
    if lanes.iter().all(|&lane| is_legal_in_initializer(e, lane)) {
        return Ok(folded);
    }
    let message = format!("SPIR-V cannot compute this `{ty}` from an address in an initializer");
    Err(Refusal::unsupported(message, "store the value when a kernel runs"))
}

/// The address of a pointer that is a number of bytes from null, which is how `sizeof` and `offsetof` are spelled.
fn address(e: &Emitter, mut pointer: Value) -> Option<u64> {
    let mut offset = 0u64;
    loop {
        let operands = e.operands(pointer);
        match e.op(pointer) {
            Op::Null => return Some(offset),
            Op::Cast(Cast::IntToPtr) => return Some(offset.wrapping_add(e.as_int(operands[0])?)),
            Op::Gep(element) => offset = offset.wrapping_add(e.as_int(memory::offset(e, element, &operands[1..]))?),
            _ => return None,
        }
        pointer = operands[0];
    }
}

fn is_legal_in_initializer(e: &Emitter, constant: Value) -> bool {
    let is_plain = |ty: Type| ty.lanes().is_none() && e.types().stored(ty) == ty;
    let has_plain_types = || e.operands(constant).iter().chain([&constant]).all(|&value| is_plain(e.ty(value)));
    match e.op(constant) {
        Op::Gep(_) | Op::Cast(_) | Op::Binary(_) => has_plain_types(),
        op => !is_expression(op),
    }
}

pub(crate) fn is_expression(op: Op) -> bool {
    !is_data(op) && !matches!(op, Op::Global(_) | Op::Literal(_) | Op::ConstantData | Op::Spirv(_))
}
