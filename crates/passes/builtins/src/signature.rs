//! The types that an instruction takes and gives, and the one routine that fits a call to them.
//!
//! Fitting checks each operand, makes the conversions that OpenCL C leaves implicit, and states what each pointer must
//! point to. Every spelling of a builtin passes through here, so all get the same types and the same code.

use pointee_ir::{Cast, Flags, Op, Space, Type, TypeKind, Value, Values};
use pointee_target::handles;

use crate::call::{Call, Lowered, Refusal, require, require_in_range};
use crate::class::{self, Class};

const CLUSTERED: u64 = spirv::GroupOperation::ClusteredReduce.0 as u64;

/// The instructions that would give another `bfloat` by way of `float`, and the intrinsics that do not.
const EXACT_FOR_BFLOAT: [(spirv::OpenclStd100Op, &str); 3] = [
    (spirv::OpenclStd100Op::fma, "llvm.fma"),
    (spirv::OpenclStd100Op::fabs, "llvm.fabs"),
    (spirv::OpenclStd100Op::copysign, "llvm.copysign"),
];

/// The signature of an instruction, generic over one type `T`.
pub(crate) struct Signature {
    /// What `T` may be.
    pub(crate) class: Class,
    pub(crate) operands: &'static [Slot],
    pub(crate) result: Slot,
}

