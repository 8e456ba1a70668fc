//! The verifier as a pass, so that broken IR stops before the next pass can trip over it.

use std::sync::Arc;

use pointee_ir::{Code, Definition, Diagnostic};
use pointee_pass::{Context, Pass, Stage};

/// The passes of a stage, each followed by the verifier.
pub(crate) fn interleave_verifier(stage: Stage, passes: impl Iterator<Item = Arc<dyn Pass>>) -> Vec<Arc<dyn Pass>> {
    let with_verifier = |(index, pass): (usize, Arc<dyn Pass>)| {
        // Deduction leaves the casts of phis to the first typed pass, so its own output cannot be verified.
        let or_deduction = if (stage, index) == (Stage::Typed, 0) { ", or deduction before it," } else { "" };
        let culprit = format!("the pass `{}`{or_deduction}", pass.name());
        [pass, Arc::new(Verify { stage, culprit })]
    };
    passes.enumerate().flat_map(with_verifier).collect()
}

struct Verify {
    stage: Stage,
    culprit: String,
}

impl Pass for Verify {
    fn name(&self) -> &'static str {
        "verify"
    }

    fn stage(&self) -> Stage {
        self.stage
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        for fault in pointee_ir::verify(definition) {
            let message = format!("{} broke the IR: {}", self.culprit, fault.message);
            ctx.report(Diagnostic::new(&Code::INTERNAL, fault.place, message));
        }
        None
    }
}
