//! Finds the row of an intrinsic, checks a call against its signature, and lowers the call as the row says.

mod accuracy;
mod bits;
mod call;
mod conversions;
mod floats;
mod hints;
mod integers;
mod lanes;
mod masked;
mod matrices;
pub(crate) mod memory;
mod names;
mod row;
mod signature;
mod table;
mod target;
mod waves;

use pointee_ir::{Flags, Op, Rewrite, Symbol, Type, Value};

use self::call::Call;
pub(crate) use self::hints::has_whole_lifetimes;
pub use self::names::is_lowered;
pub(crate) use self::names::{is_for_the_compiler, is_intrinsic, is_known, is_trap};
use self::row::Lowering;
use crate::emitter::{Emitter, stop};
use crate::refusal::{INTRINSIC_SIGNATURE, Refusal, UNKNOWN_INTRINSIC};
use crate::rounding::Rounding;
use crate::stack::has_dynamic_stack;
use crate::work::Lowered;

/// What the lowering of one function's calls remembers.
#[derive(Default)]
pub(crate) struct Intrinsics {
    has_whole_lifetimes: Option<bool>,
    has_dynamic_stack: Option<bool>,
    /// Whether a trap has left blocks that nothing reaches.
    pub(crate) has_trapped: bool,
}

impl Intrinsics {
    pub(crate) fn lower(&mut self, e: &Emitter, name: Symbol, value: Value) -> Lowered {
        let Some(rows) = names::rows(name) else {
            let help = "use an OpenCL builtin or a target-independent intrinsic";
            return Err(Refusal::new(&UNKNOWN_INTRINSIC, format!("the intrinsic `@{name}` cannot be compiled"), help));
        };
        let call = Call::new(e, value);
        let Some(&(_, _, lowering)) = rows.iter().find(|row| row.1.accepts(&e.body(), call.ty, &call.arguments)) else {
            let help = format!("its signature is `{}`", rows[0].1);
            return Err(Refusal::new(&INTRINSIC_SIGNATURE, format!("`@{name}` is called with the wrong types"), help));
        };
        let dropped = || if call.ty == Type::VOID { Rewrite::Remove } else { Rewrite::Replace(e.zero(call.ty)) };
        let rounding = call.rounding(e)?;
        Ok(match lowering {
            Lowering::Rounded(lower) => lower(e, rounding, &call)?,
            _ if rounding != Rounding::Nearest => {
                let message = format!("no device computes `@{name}` with this rounding mode");
                return Err(Refusal::unsupported(message, "round to the nearest"));
            }
            Lowering::OpenCl(op) => Rewrite::Replace(e.opencl(op, call.flags, &call.arguments)),
            Lowering::Compute(compute) => Rewrite::Replace(compute(e, &call)),
            Lowering::Custom(lower) => lower(e, &call)?,
            Lowering::Identity => Rewrite::Replace(call[0]),
            Lowering::Dropped => dropped(),
            Lowering::Trap => {
                self.has_trapped = true;
                stop(e)
            }
            Lowering::Lifetime(op) => {
                let are_kept = || e.unit.source.has_whole_lifetimes && !has_dynamic_stack(&e.body());
                if *self.has_whole_lifetimes.get_or_insert_with(are_kept) {
                    hints::mark_lifetime(e, op, &call);
                }
                dropped()
            }
            Lowering::Stack(op) if *self.has_dynamic_stack.get_or_insert_with(|| has_dynamic_stack(&e.body())) => {
                Rewrite::Replace(e.push_with(Op::Spirv(op), call.ty, Flags::ANY_POINTEE, &call.arguments))
            }
            Lowering::Stack(_) => dropped(),
            Lowering::Refused(help) => {
                return Err(Refusal::unsupported(format!("a kernel cannot use `@{name}`"), help));
            }
        })
    }
}
