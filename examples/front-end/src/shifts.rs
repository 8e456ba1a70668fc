//! A pass that rewrites legal IR: a multiplication by a power of two becomes a shift.

use pointee_compiler::{Context, Pass, Stage};
use pointee_ir::{Binary, Body, Definition, Op, Rewrite, Value};

pub(crate) struct Shifts;

impl Pass for Shifts {
    fn name(&self) -> &'static str {
        "shifts"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn run(&self, _: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        definition.body.instructions().find_map(|value| shift_of(&definition.body, value))?;
        let mut definition = definition.clone();
        definition.body.rewrite(|builder, value| {
            let Some(bits) = shift_of(builder, value) else { return Rewrite::Keep };
            let (ty, operand) = (builder.ty(value), builder.operands(value)[0]);
            let bits = builder.int(ty, bits.into());
            Rewrite::Replace(builder.binary(Binary::Shl, operand, bits))
        });
        Some(definition)
    }
}

fn shift_of(body: &Body, value: Value) -> Option<u32> {
    let factor = (body.op(value) == Op::Binary(Binary::Mul)).then(|| body.as_int(body.operands(value)[1]))??;
    factor.is_power_of_two().then(|| factor.ilog2())
}
