//! Planning and building access chains.

use pointee_ir::{Binary, Body, Builder, Flags, Op, PointerWidth, Type, Value, Values};
use pointee_types::{Displacement, Index, Path, Term, find_path};

/// The pointee that a use needs; `None` if any will do.
pub(crate) type Wanted = Option<Type>;

/// An access chain that is known to exist.
pub(crate) struct Chain {
    path: Path,
    displacement: Displacement,
    width: PointerWidth,
}

/// Where a chain starts.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    pub pointee: Type,
    /// Whether the pointer is to a single object, which an index cannot leave.
    pub is_whole_object: bool,
}

impl Chain {
    /// The indices stay as the source has them if they can, and are factored otherwise.
    pub fn find(body: &Body, start: Start, given: &Displacement, wanted: Wanted, width: PointerWidth) -> Option<Self> {
        let attempt = |displacement: Displacement| {
            let mut reach = displacement.reach(width)?;
            reach.indexes_lanes = start.is_whole_object && start.pointee.lanes().is_some();
            let path = find_path(start.pointee, &reach, |ty| wanted.is_none_or(|wanted| ty == wanted))?;
            Some(Self { path, displacement, width })
        };
        attempt(given.clone()).or_else(|| (!given.terms.is_empty()).then(|| attempt(given.factored(body, width)))?)
    }

    /// `pointer` itself if the chain goes nowhere. `is_in_bounds` says that the source promised that of the whole way.
    pub fn build(&self, builder: &mut Builder<'_>, pointer: Value, is_in_bounds: bool) -> Value {
        let indices = &self.path.indices;
        let stays = matches!(indices[0], Index::Element { constant: 0, strides: 0, .. });
        if stays && indices.len() == 1 {
            return pointer;
        }
        let mut operands = Values::from_slice(&[pointer]);
        operands.extend(indices.iter().map(|&index| self.index(builder, index)));

        // `inbounds` also covers each address on the way, of which the source's promise says nothing.
        let is_direct = indices.len() == 1 || (self.displacement.terms.is_empty() && self.displacement.constant >= 0);
        let flags = if is_in_bounds && is_direct { Flags::INBOUNDS } else { Flags::empty() };
        let from = builder.ty(pointer);
        let ty = self.path.target.pointer_to(from.space().unwrap_or_default());
        builder.push_with(Op::Gep(from.pointee().unwrap_or(Type::I8)), ty, flags, &operands)
    }

    fn index(&self, builder: &mut Builder<'_>, index: Index) -> Value {
        let (constant, strides, size) = match index {
            Index::Member { index, .. } => return builder.int(Type::I32, index.into()),
            Index::Element { constant, strides, size } => (constant, strides, size),
        };
        let mut sum = None;
        for (_, term) in self.displacement.terms.iter().enumerate().filter(|(at, _)| strides & 1 << at != 0) {
            let elements = self.elements(builder, term, size);
            sum = Some(sum.map_or(elements, |sum| builder.binary(Binary::Add, sum, elements)));
        }
        match sum {
            Some(sum) => self.with_constant(builder, Binary::Add, sum, constant, 0),
            None => builder.int(self.width.int(), constant as u64),
        }
    }

    /// A term in units of `size` bytes.
    fn elements(&self, builder: &mut Builder<'_>, term: &Term, size: u64) -> Value {
        let index = builder.resize(term.extension, term.index, self.width.int());
        // Shifting out zeros that the factor would put back is no use.
        let factor = term.scale / size as i64;
        let idle = term.shift.min(factor.trailing_zeros());
        let index = self.with_constant(builder, Binary::AShr, index, (term.shift - idle).into(), 0);
        self.with_constant(builder, Binary::Mul, index, factor >> idle, 1)
    }

    fn with_constant(&self, builder: &mut Builder<'_>, op: Binary, value: Value, constant: i64, neutral: i64) -> Value {
        if constant == neutral {
            return value;
        }
        let constant = builder.int(self.width.int(), constant as u64);
        builder.binary(op, value, constant)
    }
}
