//! What the end-to-end tests share: outside tools, a checked compile, an OpenCL device and the case files.
//!
//! Functions that return a `Result` explain a failure of pointee. The others panic, as a test does.

pub mod case;
mod compile;
pub mod device;
pub mod differential;
pub mod generate;
mod module;
pub mod mutation;
mod tools;
pub mod validation;

pub use compile::{Compiled, compile, compile_with, compiler, errors, line_of};
pub use module::Module;
pub use tools::{llvm_helper, pointee, repository, run, stdout_of, tool};

/// A failure is a message for whoever reads the test's output.
pub type Result<T = ()> = std::result::Result<T, String>;
