//! The end-to-end tests that are not case files: one module for each topic, linked as one program.

mod bitcode;
mod builtin_forms;
mod case_runner;
mod cli;
mod cli_input;
mod cli_output;
mod cli_types;
mod compiler;
mod debug_information;
mod differential;
mod emission;
mod front_ends;
mod incremental;
mod lsp;
mod mutations;
mod neovim;
mod oracle;
mod overloads;
mod random_edits;
mod release;
mod sandbox;
mod stand_ins;
mod targets;
mod toolchain;
mod validator;
mod watch;
