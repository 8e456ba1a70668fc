//! Exception handling and the other [`Foreign`] instructions.

use pointee_ir::{Foreign, Op, Type, TypeKind};

use super::{Decoder, Operation};
use crate::fault::{Result, unknown};
use crate::format::function;
use crate::stream::Fields;

impl Decoder<'_> {
    #[cold]
    pub(super) fn foreign_instruction(&mut self, code: u64, fields: &mut Fields<'_>) -> Result<Operation> {
        let (types, token) = (&self.module.types, Type::new(TypeKind::Token));
        let (foreign, ty) = match code {
            function::INVOKE => {
                let [attributes, _, normal, unwind] = fields.array()?;
                (Foreign::Invoke, self.branching_call(attributes, [&[normal], &[unwind]], fields)?)
            }
            function::CALL_BRANCH => {
                let [attributes, _, normal, count] = fields.array()?;
                (Foreign::CallBr, self.branching_call(attributes, [&[normal], fields.take(count)?], fields)?)
            }
            function::VA_ARG => {
                let [list_type, list, result] = fields.array()?;
                self.push_as(list, types.of_value(list_type)?)?;
                (Foreign::VaArg, types.of_value(result)?)
            }
            function::INDIRECT_BRANCH => {
                let [address_type, address] = fields.array()?;
                self.push_as(address, types.of_value(address_type)?)?;
                self.push_labels(fields.0).map(|()| (Foreign::IndirectBr, Type::VOID))?
            }
            function::RESUME => self.push_next(fields).map(|_| (Foreign::Resume, Type::VOID))?,
            function::LANDING_PAD => {
                let [result, _, clauses] = fields.array()?;
                (0..clauses).try_for_each(|_| fields.next().and_then(|_| self.push_next(fields)).map(drop))?;
                (Foreign::LandingPad, types.of_value(result)?)
            }
            function::CATCH_RETURN | function::CLEANUP_RETURN => {
                self.push_as(fields.next()?, token)?;
                self.push_labels(fields.0)?;
                (if code == function::CATCH_RETURN { Foreign::CatchRet } else { Foreign::CleanupRet }, Type::VOID)
            }
            function::CATCH_SWITCH => {
                fields.array().and_then(|[parent, _]| self.push_as(parent, token))?;
                self.push_labels(fields.0).map(|()| (Foreign::CatchSwitch, token))?
            }
            function::CATCH_PAD | function::CLEANUP_PAD => {
                let [parent, arguments] = fields.array()?;
                self.push_as(parent, token)?;
                (0..arguments).try_for_each(|_| self.push_next(fields).map(drop))?;
                (if code == function::CATCH_PAD { Foreign::CatchPad } else { Foreign::CleanupPad }, token)
            }
            _ => return Err(unknown("an instruction", code)),
        };
        Ok(Operation::new(Op::Foreign(foreign), ty))
    }

    fn branching_call(&mut self, attributes: u64, targets: [&[u64]; 2], fields: &mut Fields<'_>) -> Result<Type> {
        let (ty, callee) = (self.module.types.get(fields.next()?)?, self.operand(fields)?);
        let result = self.call_site(attributes, ty, callee, false, fields)?;
        targets.into_iter().try_for_each(|blocks| self.push_labels(blocks)).map(|()| result)
    }
}
