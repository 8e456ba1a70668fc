//! The functions of `math.h`, as instructions of `OpenCL.std`. They do not set `errno`.

use pointee_ir::{Align, Builder, Cast, Op, Type, Value};
use spirv::OpenclStd100Op as Std;

/// The name for `double`, the letters of the result and the parameters, and the instruction.
pub(super) type Row = (&'static str, &'static str, Std);

macro_rules! rows {
    ($($letters:literal: $($name:ident $(= $op:ident)?)*;)*) => {
        &[$($((stringify!($name), $letters, rows!(@op $name $($op)?)),)*)*]
    };
    (@op $name:ident) => { Std::$name };
    (@op $name:ident $op:ident) => { Std::$op };
}

const ROWS: &[Row] = rows! {
    "ff": acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 exp10 expm1 fabs floor lgamma log log2
        log10 log1p logb rint round sin sinh sqrt tan tanh tgamma trunc nearbyint = rint roundeven = rint;
    "fff": atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder;
    "ffff": fma;
    "ffi": ldexp scalbn = ldexp;
    "if": ilogb lrint = rint llrint = rint lround = round llround = round;
    "ffp": frexp modf;
    "fffp": remquo;
    "vfpp": sincos;
};

pub(super) fn find(name: &str, result: Type, parameters: &[Type]) -> Option<Row> {
    let float = *parameters.first()?;
    let name = if float == Type::FLOAT { name.strip_suffix('f') } else { (float == Type::DOUBLE).then_some(name) }?;
    let row = ROWS.iter().find(|row| row.0 == name)?;
    super::fits(row.1, float, [result].into_iter().chain(parameters.iter().copied())).then_some(*row)
}

pub(super) fn define(builder: &mut Builder<'_>, (_, _, op): Row, result: Type, arguments: &[Value]) {
    let float = builder.ty(arguments[0]);
    let mut operand = |&argument: &Value| match builder.ty(argument) {
        ty if ty.is_pointer() => {
            builder.expect(argument, if matches!(op, Std::modf | Std::sincos) { float } else { Type::I32 })
        }
        ty if ty.is_int() => builder.resize(Cast::SExt, argument, Type::I32),
        _ => argument,
    };
    let returned = match (op, arguments) {
        (Std::sincos, &[angle, sine, cosine]) => {
            let operands = [angle, operand(&cosine)];
            let value = builder.push(Op::OpenCl(op), float, &operands);
            builder.store(value, sine, Align::UNSTATED);
            None
        }
        (Std::ilogb, _) => {
            let exponent = builder.push(Op::OpenCl(op), Type::I32, arguments);
            Some(builder.resize(Cast::SExt, exponent, result))
        }
        _ => {
            let operands: Vec<_> = arguments.iter().map(operand).collect();
            let value = builder.push(Op::OpenCl(op), float, &operands);
            Some(if result.is_int() { builder.cast(Cast::FpToSi, value, result) } else { value })
        }
    };
    builder.push(Op::Return, Type::VOID, returned.as_slice());
}
