//! Casting the operands of phis.

use pointee_ir::{Body, Builder, Definition, Value};
use pointee_pass::{Context, Pass, Stage};
use pointee_types::coerce;
use rustc_hash::FxHashMap;

/// Casts each operand that lacks its phi's type at the end of its predecessor. The edges from one predecessor share
/// the cast, as they must share the value.
pub struct PhiCasts;

impl Pass for PhiCasts {
    fn name(&self) -> &'static str {
        "phis"
    }

    fn stage(&self) -> Stage {
        Stage::Typed
    }

    fn is_required(&self) -> bool {
        true
    }

    fn run(&self, _: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        cast_operands(definition)
    }
}

/// What [`PhiCasts`] makes of a definition; `None` if no phi needs a cast.
pub fn cast_operands(definition: &Definition) -> Option<Definition> {
    let body = &definition.body;
    let phis = body.layout.iter().flat_map(|&block| body.phis(block)).copied();
    let mismatched: Vec<Value> = phis.filter(|&phi| has_mismatch(body, phi)).collect();
    if mismatched.is_empty() {
        return None;
    }

    let mut definition = definition.clone();
    let body = &mut definition.body;
    let mut casts = FxHashMap::default();
    for phi in mismatched {
        let (ty, origin) = (body.ty(phi), body[phi].origin);
        for at in (0..body.operands(phi).len()).step_by(2) {
            let (value, label) = (body.operands(phi)[at], body.operands(phi)[at + 1]);
            let Some(predecessor) = body.as_block(label) else { continue };
            body.operands_mut(phi)[at] = *casts.entry((predecessor, value, ty)).or_insert_with(|| {
                let terminator = body[predecessor].instructions.pop();
                let cast = coerce(&mut Builder::new(body, predecessor, origin), value, ty);
                body[predecessor].instructions.extend(terminator);
                cast
            });
        }
    }
    Some(definition)
}

fn has_mismatch(body: &Body, phi: Value) -> bool {
    let ty = body.ty(phi);
    ty.has_pointers() && body.operands(phi).iter().step_by(2).any(|&value| body.ty(value) != ty)
}
