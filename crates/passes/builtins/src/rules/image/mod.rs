//! Images. What the operands of a read, write or query may be depends on the image's type.

pub(crate) mod access;
pub(crate) mod query;

use pointee_ir::{Type, Value, Values};
use pointee_target::handles;
use spirv::Dim;

use crate::call::{Call, Refusal};
use crate::class::handle;

/// A value of type `spirv.Image` or `spirv.SampledImage`.
#[derive(Clone, Copy)]
struct Image {
    value: Value,
    /// `void`, or the scalar that its texels have.
    scalar: Type,
    parameters: &'static [u32],
    dimensions: u32,
    is_array: bool,
    is_multisampled: bool,
    is_buffer: bool,
    needs_sampler: bool,
}

impl Image {
    fn of(call: &Call<'_, '_>, value: Value, type_name: &str) -> Result<Self, Refusal> {
        let Some((&[scalar], parameters @ &[dim, _, arrayed, multisampled, sampled, ..])) =
            handle(call.ty(value), type_name)
        else {
            return Err(Refusal::Mismatch);
        };
        let dimensions = match Dim::from_u32(dim) {
            Some(Dim::Dim1D | Dim::DimBuffer) => 1,
            Some(Dim::Dim2D) => 2,
            Some(Dim::Dim3D) => 3,
            _ => return Err(Refusal::Mismatch),
        };
        let (is_array, is_multisampled, is_buffer) = (arrayed == 1, multisampled == 1, dim == Dim::DimBuffer.0);
        Ok(Self {
            value,
            scalar,
            parameters,
            dimensions,
            is_array,
            is_multisampled,
            is_buffer,
            needs_sampler: sampled == 1,
        })
    }

    fn plain(call: &Call<'_, '_>, value: Value) -> Result<Self, Refusal> {
        Self::of(call, value, handles::IMAGE)
    }

    fn coordinates(self) -> u32 {
        self.dimensions + u32::from(self.is_array)
    }

    fn has_levels(self) -> bool {
        !self.is_buffer && !self.is_multisampled
    }
}

/// A `ty` that starts with the first `count` lanes of `value`, or as many as fit, and has zeros after them.
fn first_lanes(call: &mut Call<'_, '_>, value: Value, count: u32, ty: Type) -> Value {
    if call.ty(value) == ty && ty.lanes().unwrap_or(1) == count {
        return value;
    }
    let Some(lanes) = ty.lanes() else { return call.extract(value, 0) };
    let zero = call.zero(ty.scalar());
    let members: Values = (0..lanes).map(|lane| if lane < count { call.extract(value, lane) } else { zero }).collect();
    call.compose(ty, &members)
}
