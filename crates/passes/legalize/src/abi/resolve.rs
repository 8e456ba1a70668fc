//! Follows aliases.

use std::iter::successors;

use pointee_ir::{Cast, DefinitionKind, Header, Op, Symbol, Value};
use pointee_pass::View;

use crate::refusal::MAX_ALIAS_DEPTH;

/// The function or variable of this name, or the one at whose start an alias points.
pub fn resolve(view: View<'_>, name: Symbol) -> Option<&Header> {
    let follow = |header: &&Header| {
        let body = &view.definition(Some(header).filter(|it| it.kind == DefinitionKind::Alias)?.name)?.body;
        let source = |&value: &Value| {
            let (&base, indices) = body.operands(value).split_first()?;
            let stays = matches!(body.op(value), Op::Cast(Cast::Bitcast | Cast::AddrSpace) | Op::Gep(_));
            (stays && indices.iter().all(|&index| body.as_int(index) == Some(0))).then_some(base)
        };
        let Op::Global(target) = body.op(successors(body.initializer, source).last()?) else { return None };
        view.header(target)
    };
    successors(view.header(name), follow).take(1 + MAX_ALIAS_DEPTH).find(|header| header.kind != DefinitionKind::Alias)
}

/// Whether an alias points to something that has an error, so that nothing is known of it.
pub(super) fn leads_to_an_error(view: View<'_>, alias: Symbol) -> bool {
    let follow = |&name: &Symbol| {
        view.header(name).filter(|header| header.kind == DefinitionKind::Alias)?;
        view.definition(name)?.body.symbols().next()
    };
    successors(Some(alias), follow).take(1 + MAX_ALIAS_DEPTH).any(|name| view.definition(name).is_none())
}
