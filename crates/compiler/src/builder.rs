//! The settings that hold for the life of a compiler.

use std::num::NonZeroUsize;
use std::{error, fmt};

use pointee_ir::Editing;
use pointee_pass::IntoPass;

use crate::database::Database;
use crate::{Compiler, Pipeline};

/// Stages that `--timings` lists beside the passes, and that a user may therefore take for some.
const FIXED_STAGES: [&str; 2] = ["parse", "emit"];

/// Sets up a [`Compiler`]. It starts with the default pipeline.
#[derive(Clone, Default)]
#[must_use]
pub struct Builder {
    pipeline: Pipeline,
    jobs: Option<NonZeroUsize>,
    verifies: bool,
    records: bool,
    is_for_editor: bool,
    is_for_one_build: bool,
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new()
    }
}

impl Compiler {
    /// A compiler with the default pipeline and target, and an empty text.
    pub fn new() -> Self {
        Self::builder().finish()
    }

    /// Starts from the default pipeline, to change it or the number of threads.
    pub fn builder() -> Builder {
        Builder::default()
    }
}

impl Builder {
    /// Replaces the whole pipeline.
    pub fn pipeline(self, pipeline: Pipeline) -> Self {
        Self { pipeline, ..self }
    }

    /// Adds a [`Pass`](crate::Pass) or a [`ModulePass`](crate::ModulePass) after those added before it.
    ///
    /// An untyped pass runs before the default ones, so it sees the IR as it was written and may produce any valid IR.
    /// A typed pass runs after them, so it sees the final types and casts, and must leave the IR legal and typed.
    /// A [`Pipeline`] takes one at any other place.
    pub fn add_pass<Marker>(self, pass: impl IntoPass<Marker>) -> Self {
        Self { pipeline: self.pipeline.with_pass(pass), ..self }
    }

    /// Takes the optional pass of this name out of the pipeline. [`Pipeline::remove`] takes out any.
    pub fn disable_pass(self, name: &str) -> Result<Self, DisableError> {
        let passes = self.pipeline.passes();
        if FIXED_STAGES.contains(&name) || passes.iter().any(|pass| pass.name == name && pass.is_required) {
            return Err(DisableError::Required { name: name.to_owned() });
        }
        let optional = passes.iter().filter(|pass| !pass.is_required).map(|pass| pass.name).collect();
        let pipeline = self.pipeline.remove(name).or(Err(DisableError::Unknown { name: name.to_owned(), optional }))?;
        Ok(Self { pipeline, ..self })
    }

    /// The most threads that a build may use. The default is one for each core. It never changes the output.
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs: Some(jobs), ..self }
    }

    /// Expects each small edit where an earlier one was. [`Compiler::diagnostics`] then costs little more than what that
    /// edit touches, with any pipeline. The first edit in a place costs more for it: the items around it run again.
    pub fn for_editor(self) -> Self {
        Self { is_for_editor: true, ..self }
    }

    /// Expects one [`Compiler::build`] and little else, so that each pass edits the IR of the last in place.
    /// Every answer stays the same, but one that needs the earlier IR reads it and runs the passes again.
    pub fn for_one_build(self) -> Self {
        Self { is_for_one_build: true, ..self }
    }

    /// Verifies the IR after each of pointee's own passes too, and reports an internal error that names the one that
    /// broke it.
    pub fn verify_each_pass(self) -> Self {
        Self { verifies: true, ..self }
    }

    /// Keeps a log for [`Compiler::take_executions`] and [`Compiler::take_check_count`].
    pub fn record_executions(self) -> Self {
        Self { records: true, ..self }
    }

    /// A compiler whose text is empty.
    pub fn finish(self) -> Compiler {
        let mut db = if self.records { Database::with_log() } else { Database::new() };
        let editing = match (self.is_for_editor, self.is_for_one_build) {
            (true, _) => Editing::Live,
            (false, true) => Editing::Never,
            (false, false) => Editing::Batch,
        };
        pointee_ir::initialize(&mut db, editing);
        self.pipeline.install(&mut db, self.verifies, editing != Editing::Never);
        Compiler::from_parts(db, self.jobs, self.pipeline.explainer)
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
