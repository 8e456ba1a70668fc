//! How each pointer derives from another.

use pointee_ir::{Body, Cast, Op, PointerWidth, Type, Value};
use pointee_types::Displacement;
use smallvec::SmallVec;

use crate::is_pointer_cast;

/// The pointer that an instruction only moves or reinterprets.
pub(crate) fn parent(body: &Body, value: Value) -> Option<Value> {
    let is_derived = matches!(body.op(value), Op::Gep(_) | Op::Cast(Cast::AddrSpace)) || is_pointer_cast(body, value);
    is_derived.then(|| body.operands(value)[0])
}

/// A pointer without the casts of its pointee.
pub(crate) fn uncast(body: &Body, mut value: Value) -> Value {
    while is_pointer_cast(body, value) {
        value = body.operands(value)[0];
    }
    value
}

/// A pointer that an address derives from.
pub(crate) struct Ancestor {
    pub value: Value,
    /// From here to the address.
    pub displacement: Displacement,
    /// Whether a single `getelementptr inbounds` leads from here to the address.
    pub is_in_bounds: bool,
}

pub(crate) struct Lineage {
    /// The address itself, then its ancestors up to the root. None is a cast of the pointee.
    pub ancestors: SmallVec<[Ancestor; 4]>,
    /// The types that `getelementptr`s on the way take their pointers for, the nearest first.
    pub indexed: SmallVec<[Type; 4]>,
}

impl Lineage {
    /// `is_root` ends the walk early.
    pub fn of(body: &Body, address: Value, width: PointerWidth, is_root: impl Fn(Value) -> bool) -> Self {
        let mut lineage = Self { ancestors: SmallVec::new(), indexed: SmallVec::new() };
        let mut ancestor = Ancestor { value: address, displacement: Displacement::default(), is_in_bounds: true };
        while let Some(above) = parent(body, ancestor.value).filter(|_| !is_root(ancestor.value)) {
            let mut displacement = Displacement::of(body, ancestor.value, width);
            displacement.add(&ancestor.displacement, width);
            let mut is_in_bounds = ancestor.is_in_bounds;
            if let Op::Gep(source) = body.op(ancestor.value) {
                is_in_bounds =
                    lineage.indexed.is_empty() && body[ancestor.value].flags.contains(pointee_ir::Flags::INBOUNDS);
                lineage.indexed.push(source);
            }
            let above = Ancestor { value: uncast(body, above), displacement, is_in_bounds };
            lineage.ancestors.push(std::mem::replace(&mut ancestor, above));
        }
        lineage.ancestors.push(ancestor);
        lineage
    }

    pub fn root(&self) -> &Ancestor {
        &self.ancestors[self.ancestors.len() - 1]
    }
}
