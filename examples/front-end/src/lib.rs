//! The pipeline of a front end whose language has only buffers of words.

mod shifts;
mod unused;
mod words;

use pointee_compiler::{Pipeline, PipelineError};

pub fn pipeline() -> Result<Pipeline, PipelineError> {
    Pipeline::default()
        .insert_before("builtins", unused::Unused)?
        .insert_after("legalize", shifts::Shifts)
        .map(|pipeline| pipeline.with_deduction(words::Words))
}
