//! The operands of type declarations, and the uniqueness of types.

use rustc_hash::FxHashMap;
use spirv::grammar::OperandKind;
use spirv::{Op, Scope};

use crate::fault::{Checked, DUPLICATE_TYPE, TYPE, require};
use crate::module::Instruction;
use crate::ty::Ty;

#[derive(Default)]
pub(super) struct UniqueTypes<'m>(FxHashMap<(Op, &'m [u32]), Instruction<'m>>);

impl<'m> UniqueTypes<'m> {
    /// Aggregates and pointers may be repeated, because their decorations can differ.
    pub(super) fn add(&mut self, declaration: Instruction<'m>) -> Checked {
        let may_repeat = matches!(declaration.op(), Op::TypeStruct | Op::TypeArray | Op::TypeRuntimeArray);
        if may_repeat || Ty(declaration).is_pointer() || declaration.result().is_none() {
            return Ok(());
        }
        let first = *self.0.entry((declaration.op(), &declaration.words()[2..])).or_insert(declaration);
        require!(declaration, DUPLICATE_TYPE, first == declaration, "{declaration} repeats the type {}", Ty(first));
        Ok(())
    }
}

pub(super) fn check(declaration: Instruction<'_>) -> Checked {
    let operand = |at, what: &str, fits: fn(Ty<'_>) -> bool| {
        let ty = declaration.type_at(at)?;
        require!(declaration, TYPE, fits(ty), "{ty} cannot be {what}");
        Ok(())
    };
    let is_data = |ty: Ty<'_>| ty.is_data();
    let end = declaration.words().len();
    match declaration.op() {
        Op::TypeInt | Op::TypeFloat => number(declaration),
        Op::TypeVector => {
            operand(2, "the component of a vector", |ty| ty.is_number() || ty.is(Op::TypeBool) || ty.is_pointer())
        }
        Op::TypeArray => operand(2, "the element of an array", is_data).and_then(|()| array_length(declaration)),
        Op::TypeStruct => (2..end).try_for_each(|at| operand(at, "the member of a struct", is_data)),
        Op::TypeStructContinuedINTEL => (1..end).try_for_each(|at| operand(at, "the member of a struct", is_data)),
        Op::TypePointer => declaration.type_at(3).map(drop),
        Op::TypeFunction => {
            operand(2, "returned", |ty| !ty.is(Op::TypeFunction))?;
            (3..end).try_for_each(|at| operand(at, "a parameter", is_data))
        }
        Op::TypeImage => {
            image_flags(declaration)?;
            operand(2, "the texel of an image", |ty| ty.is_number() || ty.is(Op::TypeVoid))
        }
        Op::TypeSampledImage => operand(2, "sampled", |ty| ty.is(Op::TypeImage)),
        Op::TypeCooperativeMatrixKHR => {
            operand(2, "the component of a matrix", |ty| ty.is_number()).and_then(|()| matrix_scope(declaration))
        }
        Op::TypeForwardPointer => operand(1, "declared forward: it does not point to a struct", |ty| {
            ty.pointee().is_none_or(|pointee| pointee.is(Op::TypeStruct))
        }),
        _ => Ok(()),
    }
}

fn number(declaration: Instruction<'_>) -> Checked {
    let width = declaration.word(2);
    if declaration.op() == Op::TypeInt {
        require!(declaration, TYPE, width > 0, "an integer cannot have 0 bits");
        require!(declaration, TYPE, declaration.word(3) == 0, "the integers of a kernel have signedness 0");
    } else {
        let has_encoding = declaration.words().len() > 3;
        require!(declaration, TYPE, has_encoding || matches!(width, 16 | 32 | 64), "a float cannot have {width} bits");
    }
    Ok(())
}

fn array_length(array: Instruction<'_>) -> Checked {
    let length = array.id(3)?;
    let is_integer = length.is_constant() && array.type_of(length)?.is(Op::TypeInt);
    require!(array, TYPE, is_integer, "the length {length} is not an integer constant");
    require!(array, TYPE, length.number() != Some(0), "the length {length} is 0");
    Ok(())
}

fn matrix_scope(matrix: Instruction<'_>) -> Checked {
    let is_group = |scope| scope == Scope::Workgroup.0 as u64 || scope == Scope::Subgroup.0 as u64;
    require!(matrix, TYPE, matrix.id(3)?.number().is_none_or(is_group), "the scope must be Workgroup or Subgroup");
    Ok(())
}

fn image_flags(image: Instruction<'_>) -> Checked {
    let limits = [("Depth", 2), ("Arrayed", 1), ("MS", 1), ("Sampled", 2)];
    for (flag, (name, most)) in image.all_of(OperandKind::LiteralInteger).zip(limits) {
        require!(image, TYPE, flag <= most, "the operand {name} is {flag}, and can be at most {most}");
    }
    Ok(())
}
