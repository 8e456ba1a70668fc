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

use std::sync::Arc;

use pointee_ir::{Body, Cast, Definition, Node, Op, Value};
use pointee_pass::{Context, InPlacePass, Stage, close_initializer, open_initializer};

pub use crate::remaining::{RemainingCast, Root, remaining_casts, root_of};

pub struct Bitcasts;

impl InPlacePass for Bitcasts {
    fn name(&self) -> &'static str {
        "bitcasts"
    }

    fn stage(&self) -> Stage {
        Stage::Typed
    }

    fn edit(&self, ctx: &mut Context<'_>, definition: &mut Arc<Definition>) {
        if !definition.body.nodes().any(casts_pointer) {
            return;
        }
        let body = &mut Arc::make_mut(definition).body;
        let is_initializer = body.initializer.is_some();
        open_initializer(body);
        eliminate::eliminate(body, ctx.pointer_width());
        sweep::remove_unused_addresses(body);
        if is_initializer {
            close_initializer(body);
        }
    }
}

fn is_pointer_cast(body: &Body, value: Value) -> bool {
    casts_pointer(&body[value])
}

fn casts_pointer(node: &Node) -> bool {
    matches!(node.op, Op::Cast(Cast::Bitcast)) && node.ty.is_pointer()
}
