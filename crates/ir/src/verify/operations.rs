//! The operands and types of each operation that does not touch memory.

use super::{Rule, Verifier, require, same};
use crate::{Binary, Cast, Flags, Foreign, Op, Type, TypeKind, Value, codes};

fn is_vector(ty: Type) -> bool {
    ty.scalar() != ty
}

fn has_same_shape(a: Type, b: Type) -> bool {
    is_vector(a) == is_vector(b) && (!is_vector(a) || a.with_scalar(b.scalar()) == b)
}

/// Whether a value of the type can be an operand of `select` or `phi`, or be passed around.
fn is_data(ty: Type) -> bool {
    use TypeKind::*;
    !matches!(ty.kind(), Void | Label | Metadata | Token | Function { .. } | OpaqueStruct(_))
}

fn holds_floats(ty: Type) -> bool {
    match *ty.kind() {
        TypeKind::Array { element, .. } => holds_floats(element),
        TypeKind::Struct { name: None, fields: &[first, ref rest @ ..], .. } => {
            first.scalar().is_float() && rest.iter().all(|&field| field == first)
        }
        _ => ty.scalar().is_float(),
    }
}

impl Verifier<'_> {
    #[inline]
    pub(super) fn operation(&mut self, value: Value) {
        let rule = self.operation_rule(value);
        self.check(&codes::TYPE, value, rule);
    }

    fn operation_rule(&self, value: Value) -> Rule {
        let (body, node) = (self.body, &self.body[value]);
        let (operands, result) = (body.operands(value), node.ty);
        let ty = |operand: &Value| body.ty(*operand);
        if node.flags.intersects(Flags::FAST) && matches!(node.op, Op::Call | Op::Phi | Op::Select) {
            require!(holds_floats(result), "fast-math flags need a floating-point result, not `{result}`");
        }
        if node.flags.contains(Flags::CONSTANT) {
            require!(operands.iter().all(|&operand| body.is_constant(operand)), "a constant uses what is not one");
        }
        match (node.op, operands) {
            (Op::Int(_), []) => scalar_constant(result.is_int(), result),
            (Op::Float(_), []) => scalar_constant(result.is_float(), result),
            (Op::Bytes(_) | Op::Null | Op::Undef | Op::Poison | Op::Literal(_) | Op::Unreachable, []) => Ok(()),
            (Op::Global(_), []) | (Op::ConstantData, [_]) => scalar_constant(result.is_pointer(), result),
            (Op::Aggregate, members) => self.aggregate(members, result),
            (Op::Binary(binary), [left, right]) => arithmetic(binary, [ty(left), ty(right)], result),
            (Op::FNeg, [operand]) => arithmetic(Binary::FSub, [ty(operand); 2], result),
            (Op::Cast(cast), [operand]) => conversion(cast, ty(operand), result),
            (op @ (Op::ICmp(_) | Op::FCmp(_)), [left, right]) => comparison(op, [ty(left), ty(right)], result),
            (Op::Select, [condition, if_true, if_false]) => {
                selection(ty(condition), [ty(if_true), ty(if_false)], result)
            }
            (Op::Freeze | Op::Expect(_), [operand]) => same("the operand", ty(operand), result),
            (Op::Phi, entries) => self.phi_types(entries, result),
            (Op::ExtractElement, [vector, index]) => lane(ty(vector), result, ty(index)),
            (Op::InsertElement, [vector, element, index]) => {
                lane(ty(vector), ty(element), ty(index)).and_then(|()| same("the vector", ty(vector), result))
            }
            (Op::ShuffleVector, [left, right, mask]) => self.shuffle([ty(left), ty(right)], *mask, result),
            (Op::ExtractValue, [whole, path @ ..]) => self.member(ty(whole), path, result),
            (Op::InsertValue, [whole, member, path @ ..]) => {
                self.member(ty(whole), path, ty(member)).and_then(|()| same("the aggregate", ty(whole), result))
            }
            (Op::Call, [callee, arguments @ ..]) => self.call(*callee, arguments),
            (Op::Foreign(Foreign::Invoke), [callee, arguments @ .., next, handler]) => {
                self.call(*callee, arguments).and_then(|()| self.targets(&[*next, *handler]))
            }
            (Op::Return, [] | [_]) => {
                let (wanted, _) = self.header.signature().unwrap_or((Type::VOID, &[]));
                same("the returned value", operands.first().map_or(Type::VOID, ty), wanted)
            }
            (Op::Branch, targets @ [_]) => self.targets(targets),
            (Op::Branch, [condition, targets @ ..]) if targets.len() == 2 => {
                same("the condition", ty(condition), Type::I1)?;
                self.targets(targets)
            }
            (Op::Switch, [selector, default, cases @ ..]) => self.switch(ty(selector), ty(default), cases),
            (Op::Foreign(_) | Op::Spirv(_) | Op::OpenCl(_) | Op::ReadBuiltin(_), _) => Ok(()),
            _ => self.memory_rule(value),
        }
    }

    fn aggregate(&self, members: &[Value], ty: Type) -> Rule {
        let length = match *ty.kind() {
            TypeKind::Array { length, .. } => Some(length),
            TypeKind::Struct { fields, .. } => Some(fields.len() as u64),
            _ => ty.lanes().map(u64::from),
        };
        require!(length == Some(members.len() as u64), "`{ty}` does not have {} members", members.len());
        let wanted = (0..).map_while(|index| ty.member(index));
        members.iter().zip(wanted).try_for_each(|(&member, wanted)| same("a member", self.body.ty(member), wanted))
    }

    fn phi_types(&self, entries: &[Value], result: Type) -> Rule {
        require!(is_data(result), "a phi cannot have the type `{result}`");
        require!(entries.len().is_multiple_of(2), "each value of a phi needs a block");
        entries.chunks_exact(2).try_for_each(|entry| {
            same("an incoming value", self.body.ty(entry[0]), result)?;
            same("an incoming block", self.body.ty(entry[1]), Type::LABEL)
        })
    }

    fn shuffle(&self, [left, right]: [Type; 2], mask: Value, result: Type) -> Rule {
        let (body, mask_type) = (self.body, self.body.ty(mask));
        require!(is_vector(left), "`shufflevector` needs vectors, not `{left}`");
        same("the second vector", right, left)?;
        require!(is_vector(mask_type) && mask_type.scalar() == Type::I32, "the mask must be a vector of `i32`");
        require!(left.lanes().is_some() == mask_type.lanes().is_some(), "scalable and fixed vectors do not mix");
        same("the result", result, mask_type.with_scalar(left.scalar()))?;
        let limit = 2 * u64::from(left.lanes().unwrap_or(0));
        let is_unknown = |value| body.is_constant(value) && matches!(body.op(value), Op::Undef | Op::Poison);
        let selects = |&lane: &Value| is_unknown(lane) || body.as_int(lane).is_some_and(|index| index < limit);
        let is_valid = match body.op(mask) {
            Op::Aggregate => body.operands(mask).iter().all(selects),
            Op::Null | Op::Undef | Op::Poison => true,
            _ => false,
        };
        require!(is_valid, "the mask must be a constant whose elements are below {limit}, or `poison`");
        Ok(())
    }

    fn member(&self, whole: Type, path: &[Value], member: Type) -> Rule {
        let step = |ty: Type, &index| ty.member(self.body.as_int(index)?).filter(|_| ty.is_aggregate());
        match path.iter().try_fold(whole, step) {
            Some(wanted) if !path.is_empty() => same("the member", member, wanted),
            _ => Err(format!("`{whole}` has no such member")),
        }
    }

    fn call(&self, callee: Value, arguments: &[Value]) -> Rule {
        require!(self.body.ty(callee).is_pointer(), "the callee must be a pointer");
        let is_intrinsic = matches!(self.body.op(callee), Op::Global(name) if name.as_str().starts_with("llvm."));
        for ty in arguments.iter().map(|&argument| self.body.ty(argument)) {
            let is_allowed = is_data(ty) || is_intrinsic && matches!(ty.kind(), TypeKind::Metadata | TypeKind::Token);
            require!(is_allowed, "this function cannot take an argument of type `{ty}`");
        }
        Ok(())
    }

    fn targets(&self, targets: &[Value]) -> Rule {
        targets.iter().try_for_each(|&target| same("the target", self.body.ty(target), Type::LABEL))
    }

    fn switch(&self, selector: Type, default: Type, cases: &[Value]) -> Rule {
        let body = self.body;
        require!(selector.is_int(), "`switch` needs an integer, not `{selector}`");
        require!(default == Type::LABEL && cases.len().is_multiple_of(2), "each case needs a block");
        let mut seen = Vec::with_capacity(cases.len() / 2);
        for case in cases.chunks_exact(2) {
            same("a case", body.ty(case[0]), selector)?;
            same("a target", body.ty(case[1]), Type::LABEL)?;
            seen.push(match body.op(case[0]) {
                Op::Int(bits) => (bits, &[][..]),
                Op::Bytes(blob) => (0, &body[blob]),
                _ => return Err("a case must be a constant integer".into()),
            });
        }
        seen.sort_unstable();
        require!(seen.windows(2).all(|pair| pair[0] != pair[1]), "two cases have the same value");
        Ok(())
    }
}

