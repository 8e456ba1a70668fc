//! What the declaration of one type asks for, apart from the types in it.

use pointee_ir::{FloatKind, Type, TypeKind};
use pointee_select::{Declaration, Refusal, TypeOperand, declaration, encoded_bits};
use spirv::{Capability, Op, grammar};

use crate::needs::{Cause, Needs};

/// Whether code holds values of a type, or only points to it. `half` needs less for the latter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Usage {
    Value,
    Pointee,
}

#[derive(Debug)]
pub(crate) enum Finding {
    Need(Cause<()>),
    /// The type has no pointees, so all pointers into an unknown space are one fault.
    Refused(Type, Refusal),
    /// An image type that SPIR-V has and OpenCL has not.
    ForeignImage(Type),
}

/// The findings of a type, and the types that must be declared with it.
pub(super) fn of(ty: Type, usage: Usage) -> (Vec<Finding>, Vec<Type>) {
    let declaration = match declaration(ty) {
        Ok(declaration) => declaration,
        Err(refusal) => return (vec![Finding::Refused(ty.opaque(), refusal)], Vec::new()),
    };
    let mut needs = Needs::default();
    let refusal = add_needs(ty, usage, &declaration, &mut needs).err();
    let is_foreign_image = declaration.opcode == Op::TypeImage
        && !matches!(*ty.kind(), TypeKind::Target { types, integers: [.., 0, 0, _], .. } if types == [Type::VOID]);
    let mut findings = Vec::from_iter(needs.0.into_iter().map(Finding::Need));
    findings.extend(refusal.map(|refusal| Finding::Refused(ty.opaque(), refusal)));
    findings.extend(is_foreign_image.then_some(Finding::ForeignImage(ty)));
    (findings, declaration.parts().collect())
}

fn add_needs(ty: Type, usage: Usage, declaration: &Declaration, needs: &mut Needs<()>) -> Result<(), Refusal> {
    let describe = || ((), format!("the type `{}`", ty.opaque()));
    let Some(grammar) = grammar::instruction(declaration.opcode.0) else { return Ok(()) };
    needs.add_demand(grammar.demand(), &describe)?;
    // The operands of a declaration are one word each, and follow the result id.
    for (expected, operand) in grammar.operands()[1..].iter().zip(&declaration.operands) {
        if let (true, &TypeOperand::Literal(word)) = (expected.kind.is_enumerated(), operand) {
            needs.add_operand(expected.kind, word, &|| ())?;
        }
    }
    for &capability in capabilities(ty, usage, declaration.opcode) {
        needs.add_capability(capability, &describe);
    }
    Ok(())
}

/// The capabilities that the specification gives in words and not in its grammar.
fn capabilities(ty: Type, usage: Usage, opcode: Op) -> &'static [Capability] {
    const READ_WRITE: u32 = spirv::AccessQualifier::ReadWrite.0;
    match *ty.kind() {
        TypeKind::Int(4) => &[Capability::Int4TypeINTEL],
        TypeKind::Int(8) => &[Capability::Int8],
        TypeKind::Int(16) => &[Capability::Int16],
        TypeKind::Int(64) => &[Capability::Int64],
        TypeKind::Float(FloatKind::Half) if usage == Usage::Pointee => &[Capability::Float16Buffer],
        TypeKind::Float(FloatKind::Half) => &[Capability::Float16],
        TypeKind::Float(FloatKind::Double) => &[Capability::Float64],
        TypeKind::Vector { length: 8 | 16, .. } => &[Capability::Vector16],
        TypeKind::Vector { length: 5.., .. } => &[Capability::VectorAnyINTEL],
        TypeKind::Target { integers: [8 | 16], .. } if opcode == Op::TypeVector => &[Capability::Vector16],
        TypeKind::Target { types: &[element], .. }
            if opcode == Op::TypeCooperativeMatrixKHR && element == Type::int(4) =>
        {
            &[Capability::Int4CooperativeMatrixINTEL]
        }
        TypeKind::Target { types: &[element], .. }
            if opcode == Op::TypeCooperativeMatrixKHR && encoded_bits(element).is_some() =>
        {
            &[Capability::Float8CooperativeMatrixEXT]
        }
        TypeKind::Target { integers: [.., READ_WRITE], .. } if opcode == Op::TypeImage => &[Capability::ImageReadWrite],
        TypeKind::Target { .. } if matches!(opcode, Op::TypeImage | Op::TypeSampler) => &[Capability::ImageBasic],
        TypeKind::Target { types: [element], .. } if *element.kind() == TypeKind::Float(FloatKind::BFloat) => {
            &[Capability::BFloat16CooperativeMatrixKHR]
        }
        _ => &[],
    }
}
