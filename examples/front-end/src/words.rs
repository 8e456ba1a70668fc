//! A deduction of one's own: the front end knows its types, and need not solve for them.

use pointee_compiler::{Context, Deduction, Evidence, EvidenceStep, Pass, Stage, View};
use pointee_ir::{Definition, Place, Type, Value};

pub(crate) struct Words;

impl Pass for Words {
    fn name(&self) -> &'static str {
        "words"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        // Any choice is sound, since a use that disagrees gets a cast.
        Some(pointee_deduce::with_pointees(ctx.view(), definition, |_| Some(Type::I32)))
    }
}

impl Deduction for Words {
    fn explain(&self, _: View<'_>, definition: &Definition, _: Option<Value>) -> Vec<Evidence> {
        let step = EvidenceStep { place: Place::Definition(definition.name()), message: "points to words".into() };
        vec![Evidence::new(Type::I32, vec![step])]
    }
}
