//! Treating an initializer as code, so that one pass serves functions and variables.

use pointee_ir::{Body, Builder, Cast, Flags, Op, Type, Value, Values};

/// Turns the constant expressions and aggregates of an initializer that hold a pointer into the instructions of one
/// block, which returns the initializer. Does nothing to a function.
pub fn open_initializer(body: &mut Body) {
    let Some(initializer) = body.initializer.take() else { return };
    let block = body.add_block();
    body.layout.push(block);
    let mut seen = vec![false; body.value_count()];
    let mut path = vec![(initializer, 0)];
    while let Some((value, next)) = path.pop() {
        let operands = body.operands(value);
        if let Some(&operand) = operands.get(next) {
            path.push((value, next + 1));
            if !std::mem::replace(&mut seen[operand.index()], true) {
                path.push((operand, 0));
            }
        } else if operands.iter().any(|&operand| !body.is_constant(operand) || body.ty(operand).is_pointer())
            || body.op(value) == Op::Cast(Cast::IntToPtr)
        {
            body[value].flags -= Flags::CONSTANT;
            body[block].instructions.push(value);
        }
    }
    let origin = body[initializer].origin;
    Builder::new(body, block, origin).push(Op::Return, Type::VOID, &[initializer]);
}

/// Undoes [`open_initializer`]. The constants are made anew, so that each comes after its operands.
pub fn close_initializer(body: &mut Body) {
    let instructions: Vec<Value> = body.instructions().collect();
    body.layout.clear();
    let mut constants: Vec<Value> = body.values().collect();
    for value in instructions {
        let operands: Values = body.operands(value).iter().map(|operand| constants[operand.index()]).collect();
        let node = body[value];
        if node.op == Op::Return {
            body.initializer = operands.first().copied();
        } else {
            let constant = body.add(node.op, node.ty, node.flags | Flags::CONSTANT, &operands);
            body[constant].origin = node.origin;
            constants[value.index()] = constant;
        }
    }
}
