//! Operands. An instruction names one by how far back its id is, and adds its type if that is ahead.

use pointee_ir::{Flags, Op, Type, Value};

use super::Decoder;
use crate::fault::{Fault, Result, damage};
use crate::stream::Fields;

/// An operand that is not yet in the body, since records and text have their operands in different orders.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    id: u64,
    /// `None` if the value is defined, and may have any type.
    ty: Option<Type>,
}

#[cold]
pub(super) fn mistyped(found: Type) -> Box<Fault> {
    damage(format_args!("a value of type `{}` is used with another type", found.brief()))
}

impl Decoder<'_> {
    #[inline]
    pub(super) fn next_id(&self) -> u64 {
        (self.module.value_count() + self.locals.len()) as u64
    }

    /// LLVM subtracts in 32 bits.
    #[inline]
    pub(super) fn id_at(&self, distance: u64) -> u64 {
        (self.next_id() as u32).wrapping_sub(distance as u32).into()
    }

    #[inline(always)]
    pub(super) fn operand(&self, fields: &mut Fields<'_>) -> Result<Operand> {
        let id = self.id_at(fields.next()?);
        let ty = if id < self.next_id() { None } else { Some(self.module.types.of_value(fields.next()?)?) };
        Ok(Operand { id, ty })
    }

    /// Pushes an operand, and gives its type.
    #[inline(always)]
    pub(super) fn push(&mut self, Operand { id, ty }: Operand) -> Result<Type> {
        let (value, found) = self.typed_value(id, ty)?;
        self.operands.push(value);
        Ok(found)
    }

    #[inline]
    pub(super) fn push_next(&mut self, fields: &mut Fields<'_>) -> Result<Type> {
        self.push(self.operand(fields)?)
    }

    /// Pushes an operand whose type the record leaves out.
    #[inline]
    pub(super) fn push_as(&mut self, distance: u64, ty: Type) -> Result {
        self.push(Operand { id: self.id_at(distance), ty: Some(ty) }).map(drop)
    }

    pub(super) fn value(&mut self, id: u64, ty: Option<Type>) -> Result<Value> {
        self.typed_value(id, ty).map(|(value, _)| value)
    }

    #[inline(always)]
    fn typed_value(&mut self, id: u64, ty: Option<Type>) -> Result<(Value, Type)> {
        let value = match self.locals.get((id as usize).wrapping_sub(self.module.value_count())) {
            Some(&Some(value)) => value,
            _ => self.new_value(id, ty)?,
        };
        let found = self.body.ty(value);
        if ty.is_none_or(|ty| ty == found) { Ok((value, found)) } else { Err(mistyped(found)) }
    }

    #[inline(never)]
    fn new_value(&mut self, id: u64, ty: Option<Type>) -> Result<Value> {
        if id < self.next_id() {
            return self.constant(id, 0);
        }
        let ty = ty.ok_or_else(|| damage("a value is not defined"))?;
        Ok(*self.early.entry(id).or_insert_with(|| self.body.add(Op::Poison, ty, Flags::empty(), &[])))
    }

    /// The name of the function or variable that an operand is.
    pub(super) fn symbol_of(&self, operand: Operand) -> Option<&'static str> {
        self.module.globals.get(operand.id as usize).map(|global| global.header.name.as_str())
    }

    #[inline]
    pub(super) fn label(&mut self, block: u64) -> Result<Value> {
        let label = self.labels.get_mut(block as usize).ok_or_else(|| damage("a block is not defined"))?;
        Ok(*label.get_or_insert_with(|| {
            let block = self.body.add_block();
            self.body[block].label
        }))
    }

    pub(super) fn push_labels(&mut self, blocks: &[u64]) -> Result {
        blocks.iter().try_for_each(|&block| self.label(block).map(|label| self.operands.push(label)))
    }
}
