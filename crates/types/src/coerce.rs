//! Giving a value the pointees that a use demands.

use pointee_ir::{Builder, Op, Type, Value, Values};

/// `value` as a `ty`, which differs from its type in pointees only. A pointer gets a cast. A constant that holds no
/// address is made anew, since it fits any pointee. Deduction gives other aggregates one type wherever they flow.
pub fn coerce(builder: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    match builder.op(value) {
        _ if builder.ty(value) == ty => value,
        op @ (Op::Null | Op::Undef | Op::Poison) => builder.constant(op, ty, &[]),
        Op::Aggregate => {
            let mut members = Values::from_slice(builder.operands(value));
            for (at, member) in (0..).zip(&mut members) {
                *member = ty.member(at).map_or(*member, |ty| coerce(builder, *member, ty));
            }
            builder.constant(Op::Aggregate, ty, &members)
        }
        _ => builder.bitcast(value, ty),
    }
}
