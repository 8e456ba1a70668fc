//! Samplers that are written as constants.

use pointee_ir::{Op, Type, Value};
use pointee_target::handles;

use crate::call::{Call, Lowered, Refusal, require_in_range};

pub(crate) fn sampler_type() -> Type {
    Type::target(handles::SAMPLER, &[], &[])
}

pub(crate) fn initializer(call: &mut Call<'_, '_>) -> Lowered {
    let [bits] = call.exactly()?;
    from_bits(call, bits)
}

pub(crate) fn instruction(call: &mut Call<'_, '_>) -> Lowered {
    let [addressing, normalized, filter] = call.exactly()?.map(|word| call.constant_word(word));
    constant(call, [addressing?, normalized?, filter?])
}

/// The sampler for a constant of OpenCL's `CLK_…` bits, or for a load of one.
pub(super) fn from_bits(call: &mut Call<'_, '_>, bits: Value) -> Lowered {
    let bits = call.constant_word(bits).or_else(|refusal| loaded_constant(call, bits).ok_or(refusal))?;
    // `CLK_FILTER_NEAREST` is 1 and `CLK_FILTER_LINEAR` is 2. Neither means the first.
    constant(call, [bits >> 1 & 7, bits & 1, (bits >> 4 & 3).saturating_sub(1)])
}

fn loaded_constant(call: &Call<'_, '_>, load: Value) -> Option<u32> {
    let Op::Load(_) = call.op(load) else { return None };
    let variable = call.constant_object(call.operands(load)[0]).filter(|it| it.header.ty == call.ty(load))?;
    variable.body.as_int(variable.body.initializer?)?.try_into().ok()
}

fn constant(call: &mut Call<'_, '_>, words @ [addressing, normalized, filter]: [u32; 3]) -> Result<Value, Refusal> {
    require_in_range(spirv::SamplerAddressingMode::from_u32(addressing).is_some() && normalized <= 1 && filter <= 1)?;
    let operands = words.map(|word| call.literal(word));
    Ok(call.constant(Op::Spirv(spirv::Op::ConstantSampler), sampler_type(), &operands))
}
