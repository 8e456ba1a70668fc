//! Instructions that touch memory.

use pointee_ir::{Access, Flags, Op, Type};

use super::{Decoder, Operation};
use crate::constants::Form;
use crate::fault::{Result, ensure};
use crate::format::{self, alignment, function, ordering};
use crate::stream::Fields;

fn flag_if(field: u64, flag: Flags) -> Flags {
    if field != 0 { flag } else { Flags::empty() }
}

impl Decoder<'_> {
    #[inline]
    pub(super) fn memory_instruction(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Operation> {
        match code {
            function::LOAD | function::ATOMIC_LOAD => {
                self.push_next(fields)?;
                let ty = self.module.types.of_value(fields.next()?)?;
                let (access, flags) = self.access(fields, code == function::ATOMIC_LOAD)?;
                Ok(Operation { op: Op::Load(access), ty, flags })
            }
            function::STORE | function::ATOMIC_STORE => {
                let pointer = self.operand(fields)?;
                self.push_next(fields)?;
                self.push(pointer)?;
                let (access, flags) = self.access(fields, code == function::ATOMIC_STORE)?;
                Ok(Operation { op: Op::Store(access), ty: Type::VOID, flags })
            }
            function::ALLOCA => self.alloca(fields),
            function::RMW => {
                let (_, ty) = (self.push_next(fields)?, self.push_next(fields)?);
                let [operation, volatile, order, scope] = fields.array()?;
                let op = Op::AtomicRmw(format::rmw(operation)?, self.atomic(fields.optional(), order, scope)?);
                Ok(Operation { op, ty, flags: flag_if(volatile, Flags::VOLATILE) })
            }
            function::CMPXCHG => {
                let (_, ty) = (self.push_next(fields)?, self.push_next(fields)?);
                let [new, volatile, success, scope, failure, weak] = fields.array()?;
                self.push_as(new, ty)?;
                Ok(Operation {
                    op: Op::CmpXchg(self.atomic(fields.optional(), success, scope)?, ordering(failure)?),
                    ty: Type::tuple(&[ty, Type::I1]),
                    flags: flag_if(volatile, Flags::VOLATILE) | flag_if(weak, Flags::WEAK),
                })
            }
            function::FENCE => {
                let [order, scope] = fields.array()?;
                Ok(Operation::new(Op::Fence(ordering(order)?, self.module.sync_scope(scope)?), Type::VOID))
            }
            _ => self.foreign_instruction(code, fields),
        }
    }

    #[inline]
    fn access(&self, fields: &mut Fields<'_>, is_atomic: bool) -> Result<(Access, Flags)> {
        let [align, volatile] = fields.array()?;
        let access = if is_atomic {
            self.atomic(align, fields.next()?, fields.next()?)?
        } else {
            Access::aligned(alignment(align)?)
        };
        Ok((access, flag_if(volatile, Flags::VOLATILE)))
    }

    fn atomic(&self, align: u64, order: u64, scope: u64) -> Result<Access> {
        Ok(Access { align: alignment(align)?, ordering: Some(ordering(order)?), scope: self.module.sync_scope(scope)? })
    }

    fn alloca(&mut self, fields: &mut Fields<'_>) -> Result<Operation> {
        let [held, count_type, count, packed] = fields.array()?;
        let (held, count_type) = (self.module.types.of_value(held)?, self.module.types.of_value(count_type)?);
        ensure!(packed & 1 << 6 != 0, "an `alloca` does not state its type");
        // Three flags lie between the low and the high bits of the alignment.
        let align = alignment(packed & 0x1f | (packed >> 8 & 7) << 5)?;
        let is_single = count < self.next_id()
            && self
                .find_constant(count)
                .is_ok_and(|it| it.ty == Type::I32 && matches!(it.form, Form::Plain(Op::Int(1))));
        if !is_single {
            let count = self.value(count, Some(count_type))?;
            self.operands.push(count);
        }
        let space = fields.0.first().map_or(Ok(self.module.dialect.alloca_space), |&field| format::space(field))?;
        Ok(Operation::new(Op::Alloca { ty: held, align }, Type::pointer(space)))
    }
}