fn scalar_constant(fits: bool, ty: Type) -> Rule {
    require!(fits, "this constant cannot have the type `{ty}`");
    Ok(())
}

fn arithmetic(binary: Binary, [left, right]: [Type; 2], result: Type) -> Rule {
    if matches!(binary, Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv | Binary::FRem) {
        require!(left.scalar().is_float(), "this operation needs floating-point values, not `{left}`");
    } else {
        require!(left.scalar().is_int(), "`{}` needs integers, not `{left}`", binary.keyword());
    }
    same("the second operand", right, left)?;
    same("the result", result, left)
}

fn comparison(op: Op, [left, right]: [Type; 2], result: Type) -> Rule {
    let scalar = left.scalar();
    if matches!(op, Op::FCmp(_)) {
        require!(scalar.is_float(), "`fcmp` needs floating-point values, not `{left}`");
    } else {
        require!(scalar.is_int() || scalar.is_pointer(), "`icmp` needs integers or pointers, not `{left}`");
    }
    same("the second operand", right, left)?;
    same("the result", result, left.with_scalar(Type::I1))
}

fn selection(condition: Type, [if_true, if_false]: [Type; 2], result: Type) -> Rule {
    require!(is_data(result), "`select` cannot give `{result}`");
    same("the first choice", if_true, result)?;
    same("the second choice", if_false, result)?;
    if condition == Type::I1 { Ok(()) } else { same("the condition", condition, result.with_scalar(Type::I1)) }
}

