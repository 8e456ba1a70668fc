//! The end-to-end tests that are not case files: one module for each topic, linked as one program.

mod builtin_forms;
mod case_runner;
mod cli;
mod cli_input;
mod cli_output;
mod cli_types;
mod compiler;
mod debug_information;
mod incremental;
mod random_edits;
mod emission;
mod differential;
mod lsp;
mod neovim;
mod overloads;
mod sandbox;
mod targets;
mod validator;
mod bitcode;
mod front_ends;
mod oracle;
mod release;
mod stand_ins;
mod toolchain;
mod watch;
