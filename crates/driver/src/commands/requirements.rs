//! `pointee requirements`.

use super::arguments::Arguments;
use super::session::Session;
use crate::failure::Status;

pub(super) fn run(Arguments { inputs, options }: Arguments) -> Status {
    Session::run(options.report, |session| {
        let compiler = session.check(&inputs, &options)?;
        // What the target lacks leaves the list whole. Any other error leaves code out of it.
        if session.reports.iter().any(|report| report.is_error() && report.code.name != "target") {
            return Ok(());
        }
        session.answer(&compiler.requirements())
    })
}
