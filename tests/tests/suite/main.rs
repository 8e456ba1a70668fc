//! The end-to-end tests that are not case files: one module for each topic, linked as one program.

mod builtin_forms;
mod case_runner;
mod cli;
mod cli_input;
mod cli_output;
mod compiler;
mod differential;
mod overloads;
mod sandbox;
