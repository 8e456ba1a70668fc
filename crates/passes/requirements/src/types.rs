//! The needs of types. Each type is visited once for the module, however many items use it.

use pointee_ir::{Diagnostic, FloatKind, Place, Type, TypeKind};
use pointee_select::{Declaration, Fragment, Refusal, Shared, TypeOperand, declaration};
use rustc_hash::FxHashSet;
use spirv::{Capability, Op};

use crate::grammar::{self, Demand, Enumerant};
use crate::needs::Needs;

/// Whether code holds values of a type, or only points to it. `half` needs less for the latter.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Usage {
    Value,
    Pointee,
}

#[derive(Default)]
pub(crate) struct TypeWalk {
    seen: FxHashSet<(Type, Usage)>,
    refused: FxHashSet<Type>,
    /// The image types, each with its first place.
    pub(crate) images: Vec<(Type, Place)>,
}

impl TypeWalk {
    pub(crate) fn fragment(&mut self, fragment: &Fragment, needs: &mut Needs<Place>, errors: &mut Vec<Diagnostic>) {
        let mut pending = Vec::new();
        for reference in &fragment.references {
            if let Shared::Type(ty) = reference.to {
                pending.push((ty, Usage::Value));
            }
            while let Some((ty, usage)) = pending.pop() {
                if !self.seen.insert((ty, usage)) {
                    continue;
                }
                let place = || fragment.place(reference.origin);
                let outcome = declaration(ty).and_then(|declaration| {
                    let usage_of_parts = if ty.is_pointer() { Usage::Pointee } else { usage };
                    pending.extend(declaration.parts().map(|part| (part, usage_of_parts)));
                    self.images.extend((declaration.opcode == Op::TypeImage).then(|| (ty, place())));
                    add_needs(ty, usage, &declaration, needs, &place)
                });
                let kind = if ty.is_pointer() { ty.opaque() } else { ty };
                errors.extend(outcome.err().filter(|_| self.refused.insert(kind)).map(|refusal| refusal.at(place())));
            }
        }
    }
}

fn add_needs(
    ty: Type,
    usage: Usage,
    declaration: &Declaration,
    needs: &mut Needs<Place>,
    place: &dyn Fn() -> Place,
) -> Result<(), Refusal> {
    let describe = || (place(), format!("the type `{}`", ty.opaque()));
    let Some(grammar) = grammar::instruction(declaration.opcode as u32) else { return Ok(()) };
    needs.add_demand(Demand::of_instruction(grammar), &describe)?;
    // The operands of a declaration are one word each, and follow the result id.
    for (expected, operand) in grammar.operands[1..].iter().zip(&declaration.operands) {
        if let (true, &TypeOperand::Literal(word)) = (Enumerant::is_kind(expected.kind), operand) {
            needs.add_operand(expected.kind, word, place)?;
        }
    }
    for &capability in capabilities(ty, usage, declaration.opcode) {
        needs.add_capability(capability, &describe);
    }
    Ok(())
}

/// The capabilities that the specification gives in words and not in its grammar.
fn capabilities(ty: Type, usage: Usage, opcode: Op) -> &'static [Capability] {
    const READ_WRITE: u32 = spirv::AccessQualifier::ReadWrite as u32;
    match *ty.kind() {
        TypeKind::Int(8) => &[Capability::Int8],
        TypeKind::Int(16) => &[Capability::Int16],
        TypeKind::Int(64) => &[Capability::Int64],
        TypeKind::Float(FloatKind::Half) if usage == Usage::Pointee => &[Capability::Float16Buffer],
        TypeKind::Float(FloatKind::Half) => &[Capability::Float16],
        TypeKind::Float(FloatKind::Double) => &[Capability::Float64],
        TypeKind::Vector { length: 8 | 16, .. } => &[Capability::Vector16],
        TypeKind::Target { integers: [.., READ_WRITE], .. } if opcode == Op::TypeImage => &[Capability::ImageReadWrite],
        TypeKind::Target { .. } if matches!(opcode, Op::TypeImage | Op::TypeSampler) => &[Capability::ImageBasic],
        TypeKind::Target { types: [element], .. } if *element.kind() == TypeKind::Float(FloatKind::BFloat) => {
            &[Capability::BFloat16CooperativeMatrixKHR]
        }
        _ => &[],
    }
}
