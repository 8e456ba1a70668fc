//! The rules that a header keeps by itself.

use super::{Rule, require};
use crate::{AttributeFlags, DefinitionKind, Header, Linkage, ParameterAttributes, Type, TypeKind};

pub(super) fn check(header: &Header) -> Rule {
    require!(!header.name.as_str().contains('\0'), "a name cannot hold a NUL character");
    linkage(header)?;
    match header.kind {
        DefinitionKind::Function => function(header),
        DefinitionKind::Variable => variable(header),
        DefinitionKind::Alias | DefinitionKind::IFunc => Ok(()),
    }
}

fn function(header: &Header) -> Rule {
    let TypeKind::Function { result, parameters, variadic } = *header.ty.kind() else {
        return Err("a function needs a function type".into());
    };
    let is_intrinsic = header.name.as_str().starts_with("llvm.");
    require!(!(is_intrinsic && header.is_defined), "a name that starts with `llvm.` cannot be defined");
    require!(!header.is_kernel || result == Type::VOID, "a kernel must return `void`");
    require!(!header.is_kernel || !variadic, "a kernel cannot be variadic");
    for ty in header.ty.children() {
        let is_special = matches!(ty.kind(), TypeKind::Metadata | TypeKind::Token | TypeKind::X86Amx);
        require!(is_intrinsic || !is_special, "only an intrinsic can take or return `{ty}`");
    }
    let has = |flags| header.attributes.flags.contains(flags);
    require!(!has(AttributeFlags::NOINLINE | AttributeFlags::ALWAYSINLINE), "`noinline` contradicts `alwaysinline`");
    require!(!has(AttributeFlags::OPTNONE) || has(AttributeFlags::NOINLINE), "`optnone` needs `noinline`");

    require!(header.parameters.len() == parameters.len(), "each parameter needs its attributes");
    for (index, attributes) in header.parameters.iter().enumerate() {
        parameter(attributes)?;
        let is_result = attributes.flags.contains(AttributeFlags::SRET);
        require!(!is_result || index < 2, "only the first or second parameter can be `sret`");
        require!(!is_result || result == Type::VOID, "a function with an `sret` parameter must return `void`");
    }
    parameter(&header.result)
}

fn variable(header: &Header) -> Rule {
    let ty = header.ty;
    let is_storable =
        ty.is_sized() || !header.is_defined && (ty.is_aggregate() || matches!(ty.kind(), TypeKind::OpaqueStruct(_)));
    require!(
        is_storable && !matches!(ty.kind(), TypeKind::ScalableVector { .. }),
        "a variable cannot have the type `{ty}`"
    );
    let is_array = matches!(ty.kind(), TypeKind::Array { .. });
    require!(header.linkage != Linkage::Appending || is_array, "only an array can have `appending` linkage");
    Ok(())
}

fn linkage(header: &Header) -> Rule {
    let is_allowed = match header.linkage {
        Linkage::External => true,
        Linkage::ExternWeak => !header.is_defined,
        Linkage::Appending | Linkage::Common => header.kind == DefinitionKind::Variable,
        _ => header.is_defined,
    };
    let what = if header.is_defined { "definition" } else { "declaration" };
    require!(is_allowed, "this {what} cannot have `{}` linkage", header.linkage.keyword());
    Ok(())
}

fn parameter(attributes: &ParameterAttributes) -> Rule {
    const PASSING: AttributeFlags = AttributeFlags::BYVAL.union(AttributeFlags::BYREF).union(AttributeFlags::SRET);
    let at_most_one = |flags: AttributeFlags| (attributes.flags & flags).bits().count_ones() <= 1;
    require!(at_most_one(PASSING), "a parameter can have only one of `byval`, `byref` and `sret`");
    require!(at_most_one(AttributeFlags::ZEROEXT | AttributeFlags::SIGNEXT), "`zeroext` contradicts `signext`");
    require!(at_most_one(AttributeFlags::READONLY | AttributeFlags::READNONE), "`readonly` contradicts `readnone`");
    if let Some(pointee) = attributes.pointee.filter(|_| attributes.flags.intersects(PASSING)) {
        require!(pointee.is_sized(), "`{pointee}` has no size, so it cannot be passed in memory");
    }
    Ok(())
}
