//! Removing the address arithmetic that the new access chains have replaced.

use pointee_ir::{Binary, Body, Op, Value};

pub(crate) fn remove_unused_addresses(body: &mut Body) {
    let mut uses = vec![0u32; body.value_count()];
    body.instructions().for_each(|value| body.operands(value).iter().for_each(|operand| uses[operand.index()] += 1));
    for at in (0..body.layout.len()).rev() {
        let block = body.layout[at];
        let mut instructions = std::mem::take(&mut body[block].instructions);
        let is_unused = |uses: &[u32], value: Value| uses[value.index()] == 0 && is_address_arithmetic(body.op(value));
        let mut has_unused = false;
        for &value in instructions.iter().rev() {
            if is_unused(&uses, value) {
                has_unused = true;
                body.operands(value).iter().for_each(|operand| uses[operand.index()] -= 1);
            }
        }
        if has_unused {
            instructions.retain(|&value| !is_unused(&uses, value));
        }
        body[block].instructions = instructions;
    }
}

fn is_address_arithmetic(op: Op) -> bool {
    matches!(
        op,
        Op::Gep(_) | Op::Cast(_) | Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl | Binary::Or)
    )
}
