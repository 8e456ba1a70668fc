//! Functions, calls and returns against function types.

use spirv::Op;

use super::expect;
use crate::fault::{Checked, TYPE, require};
use crate::module::Instruction;

/// The word of an `OpTypeFunction` that holds its first parameter.
const FIRST_PARAMETER: usize = 3;

pub(super) fn function(function: Instruction<'_>) -> Checked {
    let parameters = function.body().filter(|inner| inner.op() == Op::FunctionParameter);
    against_type(function, function, parameters.collect())
}

pub(super) fn call(call: Instruction<'_>) -> Checked {
    let callee = call.input(0)?;
    require!(call, TYPE, callee.op() == Op::Function, "{callee} is not a function");
    against_type(call, callee, call.inputs().skip(1).collect())
}

/// Checks the result type of `user`, and parameters or arguments, against the type of a function.
fn against_type<'m>(user: Instruction<'m>, function: Instruction<'m>, values: Vec<Instruction<'m>>) -> Checked {
    let ty = function.type_at(4)?;
    require!(user, TYPE, ty.is(Op::TypeFunction), "{ty} is not a function type");
    let (result, returned) = (user.result_type()?, ty.0.type_at(2)?);
    require!(user, TYPE, result == returned, "the result is {result}, but the type of {function} returns {returned}");
    let (count, given) = (ty.0.words().len() - FIRST_PARAMETER, values.len());
    require!(user, TYPE, count == given, "the type of {function} has {count} parameters, not {given}");
    let mut places = values.into_iter().zip(FIRST_PARAMETER..);
    places.try_for_each(|(value, at)| expect(user, value, ty.0.type_at(at)?, "the parameter of the function's type"))
}

pub(super) fn ret(ret: Instruction<'_>) -> Checked {
    let Some(function) = ret.function() else { return Ok(()) };
    let (returned, value) = (function.result_type()?, ret.inputs().next());
    require!(ret, TYPE, returned.is(Op::TypeVoid) == value.is_none(), "the function returns {returned}");
    value.map_or(Ok(()), |value| expect(ret, value, returned, "the function's result"))
}
