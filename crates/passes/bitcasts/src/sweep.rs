//! Removing the address arithmetic that the new access chains have replaced.

use pointee_ir::{Binary, Body, Op};

pub(crate) fn remove_unused_addresses(body: &mut Body) {
    let mut uses = vec![0u32; body.value_count()];
    for &operand in body.instructions().flat_map(|value| body.operands(value)) {
        uses[operand.index()] += 1;
    }
    let mut is_removed = vec![false; body.value_count()];
    for value in body.instructions().rev() {
        let is_address_arithmetic = matches!(
            body.op(value),
            Op::Gep(_) | Op::Cast(_) | Op::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl | Binary::Or)
        );
        if is_address_arithmetic && uses[value.index()] == 0 {
            is_removed[value.index()] = true;
            body.operands(value).iter().for_each(|operand| uses[operand.index()] -= 1);
        }
    }
    for block in body.layout.clone() {
        body[block].instructions.retain(|value| !is_removed[value.index()]);
    }
}
