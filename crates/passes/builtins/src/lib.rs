//! Turns the builtins of OpenCL C and their `__spirv_` forms into SPIR-V instructions.
//!
//! A symbol resolves to a row of the `table`. The row names an instruction, or one of the `rules` that puts the
//! arguments in SPIR-V's order; the instruction's `signature` then checks them and states what its pointers point to.
//! Afterwards no builtin function or variable is used or declared. A symbol that the module defines is no builtin.
//!
//! Read it in this order:
//!
//! 1. What symbols and types say: `class`, `handle_names`, `mangling`, `prototype`.
//! 2. Lowering one call: `instructions`, `call`, `signature`, `rules`, `table`, `overloads`, `report`.
//! 3. The two passes: `variables`, `uses`, `assembly` and this file for [`Builtins`], and `handles` for [`Handles`].

mod assembly;
mod call;
mod class;
mod handle_names;
mod handles;
mod instructions;
mod mangling;
mod overloads;
mod prototype;
mod report;
mod rules;
mod signature;
mod table;
mod uses;
mod variables;

use std::sync::Arc;

pub use handles::Handles;
pub use mangling::{Base, Pointer, SourceType, demangle, mangle, mangled_pointees, plain_name};
use pointee_ir::{Align, AttributeFlags, Body, Builder, Definition, Flags, Header, Op, Rewrite, Type, Value, Values};
use pointee_pass::{Context, InPlacePass, Stage};
pub use report::CODES;
pub use rules::atomic::float_atomic_extension;
pub use table::backwards;

use crate::call::Call;
use crate::table::Builtin;
use crate::uses::{Use, Uses};
use crate::variables::Addresses;

/// The pass that lowers builtins.
pub struct Builtins;

impl InPlacePass for Builtins {
    fn name(&self) -> &'static str {
        "builtins"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>) {
        if Use::of(&definition.header).is_some_and(|it| !it.is_programs_own(ctx.view())) {
            return ctx.discard();
        }
        // Lists such as `llvm.used` may name builtins, and never reach the output.
        if !definition.name().as_str().starts_with("llvm.") {
            assembly::lower(ctx.view(), definition);
            lower(ctx, definition);
        }
    }
}

fn lower(ctx: &mut Context<'_>, definition: &mut Arc<Definition>) {
    let Some(uses) = Uses::find(ctx, &definition.body).filter(|uses| uses.check(ctx, &definition.body)) else { return };

    let (view, width) = (ctx.view(), ctx.pointer_width());
    let is_esimd = definition.header.attributes.string("VCFunction").is_some()
        && view.target().requests(&pointee_target::extensions::INTEL_VECTOR_COMPUTE);
    let mut addresses = Addresses::new(width);
    let is_use = |body: &Body, value| uses.behind(body, value).is_some();
    Arc::make_mut(definition).body.rewrite_where(is_use, |builder, value| match uses.behind(builder, value) {
        None => Rewrite::Keep,
        Some(Use::Function(..)) if builder.callee(value).is_none() => Rewrite::Keep,
        Some(&Use::Variable(variable)) => addresses.lower(ctx, builder, variable, value),
        Some(Use::Function(builtin, header)) => {
            let (arguments, result, destination) = split_sret(builder, header, value);
            let mut call = Call { builder, view, width, is_esimd, prototype: builtin.prototype, arguments, result };
            lower_call(ctx, &mut call, *builtin, header, value, destination)
        }
    });
}

/// The arguments and the result type that a call has in the source, and the `sret` pointer that takes the result.
fn split_sret(builder: &Builder<'_>, callee: &Header, call: Value) -> (Values, Type, Option<Value>) {
    let (arguments, result) = (&builder.operands(call)[1..], builder.ty(call));
    if result == Type::VOID
        && let [destination, rest @ ..] = arguments
        && builder.ty(*destination).is_pointer()
    {
        let attributes = callee.parameters.first().copied().into_iter().chain([builder.argument_attributes(call, 0)]);
        if let Some(ty) = attributes.filter(|it| it.flags.contains(AttributeFlags::SRET)).find_map(|it| it.pointee) {
            return (Values::from_slice(rest), ty, Some(*destination));
        }
    }
    (Values::from_slice(arguments), result, None)
}

fn lower_call(
    ctx: &mut Context<'_>,
    call: &mut Call<'_, '_>,
    builtin: Builtin,
    callee: &Header,
    value: Value,
    destination: Option<Value>,
) -> Rewrite {
    let (result, block) = (call.result, call.block());
    let built_before = call[block].instructions.len();
    match (builtin.lowering.apply(call), destination) {
        (Ok(lowered), Some(destination)) => Rewrite::Replace(call.store(lowered, destination, Align::UNSTATED)),
        (Ok(_), None) if result == Type::VOID => Rewrite::Remove,
        (Ok(lowered), None) => {
            // The licences of a call hold for the one instruction that does all its work.
            if matches!(call.op(lowered), Op::OpenCl(_)) && call.operands(lowered) == &call.operands(value)[1..] {
                let licences = call[value].flags & Flags::FAST;
                call[lowered].flags |= licences;
            }
            Rewrite::Replace(lowered)
        }
        (Err(_), _) if overloads::is_programs_own(call.view, builtin, callee) => {
            call[block].instructions.truncate(built_before);
            Rewrite::Keep
        }
        (Err(refusal), _) => {
            // A rule may have rearranged the arguments, and the report shows those of the source.
            call.arguments = Values::from_slice(&call.operands(value)[1 + usize::from(destination.is_some())..]);
            ctx.report(report::refused_call(ctx.place(call, value), call, refusal));
            Rewrite::Keep
        }
    }
}
