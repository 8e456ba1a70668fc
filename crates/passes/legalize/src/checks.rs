//! Refuses the layouts, headers and values that cannot be compiled.

use pointee_ir::{Body, DefinitionKind, Foreign, Header, Op, Type, Value};

use crate::needs::Needs;
use crate::refusal::{POINTER_WIDTH, Refusal, of_type};
use crate::types::{DataLayout, Types};
use crate::work::Work;

/// Why a data layout cannot be compiled, or the warning that the triple overrules it where no code can tell.
pub(crate) fn of_layout(layout: &Result<DataLayout, String>) -> Option<Refusal> {
    let help = "compile the source for the `spirv64` or `spirv32` target";
    match layout {
        Err(problem) => Some(Refusal::unsupported(problem, help)),
        Ok(layout) => layout.contradicts_triple().then(|| {
            let bits = layout.width.bits();
            let message = format!("pointers have {bits} bits, as the triple says and the data layout does not");
            Refusal::new(&POINTER_WIDTH, message, help)
        }),
    }
}

fn check_type(types: &Types<'_>, ty: Type) -> Result<(), Refusal> {
    if !types.needs(ty).contains(Needs::REFUSAL) {
        return Ok(());
    }
    of_type(ty).map_or_else(|| ty.children().try_for_each(|child| check_type(types, child)), Err)
}

pub(crate) fn lists_constructors(header: &Header) -> bool {
    matches!(header.name.as_str(), "llvm.global_ctors" | "llvm.global_dtors")
}

pub(crate) fn check_header(types: &Types<'_>, header: &Header) -> Result<(), Refusal> {
    if header.kind == DefinitionKind::IFunc {
        return Err(Refusal::unsupported("a device has no loader to resolve an `ifunc`", "call the function directly"));
    }
    if lists_constructors(header) {
        let help = "keep the pass `constructors` in the pipeline";
        return Err(Refusal::unsupported("SPIR-V has no list of global constructors or destructors", help));
    }
    let pointees = header.parameters.iter().filter_map(|parameter| parameter.pointee);
    pointees.chain([header.ty]).try_for_each(|ty| check_type(types, ty))
}

fn of_foreign(foreign: Foreign) -> Refusal {
    let (what, help) = match foreign {
        Foreign::InlineAsm | Foreign::CallBr => ("inline assembly", "use an OpenCL or `__spirv_` builtin"),
        Foreign::IndirectBr | Foreign::BlockAddress => ("the address of a block", "use a `switch`"),
        Foreign::VaArg => ("such a variable argument", "read a value that has a size, from the address of a `va_list`"),
        Foreign::PtrAuth => ("a signed pointer", "use the plain address"),
        Foreign::ScalableSplat => ("scalable vectors", "use a vector of fixed length"),
        _ => ("exceptions", "compile the source with `-fno-exceptions`"),
    };
    Refusal::unsupported(format!("a kernel cannot use {what} (`{}`)", foreign.keyword()), help)
}

pub(crate) fn check_value(types: &Types<'_>, body: &Body, value: Value) -> Result<(), Refusal> {
    match body.op(value) {
        Op::Foreign(foreign) => return Err(of_foreign(foreign)),
        Op::Alloca { ty, .. } | Op::Gep(ty) => check_type(types, ty)?,
        _ => {}
    }
    check_type(types, body.ty(value))
}

/// Refuses each instruction that is foreign, or that makes or names a value of a refused type.
pub(crate) fn check_body(work: &mut Work<'_>) {
    for value in Vec::from_iter(work.definition.body.instructions()) {
        let body = &work.definition.body;
        let constants = body.operands(value).iter().copied().filter(|&operand| body.is_constant(operand));
        let checked = [value].into_iter().chain(constants).try_for_each(|at| check_value(&work.unit.types, body, at));
        if let Err(refusal) = checked {
            work.refuse(value, refusal);
        }
    }
}
