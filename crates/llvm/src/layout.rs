//! The data layout that pointee reads a module by, and whether two of them lay memory out alike.

use inkwell::AddressSpace;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use inkwell::types::{BasicType, BasicTypeEnum};

/// What pointee assumes for a module without a layout. LLVM's own default has 64-bit pointers and aligns `i64` to 4.
pub(crate) fn of_spirv(machine: &str) -> &'static str {
    if machine == "spirv32" { "e-p:32:32-i64:64-n8:16:32:64-G1" } else { "e-i64:64-n8:16:32:64-G1" }
}

/// LLVM's bitcode reader gives `G1` to a SPIR module that has no layout.
pub(crate) fn stated(module: &Module<'_>) -> Option<String> {
    Some(module.get_data_layout().as_str().to_string_lossy().into_owned())
        .filter(|text| !text.is_empty() && text != "G1")
}

/// What two layouts disagree on. Their texts may differ otherwise, as those of two versions of clang do.
pub(crate) fn difference(module: &Module<'_>, texts: [&str; 2]) -> Option<String> {
    let [first, second] = texts.map(TargetData::create);
    if first.get_byte_ordering() != second.get_byte_ordering() {
        return Some("the order of bytes".into());
    }
    let measure = |layout: &TargetData, ty: &BasicTypeEnum<'_>| (layout.get_abi_size(ty), layout.get_abi_alignment(ty));
    if let Some(ty) = samples(module).iter().find(|ty| measure(&first, ty) != measure(&second, ty)) {
        return Some(format!("the size or alignment of `{}`", ty.print_to_string().to_string_lossy()));
    }
    let [first, second] = texts.map(|text| SPACES.map(|space| index_width(text, space)).collect::<Vec<_>>());
    (first != second).then(|| "the width of an index".into())
}

/// The address spaces that a kernel can use.
const SPACES: std::ops::Range<u16> = 0..10;

/// A type for each entry that a layout may have.
fn samples<'a>(module: &Module<'a>) -> Vec<BasicTypeEnum<'a>> {
    let context = module.get_context();
    let bytes = || [1, 3].into_iter().flat_map(|factor| (0..10).map(move |power| factor << power));
    let widths = bytes().filter_map(|bytes| std::num::NonZero::new(bytes * 8));
    let integers = widths.filter_map(|bits| Some(context.custom_width_int_type(bits).ok()?.as_basic_type_enum()));
    let floats = [context.f16_type(), context.f32_type(), context.f64_type()].map(Into::into);
    let vectors = bytes().map(|lanes| context.i8_type().vec_type(lanes).into());
    let pointers = SPACES.map(|space| context.ptr_type(AddressSpace::from(space)).into());
    let others = [context.bool_type().into(), context.struct_type(&[context.i8_type().into()], false).into()];
    pointers.chain(integers).chain(floats).chain(vectors).chain(others).collect()
}

/// The width of an index, if it is not that of the pointer. LLVM's C interface does not tell it.
fn index_width(text: &str, space: u16) -> Option<&str> {
    let entry = |name: &str| text.rsplit('-').find_map(|part| part.strip_prefix(name));
    let entry = entry(&format!("p{space}:")).or_else(|| entry("p:")).or_else(|| entry("p0:"))?;
    entry.split(':').nth(3).filter(|&index| entry.split(':').next() != Some(index))
}
