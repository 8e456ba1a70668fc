//! The instructions that stand for an `alloca` whose size is not a plain constant.

use pointee_ir::{Body, Op};

/// An array whose length is a specialisation constant. \[length, a value of the type that it counts, alignment\]
pub(crate) const SPECIALIZED: Op = Op::Spirv(spirv::Op::Variable);

/// An array whose length is known only at run time.
pub(crate) const DYNAMIC: Op = Op::Spirv(spirv::Op::VariableLengthArrayINTEL);

pub(crate) fn has_dynamic_stack(body: &Body) -> bool {
    body.nodes().any(|node| matches!(node.op, DYNAMIC))
}
