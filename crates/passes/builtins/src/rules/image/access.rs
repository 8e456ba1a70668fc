//! Reads and writes of an image, with a sampler or without.

use pointee_ir::{Op, Type, Value, Values};
use pointee_target::handles;
use smallvec::smallvec;
use spirv::ImageOperands;

use super::{Image, first_lanes};
use crate::call::{Call, Lowered, Refusal, require, require_in_range};
use crate::class::{Class, FLOAT32, INT, INT32, NONE, NUMBER};
use crate::rules::sampler::{self, sampler_type};

const TEXEL: Class = NUMBER.lanes(&[1, 2, 3, 4]);

impl Image {
    fn check_access(self, coordinate: Type, coordinate_class: Class, texel: Type) -> Result<(), Refusal> {
        require(coordinate_class.admits(coordinate) && coordinate.lanes().unwrap_or(1) >= self.coordinates())?;
        require(TEXEL.admits(texel) && (self.scalar == Type::VOID || self.scalar == texel.scalar()))
    }
}

/// The image operands of an instruction: a mask, and the values that its bits call for.
struct Extras {
    mask: ImageOperands,
    values: Values,
}

impl Extras {
    fn new(mask: ImageOperands, values: &[Value]) -> Self {
        Self { mask, values: Values::from_slice(values) }
    }

    fn none() -> Self {
        Self::new(ImageOperands::NONE, &[])
    }

    /// Those that a `__spirv_` call ends in.
    fn parse(call: &Call<'_, '_>, arguments: &[Value]) -> Result<Self, Refusal> {
        let Some((&mask, values)) = arguments.split_first() else { return Ok(Self::none()) };
        // The hint is not worth SPIR-V 1.6.
        Ok(Self::new(ImageOperands::from_bits_retain(call.constant_word(mask)?) - ImageOperands::NONTEMPORAL, values))
    }

    /// The one that an OpenCL C function without a sampler may have: a sample, or else a level.
    fn of_index(call: &Call<'_, '_>, image: Image, index: &[Value]) -> Self {
        match index {
            [] => Self::none(),
            _ if image.is_multisampled => Self::new(ImageOperands::SAMPLE, index),
            &[level] if call.as_int(level) == Some(0) => Self::none(),
            _ => Self::new(ImageOperands::LOD, index),
        }
    }

    /// Checks them for an access with a sampler or without, and appends them.
    fn append(
        self,
        call: &mut Call<'_, '_>,
        image: Image,
        texel: Type,
        is_sampled: bool,
        operands: &mut Values,
    ) -> Result<(), Refusal> {
        require(is_sampled || !image.needs_sampler)?;
        let extension = self.mask & (ImageOperands::SIGN_EXTEND | ImageOperands::ZERO_EXTEND);
        require_in_range(extension.is_empty() || (extension.bits().is_power_of_two() && INT.admits(texel)))?;
        let (count, class, is_allowed) = match self.mask - extension {
            ImageOperands::NONE => (0, NONE, !is_sampled && !image.is_multisampled),
            ImageOperands::LOD if !is_sampled => return Err(Refusal::MipLevel),
            ImageOperands::LOD => (1, FLOAT32.scalar(), image.has_levels()),
            ImageOperands::GRAD => (2, FLOAT32.lanes(&[image.dimensions]), is_sampled && image.has_levels()),
            ImageOperands::SAMPLE => (1, INT32.scalar(), !is_sampled && image.is_multisampled),
            _ => return Err(Refusal::OutOfRange),
        };
        require(is_allowed && self.values.len() == count && self.values.iter().all(|&it| class.admits(call.ty(it))))?;
        if !self.mask.is_empty() {
            operands.push(call.literal(self.mask.bits()));
            operands.extend(self.values);
        }
        Ok(())
    }
}

/// `read_image…`, with a sampler or without.
pub(crate) fn read(call: &mut Call<'_, '_>) -> Lowered {
    let ([image, second], rest) = call.at_least()?;
    let image = Image::plain(call, image)?;
    // SPIR 1.2 has integers for samplers. A coordinate of one integer is never followed by anything.
    let is_integer_sampler = call.ty(second) == Type::I32 && !rest.is_empty();
    if call.ty(second) != sampler_type() && !is_integer_sampler {
        return fetch(call, image, second, Extras::of_index(call, image, &rest));
    }
    let sampler = if is_integer_sampler { sampler::from_bits(call, second)? } else { second };
    let (coordinate, extras) = match rest[..] {
        [coordinate] => (coordinate, Extras::new(ImageOperands::LOD, &[call.zero(Type::FLOAT)])),
        [coordinate, level] => (coordinate, Extras::new(ImageOperands::LOD, &[level])),
        [coordinate, along_x, along_y] => {
            (coordinate, Extras::new(ImageOperands::GRAD, &[along_x, along_y].map(|it| gradient(call, it))))
        }
        _ => return Err(Refusal::Mismatch),
    };
    let sampled = combine(call, image, sampler)?;
    sample(call, Image { value: sampled, ..image }, coordinate, extras)
}

