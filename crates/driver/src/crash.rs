//! Turns a panic into a message.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};
use std::panic::{self, PanicHookInfo, UnwindSafe};

use crate::failure::Status;

/// Runs the program. A panic, on any thread, prints an internal error; one that reaches this thread fails the run.
pub(crate) fn guard(program: impl FnOnce() -> Status + UnwindSafe) -> Status {
    panic::set_hook(Box::new(|panic| _ = io::stderr().write_all(describe(panic).as_bytes())));
    panic::catch_unwind(program).unwrap_or(Status::Failed)
}

fn describe(panic: &PanicHookInfo<'_>) -> String {
    let mut message = format!("error[internal]: internal error: {}\n", panic.payload_as_str().unwrap_or("unknown"));
    if let Some(location) = panic.location() {
        message += &format!("  = note: in pointee {}, at {location}\n", env!("CARGO_PKG_VERSION"));
    }
    message += "  = help: this is a fault in pointee; please report it with the input and the command\n";
    // It is captured only if RUST_BACKTRACE asks for it.
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        message += &backtrace.to_string();
    }
    message
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_the_run() {
        assert_eq!(guard(|| panic!("on purpose")), Status::Failed);
        assert_eq!(guard(|| Status::Done), Status::Done);
        drop(panic::take_hook());
    }
}