/// An operand or a result.
#[derive(Clone, Copy)]
pub(crate) enum Slot {
    Void,
    T,
    /// `T`. An operand may be one lane, which is repeated.
    Splat,
    /// The component of `T`.
    Lane,
    /// An `i32` for each lane of `T`, or one for all.
    Ints,
    /// The integers that are as wide as the lanes of `T`.
    Bits,
    /// The integers that are twice as wide as the lanes of `T`.
    Doubled,
    /// A struct of two `T`.
    Pair,
    /// A vector to pick lanes of `T` from.
    Source,
    /// The type of the operand before.
    Again,
    /// A boolean for each lane of `T`. The call may have integers in their place.
    Bools,
    /// A boolean. The call may have an integer in its place.
    Bool,
    Half,
    I32,
    /// `size_t`.
    Size,
    /// Any type of the class, whatever `T` is.
    Of(Class),
    /// The target type of this name.
    Handle(&'static str),
    Pipe(spirv::AccessQualifier),
    /// An `i32` that, if it is constant, passes the test.
    Id(fn(u64) -> bool),
    /// A constant that passes the test, and becomes a literal.
    Literal(fn(u64) -> bool),
    /// The length of `T` as a literal. The call may leave it out.
    Lanes,
    /// A constant power of two.
    Cluster,
    /// An operand that may be absent, with all that follow.
    Optional(&'static Slot),
    /// An operand that is there exactly if the second operand is the operation `ClusteredReduce`.
    IfClustered(&'static Slot),
    /// A pointer into one of the spaces, to the slot's type.
    To(Spaces, &'static Slot),
    /// A pointer to anything. The call may have one that converts to such a space.
    Any(Spaces),
    /// A pointer to what the instruction's other pointers point to.
    Same(Spaces),
    /// A pointer to elements that the instruction counts. The rule has stated their type, which deduction must not choose.
    Stated(Spaces),
}

pub(crate) type Spaces = fn(Space) -> bool;

/// The five spaces of OpenCL, and the two global ones of SYCL.
pub(crate) const READABLE: Spaces = |space| space.0 <= 6;
pub(crate) const WRITABLE: Spaces = |space| READABLE(space) && space != Space::CONSTANT;
pub(crate) const GENERIC: Spaces = |space| space == Space::GENERIC;
pub(crate) const GLOBAL: Spaces = |space| space == Space::GLOBAL;

impl Slot {
    /// The one type that fills the slot, if there is only one.
    fn ty(self, generic: Type, size: Type) -> Option<Type> {
        let lane_bits = || generic.scalar().bits();
        Some(match self {
            Self::Void => Type::VOID,
            Self::T | Self::Splat => generic,
            Self::Lane => class::component(generic),
            Self::Ints => generic.with_scalar(Type::I32),
            Self::Bits => generic.with_scalar(Type::int(lane_bits()?)),
            Self::Doubled => generic.with_scalar(Type::int(lane_bits()? * 2)),
            Self::Bools => generic.with_scalar(Type::I1),
            Self::Bool => Type::I1,
            Self::Half => Type::HALF,
            Self::I32 | Self::Id(_) | Self::Cluster => Type::I32,
            Self::Size => size,
            Self::Handle(name) => Type::target(name, &[], &[]),
            Self::Pipe(access) => Type::target(handles::PIPE, &[], &[access.0]),
            _ => return None,
        })
    }

    fn admits(self, ty: Type, generic: Type, size: Type) -> bool {
        match self {
            Self::Pair => matches!(*ty.kind(), TypeKind::Struct { fields, .. } if fields == [generic; 2]),
            Self::Source => class::NUMBER.lanes(&[2, 4, 8, 16]).admits(ty) && ty.scalar() == generic.scalar(),
            Self::Of(class) => class.admits(ty),
            Self::Handle(name) => class::handle(ty, name).is_some(),
            Self::To(spaces, _) | Self::Any(spaces) | Self::Same(spaces) | Self::Stated(spaces) => {
                ty.space().is_some_and(spaces)
            }
            _ => self.ty(generic, size) == Some(ty),
        }
    }

    fn pointee_flags(self) -> Flags {
        match self {
            Self::Any(_) => Flags::ANY_POINTEE,
            Self::Same(_) => Flags::SAME_POINTEE,
            _ => Flags::empty(),
        }
    }
}

impl Signature {
    /// Builds the instruction `op`, and gives its value as a `result`.
    pub(crate) fn apply(&self, call: &mut Call<'_, '_>, op: Op, result: Type, arguments: &[Value]) -> Lowered {
        require(arguments.len() <= self.operands.len())?;
        if self.is_computed_in_float(call, op, arguments) {
            return self.apply_in_float(call, op, result, arguments);
        }
        let generic = self.generic(call, result, arguments)?;
        let mut operands = Values::new();
        let mut flags = Flags::empty();
        for (at, &slot) in self.operands.iter().enumerate() {
            let operand = match (slot, arguments.get(at).copied()) {
                (Slot::Lanes, given) => lanes_literal(call, generic, given)?,
                (Slot::Optional(_), None) => break,
                (Slot::IfClustered(_), given) if call.as_int(operands[1]) != Some(CLUSTERED) => {
                    require(given.is_none())?;
                    break;
                }
                (_, None) => return Err(Refusal::Mismatch),
                (Slot::Again, Some(value)) => call.typed(value, call.ty(operands[at - 1]))?,
                (Slot::Optional(&slot) | Slot::IfClustered(&slot), Some(value)) | (slot, Some(value)) => {
                    fit(call, slot, generic, value)?
                }
            };
            operands.push(operand);
            flags |= slot.pointee_flags();
        }

        if let (Slot::Bool | Slot::Bools, Some(booleans)) = (self.result, self.result.ty(generic, call.size_type())) {
            let truth = call.push_with(op, booleans, flags, &operands);
            return call.truth_as(truth, result);
        }
        require(self.result.admits(result, generic, call.size_type()))?;
        Ok(call.push_with(op, result, flags, &operands))
    }

    /// Whether the call has `bfloat`, which the instruction lacks, and its meaning does not depend on that width.
    fn is_computed_in_float(&self, call: &Call<'_, '_>, op: Op, arguments: &[Value]) -> bool {
        use Slot::*;
        let is_number = |slot: &Slot| matches!(slot, T | Splat | Lane | Ints | Of(_) | Id(_) | Literal(_));
        arguments.iter().map(|&it| call.ty(it)).any(|ty| class::BFLOAT.admits(ty) && !self.class.admits(ty))
            && self.operands.iter().all(is_number)
            && op != Op::OpenCl(spirv::OpenclStd100Op::nextafter)
    }

    fn apply_in_float(&self, call: &mut Call<'_, '_>, op: Op, result: Type, arguments: &[Value]) -> Lowered {
        if let Some(&(_, name)) = EXACT_FOR_BFLOAT.iter().find(|row| op == Op::OpenCl(row.0)) {
            require(arguments.len() == self.operands.len() && arguments.iter().all(|&it| call.ty(it) == result))?;
            return Ok(call.intrinsic(name, arguments));
        }
        if op == Op::Spirv(spirv::Op::FNegate) {
            let value = call.typed(arguments[0], result)?;
            return Ok(call.push(Op::FNeg, result, &[value]));
        }
        // What takes integers as well only moves bits, which a conversion would change in a NaN.
        let moves_bits = self.class.includes(class::NUMBER) && op != Op::Spirv(spirv::Op::GroupNonUniformAllEqual);
        let (lane, there, back) = if moves_bits {
            (Type::I16, Cast::Bitcast, Cast::Bitcast)
        } else {
            (Type::FLOAT, Cast::FpExt, Cast::FpTrunc)
        };
        let standing_in = |ty: Type| class::BFLOAT.admits(ty).then(|| ty.with_scalar(lane));
        let convert = |&value: &Value| standing_in(call.ty(value)).map_or(value, |ty| call.cast(there, value, ty));
        let arguments: Values = arguments.iter().map(convert).collect();
        let value = self.apply(call, op, standing_in(result).unwrap_or(result), &arguments)?;
        Ok(if standing_in(result).is_some() { call.cast(back, value, result) } else { value })
    }

    /// What `T` is in a call; `void` if the signature has none.
    fn generic(&self, call: &Call<'_, '_>, result: Type, arguments: &[Value]) -> Result<Type, Refusal> {
        let operands = self.operands.iter().zip(arguments).map(|(&slot, &value)| (slot, call.ty(value)));
        match [(self.result, result)].into_iter().chain(operands).find(|(slot, _)| matches!(slot, Slot::T)) {
            Some((_, ty)) => require(self.class.admits(ty)).map(|()| ty),
            None => Ok(Type::VOID),
        }
    }
}

fn lanes_literal(call: &mut Call<'_, '_>, generic: Type, given: Option<Value>) -> Lowered {
    let lanes = generic.lanes().ok_or(Refusal::Mismatch)?;
    require(given.is_none_or(|given| call.as_int(given) == Some(lanes.into())))?;
    Ok(call.literal(lanes))
}

fn fit(call: &mut Call<'_, '_>, slot: Slot, generic: Type, value: Value) -> Lowered {
    let size = call.size_type();
    let value = match (slot, slot.ty(generic, size)) {
        (Slot::Splat | Slot::Ints, Some(ty)) => call.splat(value, ty),
        (Slot::Bool | Slot::Bools, _) => call.truth(value)?,
        (Slot::I32 | Slot::Size, Some(ty)) => call.integer(Cast::ZExt, value, ty)?,
        (Slot::Id(is_valid), _) => {
            require_in_range(call.as_int(value).is_none_or(is_valid))?;
            let word = call.integer(Cast::ZExt, value, Type::I32)?;
            // Legalisation could fold anything else to a constant, which would then have passed no test.
            let stays_as_it_is = matches!(call.op(value), Op::Int(_) | Op::Parameter(_) | Op::Load(_) | Op::Select);
            if stays_as_it_is { word } else { call.push(Op::Spirv(spirv::Op::CopyObject), Type::I32, &[word]) }
        }
        (Slot::Any(spaces), _) => convert_space(call, value, spaces),
        (Slot::Cluster, _) => {
            require_in_range(call.constant_word(value)?.is_power_of_two())?;
            value
        }
        (Slot::Literal(is_valid), _) => {
            let word = call.constant_word(value)?;
            require_in_range(is_valid(word.into()))?;
            return Ok(call.literal(word));
        }
        _ => value,
    };
    require(slot.admits(call.ty(value), generic, size))?;
    match slot {
        Slot::To(_, pointee) => Ok(call.expect(value, pointee.ty(generic, size).ok_or(Refusal::Mismatch)?)),
        _ => Ok(value),
    }
}

/// The pointer in one of the spaces, if one cast to or from the generic space gets it there.
fn convert_space(call: &mut Call<'_, '_>, pointer: Value, spaces: Spaces) -> Value {
    let Some(from) = call.ty(pointer).space().filter(|&from| WRITABLE(from) && !spaces(from)) else { return pointer };
    let to = if from == Space::GENERIC { Space::GLOBAL } else { Space::GENERIC };
    call.cast(Cast::AddrSpace, pointer, Type::pointer(to))
}
