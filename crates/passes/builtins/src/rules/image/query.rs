//! The sizes, channels, levels and samples of an image.

use pointee_ir::{Binary, Cast, Op, Type, Value};

use super::{Image, first_lanes};
use crate::call::{Call, Lowered, Refusal, require};

/// The extents and then the number of layers, as `i32`.
fn size(call: &mut Call<'_, '_>, image: Image, level: Option<Value>) -> Lowered {
    let ty = if image.coordinates() == 1 { Type::I32 } else { Type::vector(Type::I32, image.coordinates()) };
    if !image.has_levels() {
        return Ok(call.push(Op::Spirv(spirv::Op::ImageQuerySize), ty, &[image.value]));
    }
    let level = level.unwrap_or_else(|| call.word(0));
    let level = call.integer(Cast::ZExt, level, Type::I32)?;
    Ok(call.push(Op::Spirv(spirv::Op::ImageQuerySizeLod), ty, &[image.value, level]))
}

pub(crate) fn size_instruction(call: &mut Call<'_, '_>) -> Lowered {
    let ([image], level) = call.at_least()?;
    require(level.len() <= 1)?;
    let size = size(call, Image::plain(call, image)?, level.first().copied())?;
    call.integer(Cast::ZExt, size, call.result)
}

fn queried(call: &Call<'_, '_>) -> Result<Image, Refusal> {
    let [image] = call.exactly()?;
    Image::plain(call, image)
}

fn size_lane(call: &mut Call<'_, '_>, image: Image, lane: u32) -> Lowered {
    let size = size(call, image, None)?;
    let value = if image.coordinates() == 1 { size } else { call.extract(size, lane) };
    call.integer(Cast::ZExt, value, call.result)
}

pub(crate) fn extent(call: &mut Call<'_, '_>, dimension: u32) -> Lowered {
    let image = queried(call)?;
    require(dimension < image.dimensions)?;
    size_lane(call, image, dimension)
}

pub(crate) fn layers(call: &mut Call<'_, '_>) -> Lowered {
    let image = queried(call)?;
    require(image.is_array)?;
    size_lane(call, image, image.dimensions)
}

pub(crate) fn dimensions(call: &mut Call<'_, '_>) -> Lowered {
    let image = queried(call)?;
    require(image.dimensions > 1)?;
    let size = size(call, image, None)?;
    Ok(first_lanes(call, size, image.dimensions, Type::vector(Type::I32, image.dimensions.next_power_of_two())))
}

/// SPIR-V numbers channel orders and data types from zero, and OpenCL from `first`.
pub(crate) fn channel(call: &mut Call<'_, '_>, op: spirv::Op, first: u64) -> Lowered {
    let (number, ty) = (call.forward(op)?, call.result);
    let first = call.int(ty, first);
    Ok(call.binary(Binary::Add, number, first))
}

pub(crate) fn levels(call: &mut Call<'_, '_>) -> Lowered {
    count(call, spirv::Op::ImageQueryLevels, Image::has_levels)
}

pub(crate) fn samples(call: &mut Call<'_, '_>) -> Lowered {
    count(call, spirv::Op::ImageQuerySamples, |image| image.is_multisampled && image.dimensions == 2)
}

fn count(call: &mut Call<'_, '_>, op: spirv::Op, applies: fn(Image) -> bool) -> Lowered {
    let image = queried(call)?;
    require(applies(image))?;
    Ok(call.push(Op::Spirv(op), Type::I32, &[image.value]))
}
