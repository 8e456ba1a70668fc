//! What can be seen of the object behind a pointer, without leaving the function.

use std::iter::successors;

use pointee_ir::{Cast, Definition, Op, Type, Value};

use crate::call::Call;

/// How many steps of address arithmetic are followed, so that many calls on one long chain stay linear.
const MAX_STEPS: usize = 16;

impl<'a> Call<'a, '_> {
    /// The pointer behind casts and steps of zero.
    pub(super) fn stripped(&self, pointer: Value) -> Value {
        let source = |&value: &Value| {
            let (&base, indices) = self.operands(value).split_first()?;
            let stays = match self.op(value) {
                Op::Gep(_) => indices.iter().all(|&index| self.as_int(index) == Some(0)),
                op => matches!(op, Op::Cast(Cast::AddrSpace | Cast::Bitcast)),
            };
            stays.then_some(base)
        };
        successors(Some(pointer), source).take(MAX_STEPS).last().unwrap_or(pointer)
    }

    /// The type of the variable that starts at the pointer.
    pub(super) fn object_type(&self, pointer: Value) -> Option<Type> {
        match self.op(self.stripped(pointer)) {
            Op::Alloca { ty, .. } => Some(ty),
            Op::Global(symbol) => Some(pointee_ir::header(self.db, symbol)?.ty),
            _ => None,
        }
    }

    /// The constant variable that starts at the pointer.
    pub(super) fn constant_object(&self, pointer: Value) -> Option<&'a Definition> {
        let Op::Global(symbol) = self.op(self.stripped(pointer)) else { return None };
        let definition = pointee_ir::definition(self.db, pointee_ir::find_item(self.db, symbol)?)?;
        definition.header.is_constant.then_some(definition)
    }

    /// The element of the array that the pointer visibly steps through.
    pub(super) fn array_element(&self, pointer: Value) -> Option<Type> {
        let base = |&value: &Value| matches!(self.op(value), Op::Gep(_)).then(|| self.operands(value)[0]);
        let ty = successors(Some(pointer), base).take(MAX_STEPS).find_map(|value| match self.op(value) {
            Op::Gep(source) => (source != Type::I8).then_some(source),
            _ => self.object_type(value),
        });
        successors(ty, |ty| ty.member(0).filter(|_| ty.is_aggregate() && !ty.is_struct())).last()
    }
}
