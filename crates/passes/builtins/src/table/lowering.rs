//! What a row of the table says.

use crate::call::{Call, Lowered, Refusal};
use crate::rules::inputs::Input;

/// What a call becomes.
#[derive(Clone, Copy)]
pub(crate) enum Lowering {
    /// An instruction whose operands are the arguments.
    Core(spirv::Op),
    Extended(spirv::OpenclStd100Op),
    /// The first instruction for signed integers, and the second for unsigned ones.
    BySign(spirv::OpenclStd100Op, spirv::OpenclStd100Op),
    /// The instructions for floats, signed integers and unsigned integers.
    ByType([spirv::OpenclStd100Op; 3]),
    /// An instruction whose operands are a scope and then the arguments.
    Scoped(spirv::Op, spirv::Scope),
    /// An input variable, or the lane of one that the argument names.
    Read(Input),
    Rule(fn(&mut Call<'_, '_>) -> Lowered),
    /// An error: the name is reserved, so no driver would link it as an import.
    Unknown,
}

impl Lowering {
    /// Builds what the row says.
    pub(crate) fn apply(self, call: &mut Call<'_, '_>) -> Lowered {
        let lowered = match self {
            Self::Core(op) => call.forward(op),
            Self::Extended(op) => call.forward(op),
            Self::BySign(signed, unsigned) => {
                call.forward(if call.prototype.is_unsigned(0) { unsigned } else { signed })
            }
            Self::ByType(ops) => call.forward(call.pick(call.result, ops)),
            Self::Scoped(op, scope) => call.forward_after(op, &[scope.0]),
            Self::Read(input) => input.lower(call),
            Self::Rule(rule) => rule(call),
            Self::Unknown => Err(Refusal::Unknown),
        };
        call.typed(lowered?, call.result)
    }
}
