//! One call of an intrinsic, as its lowering sees it.

use pointee_ir::{Align, Annotation, Flags, Op, Type, Value, Values};

use crate::emitter::Emitter;
use crate::refusal::{INTRINSIC_SIGNATURE, Refusal};
use crate::rounding::Rounding;

/// A lowering gets a call only if it has the signature of the row.
pub(super) struct Call {
    value: Value,
    pub(super) ty: Type,
    /// The fast-math flags.
    pub(super) flags: Flags,
    /// The arguments that are not metadata.
    pub(super) arguments: Values,
}

impl std::ops::Index<usize> for Call {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        &self.arguments[index]
    }
}

impl Call {
    pub(super) fn new(e: &Emitter, value: Value) -> Self {
        let mut arguments = e.operands(value);
        arguments.remove(0);
        arguments.retain(|argument| e.ty(*argument) != Type::METADATA);
        Self { value, ty: e.ty(value), flags: e.flags(value) & Flags::FAST, arguments }
    }

    /// An argument that the signature requires to be a constant.
    pub(super) fn immediate(&self, e: &Emitter, index: usize) -> u64 {
        e.as_int(self[index]).unwrap_or(0)
    }

    pub(super) fn align(&self, e: &Emitter, index: usize) -> Align {
        Align::new(e.body().argument_attributes(self.value, index).align.bytes().unwrap_or(1))
    }

    /// The error that `!fpmath` allows, in units of the last place.
    pub(super) fn allowed_error(&self, e: &Emitter) -> Option<f32> {
        e.body().annotations(self.value).find_map(|annotation| match annotation {
            Annotation::Metadata(kind, bound) if kind.as_str() == "fpmath" => {
                Some(f32::from_bits(bound.members().first()?.as_number()? as u32))
            }
            _ => None,
        })
    }

    pub(super) fn with_first_argument(&self) -> Self {
        Self { arguments: self.arguments[..1].into(), ..*self }
    }

    /// What the first metadata string that `read` knows means.
    pub(super) fn metadata<T>(&self, e: &Emitter, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let body = e.body();
        body.operands(self.value).iter().find_map(|&operand| match body.op(operand) {
            Op::Bytes(blob) if body.ty(operand) == Type::METADATA => read(str::from_utf8(&body[blob]).ok()?),
            _ => None,
        })
    }

    pub(super) fn rounding(&self, e: &Emitter) -> Result<Rounding, Refusal> {
        let named = self.metadata(e, |text| text.strip_prefix("round.").map(Rounding::named));
        named.unwrap_or(Some(Rounding::Nearest)).ok_or_else(|| self.invalid("the rounding mode is unknown"))
    }

    pub(super) fn invalid(&self, problem: &str) -> Refusal {
        Refusal::new(&INTRINSIC_SIGNATURE, problem, "see the intrinsic in LLVM's language reference")
    }
}
