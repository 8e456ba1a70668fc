//! Bitcast elimination: each pointer that an instruction uses is reached by an access chain where one exists.
//!
//! The pass looks through casts and `getelementptr`s to the pointer that an address comes from, and rebuilds the address
//! from that pointer's own type. Where that fails, and a load or store cannot take the memory as it is, it casts that
//! pointer once, right after its definition, so that the cast dominates every later use. Code without a cast stays as it is.

mod access;
mod chain;
mod derivation;
mod eliminate;
mod remaining;
mod sweep;

use pointee_ir::{Body, Cast, Definition, Op, Value};
use pointee_pass::{Context, Pass, Stage, close_initializer, open_initializer};

pub use crate::remaining::{RemainingCast, Root, remaining_casts, root_of};

pub struct Bitcasts;

impl Pass for Bitcasts {
    fn name(&self) -> &'static str {
        "bitcasts"
    }

    fn stage(&self) -> Stage {
        Stage::Typed
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        if !definition.body.values().any(|value| is_pointer_cast(&definition.body, value)) {
            return None;
        }
        let mut definition = definition.clone();
        let body = &mut definition.body;
        let is_initializer = body.initializer.is_some();
        open_initializer(body);
        eliminate::eliminate(body, ctx.pointer_width());
        sweep::remove_unused_addresses(body);
        if is_initializer {
            close_initializer(body);
        }
        Some(definition)
    }
}

fn is_pointer_cast(body: &Body, value: Value) -> bool {
    matches!(body.op(value), Op::Cast(Cast::Bitcast)) && body.ty(value).is_pointer()
}
