//! Finds the row of an intrinsic, checks a call against its signature, and lowers the call as the row says.

pub(crate) mod bits;
pub(crate) mod floats;
mod hints;
mod integers;
mod lanes;
pub(crate) mod memory;
mod signature;
mod table;
mod target;

use std::sync::LazyLock;

use pointee_ir::{Align, Block, Db, Flags, Op, Rewrite, Symbol, Type, TypeKind, Value, Values};
use rustc_hash::FxHashMap;
use spirv::OpenclStd100Op;

use self::signature::Signature;
use crate::emitter::Emitter;
use crate::memory::allocas::has_dynamic_stack;
use crate::refusal::{INTRINSIC_SIGNATURE, Refusal, UNKNOWN_INTRINSIC};
use crate::work::Lowered;

/// The name without `llvm.` and the overloaded types. An intrinsic has a row for each signature that LLVM gave it.
type Row = (&'static str, Signature, Lowering);

#[derive(Clone, Copy)]
enum Lowering {
    /// The `OpenCL.std` instruction with the same operands.
    OpenCl(OpenclStd100Op),
    Compute(fn(&Emitter, &Call) -> Value),
    /// For a call that has no result, or that may be refused.
    Custom(fn(&Emitter, &Call) -> Lowered),
    /// The result is the first argument.
    Identity,
    /// A hint that SPIR-V cannot say. Any result is zero.
    Dropped,
    /// Dropped, and an `unreachable` after it returns.
    Trap,
    /// This instruction, if every lifetime in the function is that of a whole variable, and otherwise dropped.
    Lifetime(spirv::Op),
    /// This instruction, if the function has a variable whose size is not constant, and otherwise dropped.
    Stack(spirv::Op),
    /// What the user can do instead.
    Refused(&'static str),
}

/// A call that has the signature of its row.
struct Call {
    value: Value,
    ty: Type,
    /// The fast-math flags.
    flags: Flags,
    /// The arguments that are not metadata.
    arguments: Values,
}

impl std::ops::Index<usize> for Call {
    type Output = Value;

    fn index(&self, index: usize) -> &Value {
        &self.arguments[index]
    }
}

impl Call {
    /// An argument that the signature requires to be a constant.
    fn immediate(&self, e: &Emitter, index: usize) -> u64 {
        e.as_int(self[index]).unwrap_or(0)
    }

    fn align(&self, e: &Emitter, index: usize) -> Align {
        Align::new(e.body().argument_attributes(self.value, index).align.bytes().unwrap_or(1))
    }

    /// What the first metadata string that `read` knows means.
    fn metadata<T>(&self, e: &Emitter, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let body = e.body();
        body.operands(self.value).iter().find_map(|&operand| match body.op(operand) {
            Op::Bytes(blob) if body.ty(operand) == Type::METADATA => read(str::from_utf8(&body[blob]).ok()?),
            _ => None,
        })
    }

    fn invalid(&self, problem: &str) -> Refusal {
        Refusal::new(&INTRINSIC_SIGNATURE, problem, "see the intrinsic in LLVM's language reference")
    }
}

pub(crate) fn is_intrinsic(name: Symbol) -> bool {
    name.as_str().starts_with("llvm.")
}

/// Whether this pass answers for the calls of a function. It leaves alone the unknown intrinsics that the target imports.
pub(crate) fn is_lowered(db: &dyn Db, name: Symbol) -> bool {
    let is_data = |ty: Type| !matches!(ty.kind(), TypeKind::Metadata | TypeKind::Token);
    let is_imported = || {
        find(name.as_str()).is_none()
            && pointee_ir::target(db).imported_intrinsics.iter().any(|prefix| name.as_str().starts_with(prefix))
            && pointee_ir::header(db, name).is_some_and(|header| header.ty.children().all(is_data))
    };
    is_intrinsic(name) && !is_imported()
}

static ROWS: LazyLock<FxHashMap<&str, &[Row]>> = LazyLock::new(|| {
    let groups = table::TABLES.iter().flat_map(|table| table.chunk_by(|a, b| a.0 == b.0));
    groups.map(|rows| (rows[0].0, rows)).collect()
});

/// The rows of the longest known name that only mangled types follow.
fn find(name: &str) -> Option<&'static [Row]> {
    let name = name.strip_prefix("llvm.")?;
    // A constrained intrinsic only says what rounding and exceptions to expect, and a kernel has the default ones.
    // Several others were experimental in older versions of LLVM.
    let relaxed = name.strip_prefix("experimental.constrained.").or_else(|| name.strip_prefix("experimental."));
    let longest = |name: &str| {
        let ends = name.match_indices('.').take(8).map(|(at, _)| at).filter(|&at| is_mangled_type(&name[at + 1..]));
        ends.chain([name.len()]).filter_map(|end| ROWS.get(&name[..end]).copied()).last()
    };
    longest(name).or_else(|| longest(relaxed?))
}

fn is_mangled_type(suffix: &str) -> bool {
    let rest = ["i", "f", "bf", "p", "v", "nxv", "a"].iter().filter_map(|prefix| suffix.strip_prefix(prefix));
    rest.into_iter().any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
        || ["s_", "sl_", "tspirv"].iter().any(|prefix| suffix.starts_with(prefix))
}

/// What the lowering of one function's calls remembers.
#[derive(Default)]
pub(crate) struct Intrinsics {
    rows: FxHashMap<Symbol, Option<&'static [Row]>>,
    /// The block of the last trap.
    trapped: Option<Block>,
    has_whole_lifetimes: Option<bool>,
    has_dynamic_stack: Option<bool>,
}

impl Intrinsics {
    pub(crate) fn follows_trap(&self, e: &Emitter) -> bool {
        self.trapped == Some(e.builder().block())
    }

    pub(crate) fn lower(&mut self, e: &Emitter, name: Symbol, value: Value) -> Lowered {
        let Some(rows) = *self.rows.entry(name).or_insert_with(|| find(name.as_str())) else {
            let help = "use an OpenCL builtin or a target-independent intrinsic";
            return Err(Refusal::new(&UNKNOWN_INTRINSIC, format!("the intrinsic `@{name}` cannot be compiled"), help));
        };
        let mut arguments = e.operands(value);
        arguments.remove(0);
        arguments.retain(|argument| e.ty(*argument) != Type::METADATA);
        let call = Call { value, ty: e.ty(value), flags: e.flags(value) & Flags::FAST, arguments };
        let Some(&(_, _, lowering)) = rows.iter().find(|row| row.1.accepts(&e.body(), call.ty, &call.arguments)) else {
            let help = format!("its signature is `{}`", rows[0].1);
            return Err(Refusal::new(&INTRINSIC_SIGNATURE, format!("`@{name}` is called with the wrong types"), help));
        };
        let dropped = || if call.ty == Type::VOID { Rewrite::Remove } else { Rewrite::Replace(e.zero(call.ty)) };
        Ok(match lowering {
            Lowering::OpenCl(op) => opencl(e, op, &call),
            Lowering::Compute(compute) => Rewrite::Replace(compute(e, &call)),
            Lowering::Custom(lower) => lower(e, &call)?,
            Lowering::Identity => Rewrite::Replace(call[0]),
            Lowering::Dropped => dropped(),
            Lowering::Trap => {
                self.trapped = Some(e.builder().block());
                dropped()
            }
            Lowering::Lifetime(op) => {
                if *self.has_whole_lifetimes.get_or_insert_with(|| memory::has_whole_lifetimes(e.unit)) {
                    memory::mark_lifetime(e, op, &call);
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

/// The commonest call, that of `fmuladd`, needs nothing but its instruction.
fn opencl(e: &Emitter, op: OpenclStd100Op, call: &Call) -> Rewrite {
    let is_legal = [Type::FLOAT, Type::DOUBLE].contains(&call.ty.scalar()) && e.types().needs(call.ty).is_empty();
    if !is_legal {
        return Rewrite::Replace(e.opencl(op, call.flags, &call.arguments));
    }
    Rewrite::Replace(e.builder().push_with(Op::OpenCl(op), call.ty, call.flags, &call.arguments))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_mangled_types_may_follow_a_name() {
        let found = |name| find(name).map(|rows| rows[0].0);
        assert_eq!(found("llvm.smul.fix.sat.i32"), Some("smul.fix.sat"));
        assert_eq!(found("llvm.memcpy.inline.p0.p1.i64"), Some("memcpy.inline"));
        assert_eq!(found("llvm.experimental.constrained.sqrt.f32"), Some("sqrt"));
        assert_eq!(found("llvm.trap"), Some("trap"));
        assert_eq!(found("llvm.sqrt.fast.f32"), None);
    }

    #[test]
    fn the_rows_of_one_name_are_together() {
        let rows: usize = table::TABLES.iter().map(|table| table.len()).sum();
        assert_eq!(ROWS.values().map(|rows| rows.len()).sum::<usize>(), rows);
    }
}
