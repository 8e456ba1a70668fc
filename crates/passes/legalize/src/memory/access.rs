//! Splits a load or store into those of legal types. They touch no byte that the original does not.

use pointee_ir::{Align, Flags, Op, Type, TypeKind, Value, Values};

use crate::emitter::{Emitter, member_count};
use crate::refusal::{MAX_ACCESSES, Refusal};
use crate::types::Types;

/// The most bits of a vector with packed lanes that is accessed as one integer.
const MAX_PACKED_BITS: u32 = 256;

/// Where an access goes, and how.
#[derive(Clone, Copy)]
pub(super) struct Location {
    pointer: Value,
    align: u64,
    flags: Flags,
}

impl Location {
    pub(super) fn new(e: &Emitter, ty: Type, pointer: Value, align: Align, flags: Flags) -> Result<Self, Refusal> {
        let mut remaining = MAX_ACCESSES;
        if count_accesses(e.types(), ty, &mut remaining).is_none() {
            let message = format!("this access would be split into more than {MAX_ACCESSES} parts");
            return Err(Refusal::limit(message, "copy the value with `llvm.memcpy`"));
        }
        Ok(Self { pointer, align: e.types().align(ty, align).bytes().unwrap_or(1), flags: flags & Flags::VOLATILE })
    }

    pub(super) fn load(self, e: &Emitter, ty: Type) -> Value {
        if e.types().is_accessed_whole(ty) || is_padded_scalar(ty) {
            return e.load(ty, self.pointer, Align::new(self.align), self.flags);
        }
        if has_members(e.types(), ty) {
            let member = |index: u32| self.member(e, ty, index).load(e, ty.member(index.into()).unwrap_or(ty));
            return e.compose(ty, &(0..member_count(ty)).map(member).collect::<Values>());
        }
        if let Some(runs) = self.runs(e, ty) {
            let lanes = |(run, place): (Type, Self)| {
                let loaded = place.load(e, run);
                if run == ty.scalar() { [loaded][..].into() } else { e.members(loaded) }
            };
            return e.compose(ty, &runs.into_iter().flat_map(lanes).collect::<Values>());
        }
        let bits = e.types().total_bits(ty);
        let whole = Type::int(bits.next_multiple_of(8));
        let loaded = self.pieces(e, ty).into_iter().fold(e.zero(whole), |loaded, (offset, piece, place)| {
            let piece = e.load(piece, place.pointer, Align::new(place.align), place.flags);
            e.or(loaded, e.shl_by(e.resize_unsigned(piece, whole), offset * 8))
        });
        e.bitcast(e.resize_unsigned(loaded, Type::int(bits)), ty)
    }

    pub(super) fn store(self, e: &Emitter, value: Value) {
        let ty = e.ty(value);
        if e.types().is_accessed_whole(ty) || is_padded_scalar(ty) {
            return e.store(value, self.pointer, Align::new(self.align), self.flags);
        }
        if has_members(e.types(), ty) {
            return (0..member_count(ty)).for_each(|index| self.member(e, ty, index).store(e, e.member(value, index)));
        }
        if let Some(runs) = self.runs(e, ty) {
            let lanes = e.members(value);
            for (lanes, (run, place)) in lanes.chunks(run_length(e, ty) as usize).zip(runs) {
                place.store(e, if run == ty.scalar() { lanes[0] } else { e.compose(run, lanes) });
            }
            return;
        }
        let whole = e.bitcast(value, Type::int(e.types().total_bits(ty)));
        for (offset, piece, place) in self.pieces(e, ty) {
            let piece = e.resize_unsigned(e.lshr_by(whole, offset * 8), piece);
            e.store(piece, place.pointer, Align::new(place.align), place.flags);
        }
    }

    fn at(self, pointer: Value, offset: u64) -> Self {
        Self { pointer, align: 1 << (self.align | offset).trailing_zeros(), ..self }
    }

    fn member(self, e: &Emitter, ty: Type, index: u32) -> Self {
        let storage = e.types().storage(ty);
        if ty.lanes().is_some() {
            let pointer = e.step(ty.scalar(), self.pointer, e.int(e.index_type(), index.into()));
            return self.at(pointer, e.types().size(ty.scalar()) * u64::from(index));
        }
        let (offset, index) = match *ty.kind() {
            TypeKind::Array { element, .. } => (e.types().size(element).wrapping_mul(index.into()), index),
            _ => storage.fields[index as usize],
        };
        let operands = [self.pointer, e.zero(Type::I32), e.int(Type::I32, index.into())];
        self.at(e.push(Op::Gep(storage.ty), e.ty(self.pointer), &operands), offset)
    }

    /// The runs of lanes of a long vector that start at a byte, each with its type and location. As one integer, the
    /// vector would cost the square of its length.
    fn runs(self, e: &Emitter, ty: Type) -> Option<Vec<(Type, Self)>> {
        let length = run_length(e, ty);
        let lanes = ty.lanes().filter(|&lanes| lanes > length && e.types().total_bits(ty) > MAX_PACKED_BITS)?;
        let run = |first: u32| {
            let offset = u64::from(first * e.types().scalar_bits(ty) / 8);
            let run = if length == 1 { ty.scalar() } else { Type::vector(ty.scalar(), length.min(lanes - first)) };
            (run, self.at(e.step(Type::I8, self.pointer, e.int(e.index_type(), offset)), offset))
        };
        Some((0..lanes).step_by(length as usize).map(run).collect())
    }

    /// The integers that cover the bytes of a value, the widest first, each with its offset and location.
    fn pieces(self, e: &Emitter, ty: Type) -> Vec<(u32, Type, Self)> {
        let (size, mut offset, mut pieces) = (e.types().total_bits(ty).div_ceil(8), 0, Vec::new());
        while offset < size {
            let bytes = 1 << (size - offset).min(8).ilog2();
            let piece = Type::int(bytes * 8);
            let pointer = e.step(piece, self.pointer, e.int(e.index_type(), (offset / bytes).into()));
            pieces.push((offset, piece, self.at(pointer, offset.into())));
            offset += bytes;
        }
        pieces
    }
}

/// The fewest lanes that fill whole bytes.
fn run_length(e: &Emitter, vector: Type) -> u32 {
    8 >> e.types().scalar_bits(vector).trailing_zeros().min(3)
}

/// Whether a type whose storage differs from it is nonetheless legal, because the data layout only pads it.
fn is_padded_scalar(ty: Type) -> bool {
    !ty.is_int() && !ty.is_aggregate() && ty.lanes().is_none()
}

fn has_members(types: &Types<'_>, ty: Type) -> bool {
    ty.is_aggregate() || ty.lanes().is_some() && (types.has_addressable_lanes(ty) || ty.has_pointers())
}

/// Takes the accesses of a type from those that remain, and fails when none do.
fn count_accesses(types: &Types<'_>, ty: Type, remaining: &mut u64) -> Option<()> {
    *remaining = remaining.checked_sub(1)?;
    if types.is_accessed_whole(ty) {
        return Some(());
    }
    (0..member_count(ty)).try_for_each(|index| count_accesses(types, ty.member(index.into())?, remaining))
}
