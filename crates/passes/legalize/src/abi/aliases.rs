//! An id of SPIR-V has one name. So an exported alias becomes a function that calls its target, or a copy of a constant,
//! or the name under which a local variable is exported. Within the module it still is its target, unless it is weak.

use pointee_ir::{
    Body, Builder, Code, DECORATIONS, Definition, DefinitionKind, Diagnostic, Header, Linkage, Metadata, Op, Place,
    Symbol, Type, Value, Values,
};
use pointee_pass::{Context, View};
use spirv::{Decoration, LinkageType};

use super::resolve::{leads_to_an_error, resolve};
use super::topic::{Findings, Interest, Topic};
use super::variadics;
use crate::intrinsics::{is_for_the_compiler, is_intrinsic};

pub(crate) const UNEXPORTED: Code =
    Code::warning("unexported-alias", "An external alias that other modules cannot import.");

/// Whether this is an alias that other modules may count on.
pub(crate) fn is_exported(header: &Header) -> bool {
    header.kind == DefinitionKind::Alias
        && matches!(header.linkage, Linkage::External | Linkage::Weak | Linkage::WeakOdr)
        && !is_intrinsic(header.name)
}

pub(super) fn interest(view: View<'_>, Definition { header, .. }: &Definition) -> Option<Interest> {
    let is_alias = is_exported(header) && header.linkage == Linkage::External;
    let variable = if is_alias { resolve(view, header.name)? } else { header };
    let is_local = variable.kind == DefinitionKind::Variable && variable.linkage.is_local();
    is_local.then_some(Interest { topic: Topic::IsAliased(variable.name), makes_true: is_alias })
}

/// Lowers the aliases that other items must know of.
pub(super) fn rewrite(ctx: &mut Context<'_>, definition: &Definition, findings: &Findings) -> Option<Definition> {
    let header = &definition.header;
    if let Some(&alias) = findings.get(&Topic::IsAliased(header.name)) {
        return Some(exported_as(definition, alias));
    }
    let target = is_exported(header).then(|| resolve(ctx.view(), header.name))??;
    if findings.get(&Topic::IsAliased(target.name)) == Some(&header.name) {
        let mut alias = definition.clone();
        alias.header_mut().linkage = Linkage::Internal;
        return Some(alias);
    }
    // A call of a weak alias must reach the definition that takes its place.
    let is_replaceable = header.linkage == Linkage::Weak && header.space == target.space;
    is_replaceable.then(|| forwarder(header, variadics::with_list(target).as_ref().unwrap_or(target)))?
}

fn exported_as(variable: &Definition, name: Symbol) -> Definition {
    let word = |word: u32| Metadata::Number(Type::I32, word.into());
    let linkage = [word(Decoration::LinkageAttributes.0), Metadata::String(name), word(LinkageType::Export.0)];
    let others = variable.header.attachment(DECORATIONS).map_or(&[][..], Metadata::members);
    let decorations = others.iter().cloned().chain([Metadata::Tuple(linkage.into())]).collect();
    let mut variable = variable.clone();
    let header = variable.header_mut();
    header.linkage = Linkage::External;
    header.metadata.retain(|(kind, _)| kind.as_str() != DECORATIONS);
    header.metadata.push((Symbol::new(DECORATIONS), Metadata::Tuple(decorations)));
    variable
}

/// What other modules import for an exported alias. If nothing can stand for it, there is a warning.
pub(crate) fn export(ctx: &mut Context<'_>, alias: &Header) -> Option<Definition> {
    let view = ctx.view();
    let exported = resolve(view, alias.name).and_then(|target| match target.kind {
        DefinitionKind::Variable if target.has_fixed_value() && !is_for_the_compiler(target) => {
            let body = view.definition(target.name)?.body.clone();
            Some(Definition { header: renamed(target, alias).into(), body })
        }
        _ => forwarder(alias, target),
    });
    if exported.is_none() && !leads_to_an_error(view, alias.name) {
        let message = format!("other modules cannot import `@{}`: a variable of SPIR-V has one name", alias.name);
        let warning = Diagnostic::new(&UNEXPORTED, Place::Definition(alias.name), message);
        ctx.report(warning.with_help("make the alias `internal`, or give those modules to pointee as further inputs"));
    }
    exported
}

fn renamed(target: &Header, alias: &Header) -> Header {
    let mut header = Header { name: alias.name, linkage: alias.linkage, ..target.clone() };
    header.metadata.retain(|(kind, _)| kind.as_str() != DECORATIONS);
    header
}

/// A function in the alias's place that passes its parameters on; `None` if the target is no function.
fn forwarder(alias: &Header, target: &Header) -> Option<Definition> {
    let (result, parameters) = target.signature().filter(|_| target.kind == DefinitionKind::Function)?;
    let mut body = Body::default();
    body.add_parameters(parameters);
    let mut operands: Values = body.values().collect();
    let entry = body.add_block();
    let mut builder = Builder::constants(&mut body, Value::new(0));
    operands.insert(0, builder.constant(Op::Global(target.name), Type::pointer(target.space), &[]));
    builder.start_block(entry);
    let call = builder.push(Op::Call, result, &operands);
    builder.push(Op::Return, Type::VOID, (result != Type::VOID).then_some(call).as_slice());
    Some(Definition { header: renamed(target, alias).into(), body })
}
