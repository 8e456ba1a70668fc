//! The end-to-end tests that are not case files: one module for each topic, linked as one program.

mod builtin_forms;
mod case_runner;
mod cli;
mod cli_input;
mod cli_output;
mod cli_types;
mod compiler;
mod incremental;
mod random_edits;
mod emission;
mod differential;
mod overloads;
mod sandbox;
mod targets;