/// OpenCL C pads the gradient of a 3D image to four lanes.
fn gradient(call: &mut Call<'_, '_>, value: Value) -> Value {
    let ty = call.ty(value);
    if ty.lanes() == Some(4) { first_lanes(call, value, 3, Type::vector(ty.scalar(), 3)) } else { value }
}

pub(crate) fn read_instruction(call: &mut Call<'_, '_>) -> Lowered {
    let ([image, coordinate], rest) = call.at_least()?;
    fetch(call, Image::plain(call, image)?, coordinate, Extras::parse(call, &rest)?)
}

fn fetch(call: &mut Call<'_, '_>, image: Image, coordinate: Value, extras: Extras) -> Lowered {
    let result = call.result;
    image.check_access(call.ty(coordinate), INT32, result)?;
    let mut operands = smallvec![image.value, coordinate];
    extras.append(call, image, result, false, &mut operands)?;
    Ok(call.push(Op::Spirv(spirv::Op::ImageRead), result, &operands))
}

pub(crate) fn combine_instruction(call: &mut Call<'_, '_>) -> Lowered {
    let [image, sampler] = call.exactly()?;
    combine(call, Image::plain(call, image)?, sampler)
}

fn combine(call: &mut Call<'_, '_>, image: Image, sampler: Value) -> Lowered {
    require(image.has_levels() && call.ty(sampler) == sampler_type())?;
    let ty = Type::target(handles::SAMPLED_IMAGE, &[image.scalar], image.parameters);
    Ok(call.push(Op::Spirv(spirv::Op::SampledImage), ty, &[image.value, sampler]))
}

/// `OpImage`.
pub(crate) fn of_sampled(call: &mut Call<'_, '_>) -> Lowered {
    let [sampled] = call.exactly()?;
    let Image { scalar, parameters, .. } = Image::of(call, sampled, handles::SAMPLED_IMAGE)?;
    Ok(match call.op(sampled) {
        Op::Spirv(spirv::Op::SampledImage) => call.operands(sampled)[0],
        _ => call.push(Op::Spirv(spirv::Op::Image), Type::target(handles::IMAGE, &[scalar], parameters), &[sampled]),
    })
}

pub(crate) fn sample_instruction(call: &mut Call<'_, '_>) -> Lowered {
    let ([sampled, coordinate], rest) = call.at_least()?;
    sample(call, Image::of(call, sampled, handles::SAMPLED_IMAGE)?, coordinate, Extras::parse(call, &rest)?)
}

/// Sampling always gives four lanes, also of a depth image.
fn sample(call: &mut Call<'_, '_>, image: Image, coordinate: Value, extras: Extras) -> Lowered {
    let result = call.result;
    image.check_access(call.ty(coordinate), INT32.or(FLOAT32), result)?;
    let mut operands = smallvec![image.value, coordinate];
    extras.append(call, image, result, true, &mut operands)?;
    let texel = call.push(Op::Spirv(spirv::Op::ImageSampleExplicitLod), Type::vector(result.scalar(), 4), &operands);
    Ok(first_lanes(call, texel, 4, result))
}

/// `write_image…`, which has any level before the texel.
pub(crate) fn write(call: &mut Call<'_, '_>) -> Lowered {
    let ([image, coordinate], rest) = call.at_least()?;
    let (image, (&texel, level)) = (Image::plain(call, image)?, rest.split_last().ok_or(Refusal::Mismatch)?);
    put(call, image, coordinate, texel, Extras::of_index(call, image, level))
}

pub(crate) fn write_instruction(call: &mut Call<'_, '_>) -> Lowered {
    let ([image, coordinate, texel], rest) = call.at_least()?;
    put(call, Image::plain(call, image)?, coordinate, texel, Extras::parse(call, &rest)?)
}

fn put(call: &mut Call<'_, '_>, image: Image, coordinate: Value, texel: Value, extras: Extras) -> Lowered {
    let ty = call.ty(texel);
    image.check_access(call.ty(coordinate), INT32, ty)?;
    let mut operands = smallvec![image.value, coordinate, texel];
    extras.append(call, image, ty, false, &mut operands)?;
    Ok(call.push(Op::Spirv(spirv::Op::ImageWrite), Type::VOID, &operands))
}
