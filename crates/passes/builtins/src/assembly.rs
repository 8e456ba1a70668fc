//! Calls of inline assembly, as the instructions of `SPV_INTEL_inline_assembly`.

use std::sync::Arc;

use pointee_ir::{Body, Definition, Flags, Foreign, Op, Rewrite, Type, Value, Values};
use pointee_pass::View;
use pointee_target::extensions::INTEL_INLINE_ASSEMBLY;

/// They stay unless the extension is named. Legalisation then refuses them.
pub(crate) fn lower(view: View<'_>, definition: &mut Arc<Definition>) {
    let is_call = |body: &Body, value: Value| {
        matches!(body.op(value), Op::Call) && words(body, body.operands(value)[0]).is_some()
    };
    let has_any = || definition.body.nodes().any(|node| matches!(node.op, Op::Foreign(Foreign::InlineAsm)));
    if !view.target().requests(&INTEL_INLINE_ASSEMBLY) || !has_any() {
        return;
    }
    Arc::make_mut(definition).body.rewrite_where(is_call, |builder, call| {
        let words = words(builder, builder.operands(call)[0]).unwrap_or_default();
        let literals: Values = words.into_iter().map(|word| builder.literal(word)).collect();
        builder.operands_mut(call)[0] = builder.constant(Op::Spirv(spirv::Op::AsmINTEL), Type::METADATA, &literals);
        (builder[call].op, builder[call].flags) = (Op::Spirv(spirv::Op::AsmCallINTEL), Flags::ANY_POINTEE);
        Rewrite::Keep
    });
}

/// Whether the assembly has side effects, and then its text and its constraints as strings of SPIR-V.
fn words(body: &Body, callee: Value) -> Option<Vec<u32>> {
    let (Op::Foreign(Foreign::InlineAsm), &[text, constraints, has_effects]) = (body.op(callee), body.operands(callee))
    else {
        return None;
    };
    let mut words = vec![body.as_int(has_effects)? as u32];
    for string in [text, constraints] {
        let Op::Bytes(blob) = body.op(string) else { return None };
        let mut bytes = Some(body[blob].to_vec()).filter(|bytes| !bytes.contains(&0))?;
        bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
        words.extend(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    }
    Some(words)
}
