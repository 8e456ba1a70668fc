//! What the steps that replace the types of values share: the signature, constants, and instructions that only move a
//! value. Each value is replaced by exactly one, so phis and calls need nothing but their new type.

use pointee_ir::{AttributeFlags, Body, Cast, Flags, Op, Rewrite, Type, Value, Values};
use rustc_hash::FxHashMap;

use crate::emitter::{Emitter, fold, is_data, member_count};
use crate::needs::Needs;
use crate::refusal::Refusal;
use crate::types::Types;
use crate::work::Work;

/// An instruction that makes or uses a value whose type changes.
pub(crate) struct Instruction {
    pub(crate) op: Op,
    pub(crate) flags: Flags,
    /// These have their new types.
    pub(crate) operands: Values,
    /// The old type of the first operand.
    pub(crate) from: Type,
    /// The old type of the result.
    pub(crate) ty: Type,
    pub(crate) new_ty: Type,
}

pub(crate) fn run(work: &mut Work<'_>, step: Needs, lower: fn(&Emitter, &Instruction) -> Value) {
    let first_operand_types = affected(work, step);
    retype_signature(work, step);
    let mut constants = FxHashMap::default();
    work.rewrite(|e, value| {
        let Some(from) = first_operand_types[value.index()] else { return Ok(Rewrite::Keep) };
        let (op, ty) = (e.op(value), e.ty(value));
        let new_ty = e.types().after(step, ty);
        let operands: Values = e.operands(value).iter().map(|&old| constant(e, step, old, &mut constants)).collect();
        if is_computation(op, ty) {
            let instruction = Instruction { op, flags: e.flags(value), operands, from, ty, new_ty };
            return Ok(Rewrite::Replace(lower(e, &instruction)));
        }
        let mut builder = e.builder();
        builder.set_operands(value, &operands);
        builder[value].ty = new_ty;
        // The new type may be one that cannot have these, and they mean nothing where a value is only moved.
        builder[value].flags -= Flags::FAST;
        if matches!(op, Op::Phi | Op::Select | Op::Call | Op::Return | Op::ExtractValue | Op::InsertValue) {
            return Ok(Rewrite::Keep);
        }
        let help = "use integers of 8, 16, 32 or 64 bits, in vectors of 2, 3, 4, 8 or 16";
        Err(Refusal::unsupported("this builtin does not take or give such a type", help))
    });
}

/// Whether an instruction of LLVM looks into its values, and does not only move them.
fn is_computation(op: Op, ty: Type) -> bool {
    match op {
        Op::Select => !ty.is_aggregate(),
        Op::Binary(_) | Op::FNeg | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Switch => true,
        _ => matches!(op, Op::ExtractElement | Op::InsertElement | Op::ShuffleVector),
    }
}

/// For each instruction that the step must rewrite, the type that its first operand has before the step.
fn affected(work: &Work<'_>, step: Needs) -> Vec<Option<Type>> {
    let body = &work.definition.body;
    let changes = |&value: &Value| work.unit.types.needs(body.ty(value)).intersects(step);
    let mut types = vec![None; body.value_count()];
    for value in body.instructions() {
        let operands = body.operands(value);
        if changes(&value) || operands.iter().any(changes) || is_split_bitcast(&work.unit.types, body, value) {
            types[value.index()] = Some(operands.first().map_or(Type::VOID, |&first| body.ty(first)));
        }
    }
    types
}

fn retype_signature(work: &mut Work<'_>, step: Needs) {
    let (types, definition) = (&work.unit.types, &mut work.definition);
    let Some((result, parameters)) = definition.header.signature() else { return };
    for (index, &ty) in parameters.iter().enumerate() {
        definition.body[Value::new(index)].ty = types.after(step, ty);
    }
    let header = definition.header_mut();
    header.ty = types.after(step, header.ty);
    let attributes = header.parameters.iter_mut().zip(parameters).chain([(&mut header.result, &result)]);
    for (attributes, _) in attributes.filter(|(_, ty)| types.needs(**ty).intersects(step)) {
        attributes.flags -= AttributeFlags::SIGNEXT | AttributeFlags::ZEROEXT;
    }
}

/// A constant with its new type. Any other value has that already.
fn constant(e: &Emitter, step: Needs, value: Value, known: &mut FxHashMap<Value, Value>) -> Value {
    let (op, old) = (e.op(value), e.ty(value));
    let ty = e.types().after(step, old);
    if ty == old || !is_data(op) {
        return value;
    }
    if let Some(&new) = known.get(&value) {
        return new;
    }
    let new = match op {
        Op::Aggregate if member_count(old) > 0 => {
            let members: Values = e.operands(value).iter().map(|&member| constant(e, step, member, known)).collect();
            e.constant(op, ty, &members)
        }
        Op::Int(_) | Op::Bytes(_) if old.is_int() => {
            fold::from_bits(e, ty, &fold::to_bits(e, value).unwrap_or_default())
        }
        Op::Undef | Op::Poison if step == Needs::VECTORS => e.undef(ty),
        // The bits above an integer's own are zero, even where the integer is undefined.
        _ => e.zero(ty),
    };
    known.insert(value, new);
    new
}

/// Whether a bitcast is split even if its vectors are legal: booleans have no bits in SPIR-V, and what replaces an
/// illegal integer has other bits than it.
pub(crate) fn is_split_bitcast(types: &Types<'_>, body: &Body, value: Value) -> bool {
    let is_odd = |ty: Type| ty.scalar() == Type::I1 || types.needs(ty).intersects(!Needs::BFLOAT);
    matches!(body.op(value), Op::Cast(Cast::Bitcast)) && {
        let sides = [body.ty(value), body.ty(body.operands(value)[0])];
        sides.iter().any(|ty| ty.lanes().is_some()) && sides.into_iter().any(is_odd)
    }
}
