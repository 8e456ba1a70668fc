//! The verifier as a pass, so that broken IR stops before the next pass can trip over it.

use std::sync::Arc;

use pointee_ir::{Code, Definition, Diagnostic};
use pointee_pass::{Context, Pass, Stage};

/// The passes of a stage, each followed by the verifier. The typed stage also starts with it, for deduction.
pub(crate) fn interleave_verifier(stage: Stage, passes: impl Iterator<Item = Arc<dyn Pass>>) -> Vec<Arc<dyn Pass>> {
    let verify = |culprit| Arc::new(Verify { stage, culprit }) as Arc<dyn Pass>;
    let first = (stage == Stage::Typed).then(|| verify("deduce"));
    first.into_iter().chain(passes.flat_map(|pass| [pass.clone(), verify(pass.name())])).collect()
}

struct Verify {
    stage: Stage,
    culprit: &'static str,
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
            let message = format!("the pass `{}` broke the IR: {}", self.culprit, fault.message);
            ctx.report(Diagnostic::new(&Code::INTERNAL, fault.place, message));
        }
        None
    }
}
