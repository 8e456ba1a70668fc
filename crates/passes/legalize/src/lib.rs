//! Rewrites LLVM IR that SPIR-V lacks into LLVM IR that it has. Later stages rely on the result, *legal IR*:
//!
//! - The types are `void`, `i1`, `i8` to `i64`, floats of at most 64 bits, pointers, vectors of 2, 3, 4, 8 or 16
//!   numbers or booleans, arrays that have elements, structs and target types. Named structs keep their names.
//!   A named extension adds `i4`, or vectors of any length from 2.
//! - No memory and no kernel parameter holds an `i1`, and a kernel takes an aggregate `byval`. The natural layout of a
//!   type in memory has the size and offsets that the module's data layout gave to the original.
//! - An `i1` is never cast, switched on, ordered or used in arithmetic other than `and`, `or` and `xor`.
//! - No cast leaves its type as it is, and one between address spaces is to or from the generic space.
//! - A cast that was replaced has had its `FPRoundingMode` and `SaturatedConversion` carried out.
//! - An `alloca` is in the entry block and has no count, and so is an `OpVariable` of a specialised length.
//!   A `getelementptr` is scalar, and each of its indices is a
//!   constant `i32` or `i64`, or is as wide as a pointer.
//! - There is no intrinsic, atomic instruction, `freeze`, `frem`, `ptrtoaddr`, `select` of aggregates or target types,
//!   or `fcmp` with a fixed result. A direct call has the type of its callee, which is not variadic.
//! - In a function, no constant is an expression or an aggregate with an address in it. An initializer may hold
//!   `getelementptr`, casts and binary operators.
//! - An alias has become a function or a constant, or is discarded, as are the declarations of intrinsics and LLVM's own
//!   variables.
//!
//! One scan finds which of the [`STEPS`] a definition needs. A step may build anything that a later one handles.
//!
//! Read it in this order:
//!
//! 1. What steps are made of: `needs`, `refusal`, `types`, `stack`, `unit`, `emitter`, `work`.
//! 2. What they share: `checks`, `numbers`, `rounding`, `synchronization`, `retype`, `intrinsics`, `traps`.
//! 3. The steps: `hints`, `freeze`, `simple`, `decorated`, `bfloat`, `vectors`, `integers`, `memory`, `atomics`, `calls`,
//!    `constants`.
//! 4. The pass: `scan`, `unlowered`, `pointer_width` and this file. `legal` checks its result.
//! 5. The module passes that run before it: `abi` and `callers`.

mod abi;
mod atomics;
mod bfloat;
mod callers;
mod calls;
mod checks;
mod constants;
mod decorated;
mod emitter;
mod freeze;
mod hints;
mod integers;
mod intrinsics;
mod legal;
mod memory;
mod needs;
mod numbers;
mod pointer_width;
mod refusal;
mod retype;
mod rounding;
mod scan;
mod simple;
mod stack;
mod synchronization;
mod traps;
mod types;
mod unit;
mod unlowered;
mod vectors;
mod work;

use std::sync::Arc;

use pointee_ir::{Code, Definition, DefinitionKind, Module, Op, Place};
use pointee_pass::{Context, InPlacePass, Stage, View};

pub use crate::abi::Abi;
pub use crate::abi::resolve::resolve;
pub use crate::callers::Traps;
pub use crate::intrinsics::is_lowered;
pub use crate::legal::illegal;
use crate::needs::Needs;
pub use crate::types::Layouts;
use crate::types::{DataLayout, Types};
use crate::work::Work;

/// The diagnostics that only this pass reports.
pub const CODES: &[&Code] = &[
    &abi::WEAK_REFERENCE,
    &abi::aliases::UNEXPORTED,
    &calls::MISMATCH,
    &refusal::INTRINSIC_SIGNATURE,
    &refusal::POINTER_WIDTH,
    &refusal::UNKNOWN_INTRINSIC,
];

