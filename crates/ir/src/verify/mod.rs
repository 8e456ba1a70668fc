//! The verifier. What passes it keeps these invariants:
//!
//! - Each operation has the operands and the types that it needs (`operations`, `memory`). Where pointers have pointees,
//!   those match too.
//! - Each block has its phis first and one terminator last, each phi has one entry for each edge, nothing branches to
//!   the entry, and each definition dominates its uses (`flow`).
//! - A header's linkage, type and attributes fit together (`headers`), and each symbol that is used exists in the space
//!   that the use names (`symbols`).
//!
//! `items` has the queries that run it on what was read.
//!
//! It does not check that an intrinsic is declared with its own signature, the meaning of metadata, or how exception
//! pads nest. Unlike LLVM 22, it lets a kernel call a kernel, as OpenCL does.

mod flow;
mod headers;
pub(crate) mod items;
mod memory;
mod operations;
mod symbols;

use crate::{Body, Code, Definition, Diagnostic, Header, Op, Place, Type, Value, codes};

/// Checks a definition by itself, at any stage of the pipeline.
pub fn verify(definition: &Definition) -> Vec<Diagnostic> {
    let mut verifier = Verifier::new(definition);
    let live = live_values(&definition.body);
    verifier.header();
    live.iter().for_each(|&value| verifier.operation(value));
    // The control flow is read from operands, so those must be sound.
    if verifier.diagnostics.is_empty() {
        verifier.flow();
        verifier.pointees(&live);
    }
    verifier.diagnostics
}

/// The instructions, and the constants that they and the initializer use.
fn live_values(body: &Body) -> Vec<Value> {
    let mut live: Vec<Value> = body.instructions().chain(body.initializer).collect();
    let mut is_listed = vec![false; body.value_count()];
    let mut next = 0;
    while let Some(&value) = live.get(next) {
        let is_new =
            |&&operand: &&Value| body.is_constant(operand) && !std::mem::replace(&mut is_listed[operand.index()], true);
        live.extend(body.operands(value).iter().filter(is_new));
        next += 1;
    }
    live
}

/// The message of a rule that is broken.
type Rule = Result<(), String>;

/// Returns a message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
use require;

#[inline(always)]
fn same(what: &str, found: Type, wanted: Type) -> Rule {
    if found == wanted { Ok(()) } else { differs(what, found, wanted) }
}

#[cold]
fn differs(what: &str, found: Type, wanted: Type) -> Rule {
    Err(format!("{what} has the type `{}`, but `{}` is required", found.brief(), wanted.brief()))
}

struct Verifier<'a> {
    header: &'a Header,
    body: &'a Body,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Verifier<'a> {
    fn new(definition: &'a Definition) -> Self {
        Self { header: &definition.header, body: &definition.body, diagnostics: Vec::new() }
    }

    fn place(&self, value: Value) -> Place {
        Place::Value(self.header.name, self.body[value].origin)
    }

    #[inline(always)]
    fn check(&mut self, code: &'static Code, value: Value, rule: Rule) {
        if let Err(message) = rule {
            self.report(code, value, message);
        }
    }

    #[cold]
    fn report(&mut self, code: &'static Code, value: Value, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::new(code, self.place(value), message));
    }

    /// Once any pointer has a pointee, all must have one, except for callees.
    fn pointees(&mut self, live: &[Value]) {
        let body = self.body;
        let is_typed = |ty: Type| ty != ty.opaque();
        if !is_typed(self.header.ty) && !live.iter().any(|&value| is_typed(body.ty(value))) {
            return;
        }
        let (_, parameters) = self.header.signature().unwrap_or((Type::VOID, &[]));
        for value in live.iter().copied().chain((0..parameters.len()).map(Value::new)) {
            let ty = body.ty(value);
            if ty.has_pointers() && !is_typed(ty) && !matches!(body.op(value), Op::Global(_)) {
                self.check(&codes::TYPE, value, Err(format!("`{ty}` has no pointee, though other pointers have one")));
            }
        }
    }
}
