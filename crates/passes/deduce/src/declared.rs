//! What a function's header says about its pointer parameters. Other modules see this, so it outranks every use.

use pointee_ir::{Header, Metadata, Symbol, Type};
use pointee_pass::View;
use pointee_target::{is_integer_width, is_lane_count};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Attribute,
    KernelMetadata,
    MangledName,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Declared {
    /// It may be a pointer with a pointee of its own.
    pub pointee: Type,
    pub source: Source,
}

/// The declared pointee of each parameter.
pub(crate) fn declared_pointees(view: View<'_>, header: &Header) -> Vec<Option<Declared>> {
    let parameters = header.signature().map_or(&[][..], |(_, parameters)| parameters);
    if !parameters.iter().any(|ty| ty.is_pointer()) {
        return vec![None; parameters.len()];
    }
    // A hidden parameter, such as `this`, would shift the others.
    let mangled = pointee_builtins::mangled_pointees(header.name.as_str()).filter(|all| all.len() == parameters.len());
    let spellings = header.attachment("kernel_arg_base_type").or_else(|| header.attachment("kernel_arg_type"));
    let spellings = spellings.map(Metadata::members).filter(|all| all.len() == parameters.len());

    let declared = |at: usize| {
        let from = |source| move |pointee| Declared { pointee, source };
        let attribute = header.parameters.get(at).and_then(|attributes| attributes.pointee);
        (attribute.map(from(Source::Attribute)))
            .or_else(|| spelled_pointee(view, spellings?[at].as_str()?).map(from(Source::KernelMetadata)))
            .or_else(|| mangled.as_ref()?[at].map(from(Source::MangledName)))
            .filter(|declared| parameters[at].is_pointer() && declared.pointee.is_sized())
    };
    (0..parameters.len()).map(declared).collect()
}

/// The pointee of an OpenCL C type as clang spells it, such as `float4*` or `struct node*`.
fn spelled_pointee(view: View<'_>, spelling: &str) -> Option<Type> {
    let pointee = spelling.trim_end().strip_suffix('*')?.trim();
    let vector = |element, lanes: &str| {
        Some(Type::vector(scalar(element)?, lanes.parse().ok().filter(|&lanes| is_lane_count(lanes))?))
    };
    if let Some(spelling) = pointee.strip_suffix(")))") {
        return spelling
            .split_once(" __attribute__((ext_vector_type(")
            .and_then(|(element, lanes)| vector(element, lanes));
    }
    let (element, lanes) = pointee.split_at(pointee.trim_end_matches(|last: char| last.is_ascii_digit()).len());
    scalar(pointee).or_else(|| vector(element, lanes)).or_else(|| plain_struct(view, pointee))
}

fn scalar(name: &str) -> Option<Type> {
    let name = name.strip_prefix("_Atomic(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(name);
    let name = ["atomic_", "unsigned ", "signed "].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    Some(match name {
        "bool" | "char" | "uchar" => Type::I8,
        "short" | "ushort" => Type::I16,
        "int" | "uint" => Type::I32,
        "long" | "ulong" => Type::I64,
        "half" => Type::HALF,
        "float" => Type::FLOAT,
        "double" => Type::DOUBLE,
        _ => return None,
    })
}

/// A struct of the module that legalisation is sure to have left as it is.
fn plain_struct(view: View<'_>, spelling: &str) -> Option<Type> {
    let name = spelling.strip_prefix("struct ").unwrap_or(spelling);
    let ty = view.named_type(Symbol::new(&format!("struct.{name}")))?;
    let mut budget = 4096;
    is_plain(ty, &mut budget).then_some(ty)
}

fn is_plain(ty: Type, budget: &mut u32) -> bool {
    use pointee_ir::TypeKind::*;
    *budget = budget.saturating_sub(1);
    let is_plain_itself = match *ty.kind() {
        Int(bits) => is_integer_width(bits),
        Float(_) => [Type::HALF, Type::FLOAT, Type::DOUBLE].contains(&ty),
        Pointer { space, .. } => space.0 <= 4,
        Vector { element, length } => !element.is_pointer() && is_lane_count(length),
        Array { length, .. } => length > 0,
        Struct { .. } => true,
        _ => false,
    };
    *budget > 0 && is_plain_itself && ty.children().all(|child| is_plain(child, budget))
}
