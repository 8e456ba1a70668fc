//! Tells a program's own overload of a builtin's name, such as `max(int, int, int)`, from a builtin that is misdeclared.

use pointee_ir::{AttributeFlags, Body, Builder, Header, Type, Value, Values};
use pointee_pass::View;

use crate::call::{Call, Refusal};
use crate::mangling;
use crate::table::Builtin;

/// Whether the declaration has the parameters that its name says, and no form of the builtin takes those.
pub(crate) fn is_programs_own(view: View<'_>, builtin: Builtin, header: &Header) -> bool {
    let Some((result, types)) = header.signature().filter(|_| !builtin.prototype.name.starts_with("__")) else {
        return false;
    };
    let returned = header.parameters.first().filter(|first| first.flags.contains(AttributeFlags::SRET));
    let (result, types) = returned.and_then(|it| it.pointee).map_or((result, types), |ty| (ty, &types[1..]));
    let is_as_named = || {
        mangling::parameters(header.name.as_str()).is_some_and(|named| {
            named.len() == types.len()
                && named.iter().zip(types).all(|(named, &ty)| named.handle().is_none() && named.is_passed_as(ty))
        })
    };
    // No overload differs in its result alone, so the usual results of builtins are tried too.
    let first = types.first().copied().unwrap_or(result);
    let results = [result, first, first.scalar(), Type::VOID, Type::I32, view.pointer_width().int()];
    results.into_iter().all(|result| is_mismatch(view, builtin, result, types)) && is_as_named()
}

fn is_mismatch(view: View<'_>, builtin: Builtin, result: Type, parameters: &[Type]) -> bool {
    let mut body = Body::default();
    body.add_parameters(parameters);
    let arguments: Values = body.values().collect();
    let entry = body.add_block();
    let builder = &mut Builder::new(&mut body, entry, Value::new(0));
    let mut call = Call {
        builder,
        view,
        width: view.pointer_width(),
        is_esimd: false,
        prototype: builtin.prototype,
        arguments,
        result,
    };
    matches!(builtin.lowering.apply(&mut call), Err(Refusal::Mismatch))
}
