//! A view of a type's declaration. Each question takes constant time, so cycles of types do no harm.

use spirv::grammar::OperandKind;
use spirv::{FPEncoding, Op, StorageClass};

use crate::fault::{Checked, TYPE};
use crate::module::{Instruction, Module};

/// Types are equal if their ids are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Ty<'m>(pub(crate) Instruction<'m>);

impl<'m> Instruction<'m> {
    /// The type whose id is in a word.
    fn as_type(self, at: usize) -> Option<Ty<'m>> {
        Ty::named(self.module, self.word(at))
    }

    /// The type of the value that it defines. A function is no value.
    pub(crate) fn ty(self) -> Option<Ty<'m>> {
        (self.has_result_type() && self.op() != Op::Function).then(|| self.as_type(1))?
    }

    pub(crate) fn has_result_type(self) -> bool {
        self.grammar().has_result_type()
    }

    /// The type that a word must name.
    pub(crate) fn type_at(self, at: usize) -> Checked<Ty<'m>> {
        self.as_type(at).ok_or_else(|| self.fault(&TYPE, format!("{} is not a type", self.module.spell(self.word(at)))))
    }

    pub(crate) fn result_type(self) -> Checked<Ty<'m>> {
        self.type_at(1)
    }

    /// The type of an operand that must be a value.
    pub(crate) fn type_of(self, operand: Self) -> Checked<Ty<'m>> {
        let no_value = || format!("{operand} is an `Op{}`, not a value", operand.grammar().name());
        operand.ty().ok_or_else(|| self.fault(&TYPE, no_value()))
    }

    pub(crate) fn input_type(self, index: usize) -> Checked<Ty<'m>> {
        self.type_of(self.input(index)?)
    }
}

impl<'m> Ty<'m> {
    fn named(module: &'m Module, id: u32) -> Option<Self> {
        module.definition(id).filter(|&definition| definition.op().is_type()).map(Ty)
    }

    /// The ids of a struct's members: those of its own instruction, and those of its continuations.
    fn members(self) -> [&'m [u32]; 2] {
        [&self.0.words()[2..], self.0.module.continued_members.get(&self.0.index).map_or(&[], Vec::as_slice)]
    }

    pub(crate) fn op(self) -> Op {
        self.0.op()
    }

    pub(crate) fn is(self, op: Op) -> bool {
        self.op() == op
    }

    /// Whether it is a vector, or a type of an extension on which arithmetic works lane by lane.
    pub(crate) fn has_lanes(self) -> bool {
        matches!(self.op(), Op::TypeVector | Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR)
    }

    /// The type of a lane, or else the type itself.
    pub(crate) fn scalar(self) -> Self {
        self.has_lanes().then(|| self.0.as_type(2)).flatten().unwrap_or(self)
    }

    pub(crate) fn lanes(self) -> Option<u64> {
        if self.has_lanes() { self.count() } else { Some(1) }
    }

    pub(crate) fn is_data(self) -> bool {
        !matches!(self.op(), Op::TypeVoid | Op::TypeFunction)
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.op(), Op::TypeInt | Op::TypeFloat)
    }

    /// The bits of a number or of each lane; 0 for other types.
    pub(crate) fn width(self) -> u32 {
        if self.scalar().is_number() { self.scalar().0.word(2) } else { 0 }
    }

    pub(crate) fn is_int(self, width: u32) -> bool {
        self.is(Op::TypeInt) && self.width() == width
    }

    pub(crate) fn is_bfloat(self) -> bool {
        self.is(Op::TypeFloat) && self.0.first_of(OperandKind::FPEncoding) == Some(FPEncoding::BFloat16KHR.0)
    }

    pub(crate) fn is_pointer(self) -> bool {
        matches!(self.op(), Op::TypePointer | Op::TypeUntypedPointerKHR)
    }

    pub(crate) fn storage(self) -> Option<StorageClass> {
        self.is_pointer().then(|| StorageClass::from_u32(self.0.word(2)))?
    }

    /// `None` also for an untyped pointer.
    pub(crate) fn pointee(self) -> Option<Self> {
        self.is(Op::TypePointer).then(|| self.0.as_type(3))?
    }

    pub(crate) fn is_composite(self) -> bool {
        self.has_lanes() || matches!(self.op(), Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix)
    }

    /// The number of a composite's parts, if it is known before specialisation.
    pub(crate) fn count(self) -> Option<u64> {
        match self.op() {
            Op::TypeStruct => Some(self.members().iter().map(|ids| ids.len() as u64).sum()),
            Op::TypeVector | Op::TypeMatrix => Some(self.0.word(3).into()),
            Op::TypeArray | Op::TypeVectorIdEXT => self.0.module.definition(self.0.word(3))?.number(),
            _ => None,
        }
    }

    /// The type of a part of a composite. Only a struct's index is held against the count.
    pub(crate) fn part(self, index: u64) -> Option<Self> {
        match self.op() {
            Op::TypeStruct => {
                let ([first, rest], index) = (self.members(), usize::try_from(index).ok()?);
                Self::named(self.0.module, *first.get(index).or_else(|| rest.get(index - first.len()))?)
            }
            _ => self.is_composite().then(|| self.0.as_type(2))?,
        }
    }
}