type Step = fn(&mut Work<'_>);

const STEPS: &[(Needs, Step)] = &[
    (Needs::HINTS, hints::run),
    (Needs::CONSTANTS, constants::run),
    (Needs::ALLOCAS, memory::allocas::run),
    (Needs::INTERFACE, memory::interface::run),
    (Needs::FREEZE, freeze::run),
    (Needs::CALLS, calls::run),
    (Needs::ATOMICS, atomics::run),
    (Needs::MEMORY, memory::run),
    (Needs::NEW_VALUES.union(Needs::SIMPLE), decorated::run),
    (Needs::BFLOAT, bfloat::compute),
    (Needs::VECTORS, vectors::run),
    (Needs::WIDE_ARITHMETIC, integers::long::run),
    (Needs::INTEGERS, integers::run),
    // Replacing values can leave a constant where SPIR-V takes none, such as an index out of range.
    (Needs::SIMPLE.union(Needs::NEW_VALUES), simple::run),
    (Needs::BFLOAT, bfloat::retype),
];

/// The pass that makes legal IR.
pub struct Legalize;

impl InPlacePass for Legalize {
    fn name(&self) -> &'static str {
        "legalize"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>) {
        if abi::aliases::is_exported(&definition.header)
            && let Some(exported) = abi::aliases::export(ctx, &definition.header)
        {
            *definition = Arc::new(exported);
            return self.edit(ctx, definition);
        }
        if is_left_out(ctx.view(), definition) {
            return ctx.discard();
        }
        let Some(layout) = data_layout(ctx) else { return };
        let types = Types::new(ctx.db(), layout);
        if let Some(realigned) =
            types.contradicts_triple().then(|| pointer_width::realigned(ctx.view(), definition)).flatten()
        {
            *definition = Arc::new(realigned);
            return self.edit(ctx, definition);
        }
        let of_width =
            types.contradicts_triple().then(|| pointer_width::first_dependence(ctx.view(), definition)).flatten();
        let lost: Vec<_> = unlowered::of_definition(definition).chain(of_width).collect();
        if !lost.is_empty() {
            return lost.into_iter().for_each(|error| ctx.report(error));
        }
        if let Err(refusal) = checks::check_header(&types, &definition.header) {
            // Any use of such a function has a refused type itself, and is the better place for the error.
            return match definition.header.kind {
                DefinitionKind::Function if !definition.header.is_defined => ctx.discard(),
                _ => ctx.report(refusal.at(Place::Definition(definition.name()))),
            };
        }
        let Some(Work { unit, refusals, .. }) = legalize(ctx.view(), types, definition) else { return };
        unit.warnings.take().into_iter().chain(refusals).for_each(|(place, refusal)| ctx.report(refusal.at(place)));
    }
}

/// Every definition reports a problem with the layout or another setting, and the module shows it once.
fn data_layout<'a>(ctx: &mut Context<'a>) -> Option<&'a DataLayout> {
    let db = ctx.db();
    if let Some(error) = unlowered::of_module(db, Module::get(db)) {
        ctx.report(error.clone());
    }
    let layout = DataLayout::of_module(db);
    if let Some(refusal) = checks::of_layout(layout) {
        ctx.report(refusal.at(Place::DataLayout));
    }
    layout.as_ref().ok()
}

/// `None` if the definition is legal as it is.
fn legalize<'a>(view: View<'a>, types: Types<'a>, definition: &'a mut Arc<Definition>) -> Option<Work<'a>> {
    let mut unit = unit::Unit::new(view, types, definition);
    let mut needs = scan::definition(&unit, definition);
    if needs.is_empty() {
        return None;
    }
    if needs.contains(Needs::CALLS) {
        unit.source.after_calls = traps::following_a_call(&definition.body);
        unit.source.has_whole_lifetimes = intrinsics::has_whole_lifetimes(&unit.types, &definition.body);
    }
    let mut work = Work { unit, definition: Arc::make_mut(definition), refusals: Vec::new() };
    if needs.contains(Needs::REFUSAL) {
        checks::check_body(&mut work);
    }
    for &(need, step) in STEPS {
        if needs.intersects(need) && work.refusals.is_empty() {
            let first_new = work.definition.body.value_count();
            step(&mut work);
            needs |= scan::values_from(&work.unit, &work.definition.body, first_new);
        }
    }
    if needs.intersects(Needs::NEW_VALUES) {
        work.remove_unused_helpers();
    }
    Some(work)
}

/// Whether the definition has no part in a SPIR-V module.
fn is_left_out(view: View<'_>, Definition { header, body }: &Definition) -> bool {
    let is_empty = || body.initializer.is_none_or(|list| body.op(list) != Op::Aggregate);
    match header.kind {
        DefinitionKind::Alias => true,
        DefinitionKind::IFunc => false,
        DefinitionKind::Function => intrinsics::is_lowered(view, header.name) && !header.is_defined,
        DefinitionKind::Variable if checks::lists_constructors(header) => is_empty(),
        DefinitionKind::Variable => intrinsics::is_for_the_compiler(header),
    }
}
