//! The default pipeline, and the settings that hold for the life of a compiler.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::{error, fmt};

use pointee_pass::{Pass, Pipeline, Stage};
use salsa::Durability;

use crate::Compiler;
use crate::database::Database;
use crate::focus::SharedFocus;
use crate::verify::interleave_verifier;
use crate::workers::Workers;

/// Stages that `--timings` lists beside the passes, and that a user may therefore take for some.
const FIXED_STAGES: [&str; 6] = ["parse", "summarize", "deduce", "select", "requirements", "emit"];

/// Sets up a [`Compiler`]. It starts with the default pipeline.
#[derive(Clone)]
#[must_use]
pub struct Builder {
    passes: Vec<Arc<dyn Pass>>,
    jobs: Option<NonZeroUsize>,
    verifies: bool,
    records: bool,
    is_for_editor: bool,
    has_added_pass: bool,
}

impl Default for Builder {
    fn default() -> Self {
        let passes: Vec<Arc<dyn Pass>> = vec![
            Arc::new(pointee_phis::Reachability),
            Arc::new(pointee_builtins::Builtins),
            Arc::new(pointee_legalize::Legalize),
            Arc::new(pointee_phis::PhiCasts),
            Arc::new(pointee_bitcasts::Bitcasts),
        ];
        Self { passes, jobs: None, verifies: false, records: false, is_for_editor: false, has_added_pass: false }
    }
}

impl Builder {
    /// Adds a pass after those added before it.
    ///
    /// An untyped pass runs before the default ones, so it sees the IR as it was written and may produce any valid IR.
    /// A typed pass runs after them, so it sees the final types and casts, and must leave the IR legal and typed.
    pub fn add_pass(mut self, pass: impl Pass) -> Self {
        let first_default = self.passes.iter().position(|other| other.name() == pointee_phis::Reachability.name());
        let at = first_default.filter(|_| pass.stage() == Stage::Untyped).unwrap_or(self.passes.len());
        self.passes.insert(at, Arc::new(pass));
        Self { has_added_pass: true, ..self }
    }

    /// Takes the pass of this name out of the pipeline.
    pub fn disable_pass(mut self, name: &str) -> Result<Self, DisableError> {
        if FIXED_STAGES.contains(&name) {
            return Err(DisableError::Required { name: name.to_owned() });
        }
        let Some(at) = self.passes.iter().position(|pass| pass.name() == name) else {
            let optional = self.passes.iter().filter(|pass| !pass.is_required()).map(|pass| pass.name()).collect();
            return Err(DisableError::Unknown { name: name.to_owned(), optional });
        };
        if self.passes[at].is_required() {
            return Err(DisableError::Required { name: name.to_owned() });
        }
        self.passes.remove(at);
        Ok(self)
    }

    /// The most threads that a build may use. The default is one for each core. It never changes the output.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Makes [`Compiler::diagnostics`] cost little more than one function after an edit in that function's body.
    ///
    /// The first check takes longer for it. Later ones do not count the ids of the whole module again, so only a build is
    /// sure to report that they are too many. This has no effect beside an added pass, which might read anything.
    pub fn for_editor(self) -> Self {
        Self { is_for_editor: true, ..self }
    }

    /// Verifies the IR after each pass, and reports an internal error that names the pass that broke it.
    pub fn verify_each_pass(self) -> Self {
        Self { verifies: true, ..self }
    }

    /// Keeps a log for [`Compiler::take_executions`].
    pub fn record_executions(self) -> Self {
        Self { records: true, ..self }
    }

    /// A compiler whose text is empty.
    pub fn finish(self) -> Compiler {
        let mut db = if self.records { Database::with_log() } else { Database::new() };
        pointee_ir::initialize(&mut db);
        pointee_deduce::initialize(&mut db);
        let (untyped, typed) = (self.passes_of(Stage::Untyped), self.passes_of(Stage::Typed));
        let _ = Pipeline::builder(untyped, pointee_deduce::typed, typed).durability(Durability::NEVER_CHANGE).new(&db);
        let focus = (self.is_for_editor && !self.has_added_pass).then(SharedFocus::default);
        Compiler::from_parts(db, Workers::new(self.jobs), focus)
    }

    fn passes_of(&self, stage: Stage) -> Vec<Arc<dyn Pass>> {
        let passes = self.passes.iter().filter(|pass| pass.stage() == stage).cloned();
        if self.verifies { interleave_verifier(stage, passes) } else { passes.collect() }
    }
}

/// Why a pass cannot be disabled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DisableError {
    /// The pipeline has no pass of this name.
    Unknown {
        /// The name that was given.
        name: String,
        /// The passes that can be disabled.
        optional: Vec<&'static str>,
    },
    /// The output would be invalid without the pass.
    Required {
        /// The name that was given.
        name: String,
    },
}

impl fmt::Display for DisableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { name, optional } if optional.is_empty() => write!(f, "there is no pass named `{name}`"),
            Self::Unknown { name, optional } => {
                write!(f, "there is no pass named `{name}`; these can be disabled: {}", optional.join(", "))
            }
            Self::Required { name } => {
                write!(f, "the pass `{name}` is required: the output would be invalid without it")
            }
        }
    }
}

impl error::Error for DisableError {}
