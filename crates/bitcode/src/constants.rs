//! The constants of the module or of a function, listed until an item uses them.

use pointee_ir::{Op, Type, TypeKind};

use crate::fault::{Result, damage, ensure};
use crate::format::{constant, signed};
use crate::stream::{Record, Span, Stream, Visited};
use crate::types::Types;

#[derive(Default)]
pub(crate) struct Constants {
    pub(crate) block: Visited,
    pub(crate) all: Vec<Constant>,
}

#[derive(Clone, Copy)]
pub(crate) struct Constant {
    pub(crate) ty: Type,
    pub(crate) form: Form,
}

#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// It has no operands.
    Plain(Op),
    /// The bit at which its record starts.
    Stored(usize),
}

impl Constants {
    pub(crate) fn read(stream: &Stream, span: Option<Span>, types: &Types) -> Result<Self> {
        // About what a constant and its share of the types take.
        const BITS_OF_A_CONSTANT: usize = 32;
        let (mut all, mut ty) = (Vec::with_capacity(span.map_or(0, |it| it.bits() / BITS_OF_A_CONSTANT)), Type::I32);
        let block = stream.each(span, |record| {
            match record.code {
                constant::TYPE => ty = types.of_value(record.fields().next()?)?,
                _ => all.push(Constant { ty, form: plain(record, ty)?.map_or(Form::Stored(record.at), Form::Plain) }),
            }
            Ok(())
        })?;
        Ok(Self { block, all })
    }
}

fn plain(record: &Record, ty: Type) -> Result<Option<Op>> {
    Ok(Some(match (record.code, *ty.kind()) {
        (constant::UNDEF, _) => Op::Undef,
        (constant::POISON, _) => Op::Poison,
        (constant::NULL, TypeKind::Int(_)) => Op::Int(0),
        (constant::NULL, TypeKind::Float(_)) => Op::Float(0),
        (constant::NULL, kind) => {
            ensure!(!matches!(kind, TypeKind::OpaqueStruct(_) | TypeKind::X86Amx), "`{}` has no zero", ty.brief());
            Op::Null
        }
        (constant::INTEGER | constant::BYTE, TypeKind::Int(..=64)) => number(ty, signed(record.fields().next()?))?,
        (constant::WIDE_INTEGER | constant::WIDE_BYTE, TypeKind::Int(65..)) if record.fields.len() == 1 => {
            Op::Int(signed(record.fields[0]))
        }
        (constant::FLOAT, TypeKind::Float(kind)) if kind.bits() <= 64 => number(ty, record.fields().next()?)?,
        _ => return Ok(None),
    }))
}

/// An integer or float of at most 64 bits, from the lowest of these.
#[inline]
pub(crate) fn number(ty: Type, bits: u64) -> Result<Op> {
    let width = ty.bits().filter(|&width| width <= 64);
    let bits = bits
        & u64::MAX >> (64 - width.ok_or_else(|| damage(format_args!("a number has the type `{}`", ty.brief())))?);
    Ok(if ty.is_int() { Op::Int(bits) } else { Op::Float(bits) })
}