fn lane(vector: Type, element: Type, index: Type) -> Rule {
    require!(is_vector(vector), "this operation needs a vector, not `{vector}`");
    require!(index.is_int(), "the index must be an integer, not `{index}`");
    same("the element", element, vector.scalar())
}

fn conversion(cast: Cast, from: Type, to: Type) -> Rule {
    let (a, b) = (from.scalar(), to.scalar());
    let (integers, floats) = (a.is_int() && b.is_int(), a.is_float() && b.is_float());
    let fits = match cast {
        Cast::Trunc => integers && a.bits() > b.bits(),
        Cast::ZExt | Cast::SExt => integers && a.bits() < b.bits(),
        Cast::FpTrunc => floats && a.bits() > b.bits(),
        Cast::FpExt => floats && a.bits() < b.bits(),
        Cast::FpToUi | Cast::FpToSi => a.is_float() && b.is_int(),
        Cast::UiToFp | Cast::SiToFp => a.is_int() && b.is_float(),
        Cast::PtrToInt | Cast::PtrToAddr => a.is_pointer() && b.is_int(),
        Cast::IntToPtr => a.is_int() && b.is_pointer(),
        Cast::AddrSpace => a.is_pointer() && b.is_pointer() && a.space() != b.space(),
        Cast::Bitcast => can_bitcast(from, to),
    };
    let is_valid = fits && (cast == Cast::Bitcast || has_same_shape(from, to));
    require!(is_valid, "`{}` cannot convert `{from}` to `{to}`", cast.keyword());
    Ok(())
}

fn can_bitcast(from: Type, to: Type) -> bool {
    let shape = |ty: Type| match *ty.kind() {
        TypeKind::ScalableVector { length, .. } => (true, u64::from(length)),
        _ => (false, ty.lanes().map_or(1, u64::from)),
    };
    let size = |ty: Type| ty.scalar().bits().map(|bits| (shape(ty).0, shape(ty).1 * u64::from(bits)));
    match (from.scalar().space(), to.scalar().space()) {
        (None, None) if [from, to].iter().any(|ty| *ty.kind() == TypeKind::X86Amx) => true,
        (None, None) => {
            size(from) == size(to) && (size(from).is_some() || from == to && !from.is_aggregate() && is_data(from))
        }
        (source, target) => source == target && shape(from) == shape(to),
    }
}
