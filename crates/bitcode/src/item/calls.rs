//! Calls, and what `invoke` and `callbr` share with them.

use pointee_ir::{Annotation, Flags, Op, Type, TypeKind};

use super::values::Operand;
use super::{Decoder, Operation};
use crate::fault::{Result, damage, ensure};
use crate::format;
use crate::metadata_table::Entry;
use crate::stream::Fields;

const MUST_TAIL: u64 = 1 << 14;
const HAS_FAST_MATH: u64 = 1 << 17;

impl Decoder<'_> {
    /// `None` for a call of `llvm.dbg.*`, the older form of a debug record.
    #[inline]
    pub(super) fn call(&mut self, fields: &mut Fields<'_>) -> Result<Option<Operation>> {
        let [attributes, markers] = fields.array()?;
        let flags = if markers & HAS_FAST_MATH != 0 { format::flags(Op::Call, fields.next()?) } else { Flags::empty() };
        let (ty, callee) = (self.module.types.get(fields.next()?)?, self.operand(fields)?);
        if let Some(kind) = self.symbol_of(callee).and_then(|name| name.strip_prefix("llvm.dbg.")) {
            let is_metadata = |(index, child)| child == if index == 0 { Type::VOID } else { Type::METADATA };
            let is_plain = ty.children().count() == 1 + fields.0.len() && ty.children().enumerate().all(is_metadata);
            ensure!(is_plain, "a debug intrinsic takes or gives what is no metadata");
            let operands: Vec<u64> = fields.0.iter().map(|&distance| self.id_at(distance)).collect();
            return self.debug_call(kind, &operands).map(|()| None);
        }
        let is_variadic = |ty: Type| matches!(ty.kind(), TypeKind::Function { variadic: true, .. });
        let forwards = markers & MUST_TAIL != 0 && is_variadic(self.header.ty);
        Ok(Some(Operation { op: Op::Call, ty: self.call_site(attributes, ty, callee, forwards, fields)?, flags }))
    }

    /// Pushes the callee and the arguments, and gives the type of the result.
    pub(super) fn call_site(
        &mut self,
        attributes: u64,
        ty: Type,
        callee: Operand,
        forwards_arguments: bool,
        fields: &mut Fields<'_>,
    ) -> Result<Type> {
        let TypeKind::Function { result, parameters, variadic } = *ty.kind() else {
            return Err(damage("a call has no function type"));
        };
        self.push(callee)?;
        for &parameter in parameters {
            match fields.next()? {
                distance if parameter == Type::METADATA => self.metadata_argument(self.id_at(distance))?,
                distance => self.push_as(distance, parameter)?,
            }
        }
        while !fields.is_empty() {
            ensure!(variadic, "a call has more arguments than its type");
            self.push_next(fields)?;
        }
        let arguments = &self.operands[1..];
        let type_of = |index: usize| arguments.get(index).map(|&argument| self.body.ty(argument));
        for argument in self.module.attributes.list(attributes)?.of_parameters(type_of) {
            let (index, kept) = argument?;
            self.pending_annotations.extend(Annotation::of_argument(index, kept));
        }
        self.pending_annotations.extend(forwards_arguments.then_some(Annotation::ForwardsArguments));
        self.pending_annotations.extend(variadic.then_some(Annotation::CalleeType(ty)));
        if self.symbol_of(callee).is_some_and(Annotation::has_accuracy) {
            let strings = self.module.attributes.list(attributes)?.of_function()?.strings;
            self.pending_annotations.extend(Annotation::of_accuracy(&strings));
        }
        Ok(result)
    }

    /// A string, such as a rounding mode, becomes its bytes, and other metadata `undef`.
    fn metadata_argument(&mut self, id: u64) -> Result {
        let value = match self.scope().entry(id)? {
            Entry::String(bytes, _) => {
                let bytes = bytes.clone();
                self.budget.spend_on_text(bytes.len())?;
                self.bytes(&self.module.stream.bytes[bytes], Type::METADATA)
            }
            _ => self.shared_constant(Op::Undef, Type::METADATA),
        };
        self.operands.push(value);
        Ok(())
    }
}
