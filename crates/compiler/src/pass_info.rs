//! What a pipeline tells about itself.

use std::{error, fmt};

use pointee_pass::Stage;

/// One step of a [`Pipeline`](crate::Pipeline).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassInfo {
    /// The name by which the pipeline knows it.
    pub name: &'static str,
    /// What it is.
    pub kind: PassKind,
    /// Whether the IR that it receives has pointees.
    pub stage: Stage,
    /// Whether [`Builder::disable_pass`](crate::Builder::disable_pass) refuses it.
    pub is_required: bool,
}

/// What a step of a pipeline is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassKind {
    /// A [`Pass`](crate::Pass).
    Item,
    /// A [`ModulePass`](crate::ModulePass).
    Module,
    /// The [`Deduction`](crate::Deduction).
    Deduction,
    /// The selection of instructions, after which there is no IR.
    Selection,
    /// The [`RequirementCollector`](crate::RequirementCollector).
    Requirements,
}

/// Why a pipeline cannot be changed so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PipelineError {
    /// The pipeline has no pass of this name.
    Unknown {
        /// The name that was given.
        name: String,
        /// The names that it has.
        known: Vec<&'static str>,
    },
    /// The pipeline has a pass of this name already.
    Taken {
        /// The name of the new pass.
        name: &'static str,
    },
    /// The new pass is for the other stage.
    Stage {
        /// Its name.
        name: &'static str,
        /// The stage at the place that was asked for.
        there: Stage,
    },
    /// The step is no ordinary pass over the IR, so none can follow it or take its place.
    Fixed {
        /// The name of the step.
        name: String,
    },
}

impl fmt::Display for PipelineError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { name, known } => {
                write!(f, "there is no pass named `{name}`; the pipeline has {}", known.join(", "))
            }
            Self::Taken { name } => write!(f, "the pipeline has a pass named `{name}` already"),
            Self::Stage { name, there } => write!(f, "the pass `{name}` would run in the stage {there:?}, not its own"),
            Self::Fixed { name } => write!(f, "`{name}` is no ordinary pass over the IR"),
        }
    }
}

impl error::Error for PipelineError {}
