//! Instructions that compute or branch.

use pointee_ir::{Op, Type, TypeKind};

use super::{Decoder, Operation};
use crate::fault::{Result, damage, ensure};
use crate::format::{self, function, signed};
use crate::stream::Fields;

impl Decoder<'_> {
    /// `None` for a call that is only debug information.
    #[inline]
    pub(super) fn instruction(&mut self, code: u64, mut fields: Fields<'_>) -> Result<Option<Operation>> {
        let fields = &mut fields;
        let op = match code {
            function::CALL => return self.call(fields),
            function::BINARY => {
                let ty = self.push_pair(fields)?;
                format::binary(fields.next()?, ty)?
            }
            function::COMPARE => self.push_pair(fields).and_then(|_| format::comparison(fields.next()?))?,
            function::UNARY => self.push_next(fields).and_then(|_| format::unary(fields.next()?))?,
            function::FREEZE => self.push_next(fields).map(|_| Op::Freeze)?,
            function::SELECT => {
                let (if_true, if_false) = (self.operand(fields)?, fields.next()?);
                self.push_next(fields)?;
                self.push(if_true).and_then(|ty| self.push_as(if_false, ty)).map(|()| Op::Select)?
            }
            function::EXTRACT_ELEMENT => {
                self.push_next(fields).and_then(|_| self.push_next(fields)).map(|_| Op::ExtractElement)?
            }
            function::INSERT_ELEMENT => {
                let vector = self.push_next(fields)?;
                self.push_as(fields.next()?, vector.scalar())?;
                self.push_next(fields).map(|_| Op::InsertElement)?
            }
            function::SHUFFLE => {
                self.push_pair(fields).and_then(|_| self.push_next(fields)).map(|_| Op::ShuffleVector)?
            }
            function::GEP => {
                let [flags, source] = fields.array()?;
                self.push_next(fields)?;
                while !fields.is_empty() {
                    self.push_next(fields)?;
                }
                return Ok(Some(self.computed(Op::Gep(self.module.types.of_value(source)?), flags, 0)));
            }
            _ => return self.other_instruction(code, fields).map(Some),
        };
        Ok(Some(self.computed(op, fields.optional(), 0)))
    }

    /// Those whose type does not follow from their operands alone.
    #[inline]
    fn other_instruction(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Operation> {
        let terminator = |op| Operation::new(op, Type::VOID);
        match code {
            function::CAST => {
                let (from, ty) = (self.push_next(fields)?, self.module.types.of_value(fields.next()?)?);
                let op = format::cast(fields.next()?, from, ty)?;
                Ok(Operation { op, ty, flags: format::flags(op, fields.optional()) })
            }
            function::EXTRACT_VALUE => {
                let whole = self.push_next(fields)?;
                Ok(Operation::new(Op::ExtractValue, self.push_path(whole, fields.0)?))
            }
            function::INSERT_VALUE => {
                let (whole, _) = (self.push_next(fields)?, self.push_next(fields)?);
                self.push_path(whole, fields.0).map(|_| Operation::new(Op::InsertValue, whole))
            }
            function::PHI => self.phi(fields),
            function::RETURN if fields.is_empty() => Ok(terminator(Op::Return)),
            function::RETURN => self.push_next(fields).map(|_| terminator(Op::Return)),
            function::BRANCH if fields.0.len() == 1 => self.push_labels(fields.0).map(|()| terminator(Op::Branch)),
            function::BRANCH => {
                let [if_true, if_false, condition] = fields.array()?;
                self.push_as(condition, Type::I1)?;
                self.push_labels(&[if_true, if_false]).map(|()| terminator(Op::Branch))
            }
            function::SWITCH => self.switch(fields).map(|()| terminator(Op::Switch)),
            function::UNREACHABLE => Ok(terminator(Op::Unreachable)),
            _ => self.memory_instruction(code, fields),
        }
    }

    /// Pushes two operands of one type, and gives that.
    #[inline]
    fn push_pair(&mut self, fields: &mut Fields<'_>) -> Result<Type> {
        let ty = self.push_next(fields)?;
        self.push_as(fields.next()?, ty).map(|()| ty)
    }

    /// The operation on all operands from `base` on, which must be as many as it takes.
    #[inline]
    pub(super) fn computed(&self, op: Op, flags: u64, base: usize) -> Operation {
        let operands = &self.operands[base..];
        let operand = |index: usize| self.body.ty(operands[index]);
        let first = operand(0);
        let ty = match op {
            Op::ICmp(_) | Op::FCmp(_) => first.with_scalar(Type::I1),
            Op::Select => operand(1),
            Op::ExtractElement => first.scalar(),
            Op::ShuffleVector if first.scalar() != first => operand(2).with_scalar(first.scalar()),
            Op::Gep(_) => (1..operands.len())
                .fold(first, |ty, index| if ty.is_pointer() { operand(index).with_scalar(ty) } else { ty }),
            _ => first,
        };
        Operation { op, ty, flags: format::flags(op, flags) }
    }

    /// Pushes the indices of `extractvalue` or `insertvalue`, and gives the type that they reach.
    fn push_path(&mut self, mut ty: Type, path: &[u64]) -> Result<Type> {
        for &index in path {
            let exists = !matches!(*ty.kind(), TypeKind::Array { length, .. } if index >= length);
            let member = ty.member(index).filter(|_| exists && ty.is_aggregate()).zip(u32::try_from(index).ok());
            let (member, index) =
                member.ok_or_else(|| damage(format_args!("`{}` has no member {index}", ty.brief())))?;
            let literal = self.shared_constant(Op::Literal(index), Type::METADATA);
            self.operands.push(literal);
            ty = member;
        }
        Ok(ty)
    }

    fn phi(&mut self, fields: &mut Fields<'_>) -> Result<Operation> {
        let ty = self.module.types.of_value(fields.next()?)?;
        let (entries, flags) = fields.0.as_chunks();
        for &[distance, block] in entries {
            self.push_as(signed(distance), ty)?;
            self.push_labels(&[block])?;
        }
        Ok(Operation { op: Op::Phi, ty, flags: format::flags(Op::Phi, Fields(flags).optional()) })
    }

    fn switch(&mut self, fields: &mut Fields<'_>) -> Result {
        let [ty, selector, default] = fields.array()?;
        self.push_as(selector, self.module.types.of_value(ty)?)?;
        self.push_labels(&[default])?;
        let (cases, rest) = fields.0.as_chunks();
        ensure!(rest.is_empty(), "a case of `switch` has no block");
        for &[id, block] in cases {
            let case = self.constant(id, 0)?;
            self.operands.push(case);
            self.push_labels(&[block])?;
        }
        Ok(())
    }
}
