//! The operands and types of operations that touch or address memory.

use super::{Rule, Verifier, require, same};
use crate::{Access, Op, Ordering, Rmw, Type, TypeKind, Value};

fn sized(ty: Type) -> Rule {
    require!(ty.is_sized(), "`{ty}` has no size, so it cannot be in memory");
    Ok(())
}

/// An opaque pointer points to anything.
fn points_to(pointer: Type, ty: Type) -> Rule {
    require!(pointer.is_pointer(), "the address must be a pointer, not `{pointer}`");
    require!(pointer.pointee().is_none_or(|pointee| pointee == ty), "`{pointer}` does not point to `{ty}`");
    sized(ty)
}

fn atomic_type(ty: Type, fits: bool) -> Rule {
    require!(fits, "this atomic operation cannot work on `{ty}`");
    let bits = ty.scalar().bits().map_or(8, u64::from) * u64::from(ty.lanes().unwrap_or(1));
    require!(bits >= 8 && bits.is_power_of_two(), "the size of an atomic value must be a power of two bytes");
    Ok(())
}

fn ordered(ordering: Option<Ordering>, forbidden: &[Ordering]) -> Rule {
    match ordering.filter(|ordering| forbidden.contains(ordering)) {
        Some(ordering) => Err(format!("the ordering `{}` is not allowed here", ordering.keyword())),
        None => Ok(()),
    }
}

fn transfer(pointer: Type, ty: Type, access: Access, forbidden: Ordering) -> Rule {
    points_to(pointer, ty)?;
    if access.ordering.is_none() {
        return Ok(());
    }
    require!(access.align.bytes().is_some(), "an atomic load or store must state its alignment");
    ordered(access.ordering, &[forbidden, Ordering::AcquireRelease])?;
    atomic_type(ty, ty.scalar().bits().is_some() || ty.scalar().is_pointer())
}

fn updates(operation: Rmw, ty: Type) -> bool {
    match operation {
        Rmw::Xchg => ty.bits().is_some() || ty.is_pointer(),
        Rmw::FAdd | Rmw::FSub | Rmw::FMax | Rmw::FMin => ty.scalar().is_float(),
        Rmw::FMaximum | Rmw::FMinimum | Rmw::FMaximumNum | Rmw::FMinimumNum => ty.scalar().is_float(),
        _ => ty.is_int(),
    }
}

impl Verifier<'_> {
    pub(super) fn memory_rule(&self, value: Value) -> Rule {
        let (body, result) = (self.body, self.body.ty(value));
        let ty = |operand: &Value| body.ty(*operand);
        match (body.op(value), body.operands(value)) {
            (Op::Load(access), [pointer]) => transfer(ty(pointer), result, access, Ordering::Release),
            (Op::Store(access), [stored, pointer]) => transfer(ty(pointer), ty(stored), access, Ordering::Acquire),
            (Op::Gep(source), [pointer, indices @ ..]) => self.address(source, ty(pointer), indices, result),
            (Op::Alloca { ty: held, .. }, count @ ([] | [_])) => {
                require!(count.iter().all(|count| ty(count).is_int()), "the number of elements must be an integer");
                points_to(result, held)
            }
            (Op::AtomicRmw(operation, access), [pointer, operand]) => {
                points_to(ty(pointer), result)?;
                same("the operand", ty(operand), result)?;
                ordered(access.ordering, &[Ordering::Unordered])?;
                atomic_type(result, updates(operation, result))
            }
            (Op::CmpXchg(access, failure), [pointer, expected, new]) => {
                points_to(ty(pointer), ty(expected))?;
                same("the new value", ty(new), ty(expected))?;
                ordered(access.ordering, &[Ordering::Unordered])?;
                ordered(Some(failure), &[Ordering::Unordered, Ordering::Release, Ordering::AcquireRelease])?;
                atomic_type(ty(new), ty(new).is_int() || ty(new).is_pointer())
            }
            (Op::Fence(ordering, _), []) => ordered(Some(ordering), &[Ordering::Unordered, Ordering::Monotonic]),
            (op, operands) => Err(format!("{op:?} cannot be an instruction with {} operands", operands.len())),
        }
    }

    fn address(&self, source: Type, pointer: Type, indices: &[Value], result: Type) -> Rule {
        let base = pointer.scalar();
        require!(base.is_pointer(), "`getelementptr` needs a pointer, not `{pointer}`");
        if !indices.is_empty() || base.pointee().is_some() {
            points_to(base, source)?;
        }
        let mut reached = source;
        for (position, &index) in indices.iter().enumerate() {
            let ty = self.body.ty(index);
            require!(ty.scalar().is_int(), "an index must be an integer, not `{ty}`");
            require!(ty.is_int() || result.with_scalar(ty.scalar()) == ty, "the vectors differ in length");
            if position > 0 {
                reached = self.step(reached, index)?;
            }
        }
        let wanted = if base.pointee().is_some() { reached.pointer_to(base.space().unwrap_or_default()) } else { base };
        same("the result", result.scalar(), wanted)
    }

    fn step(&self, ty: Type, index: Value) -> Result<Type, String> {
        if !matches!(ty.kind(), TypeKind::Struct { .. }) {
            return ty.member(0).ok_or_else(|| format!("there are too many indices: `{ty}` has no members"));
        }
        let number = self.uniform_int(index).filter(|_| self.body.ty(index).scalar() == Type::I32);
        let number = number.ok_or("the index of a struct's member must be an `i32` constant")?;
        ty.member(number).ok_or_else(|| format!("`{ty}` has no member {number}"))
    }

    /// An integer constant, or the one in all lanes of a vector.
    fn uniform_int(&self, value: Value) -> Option<u64> {
        let body = self.body;
        match (body.op(value), body.operands(value)) {
            (Op::Null, _) => Some(0),
            (Op::Aggregate, [first, rest @ ..]) => {
                body.as_int(*first).filter(|&number| rest.iter().all(|&lane| body.as_int(lane) == Some(number)))
            }
            _ => body.as_int(value),
        }
    }
}
