//! The `pointee-llvm` program: modules as bitcode or text go in, and one module comes out as text.
//!
//! LLVM can crash on a damaged input, so it runs in a process of its own. `pointee` starts this program and passes the
//! modules through a pipe, because it has already read them, perhaps from a stream that cannot be read twice.

mod layout;
mod limits;
mod link;
mod numbering;
mod optimize;
mod read;

use std::io::{self, Write};
use std::process::{self, ExitCode};

use inkwell::context::Context;

const USAGE: &str = "\
Usage: pointee-llvm -O0|-O1|-O2|-O3 NAME LENGTH [NAME LENGTH]...

Reads modules of these lengths in bytes from standard input, as bitcode or text, links and optimises them, and prints
the result. The names are for messages. `pointee` starts this program when it needs LLVM.";

/// An error is a message for the user.
type Result<T = ()> = std::result::Result<T, String>;

struct Request<'a> {
    level: u8,
    /// The name and length of each module. There is at least one.
    modules: Vec<(&'a str, u64)>,
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match (arguments.first().map(String::as_str), Request::parse(&arguments)) {
        (Some("--help" | "-h"), _) => print(USAGE),
        (Some("--version" | "-V"), _) => {
            let (major, minor, patch) = inkwell::support::get_llvm_version();
            print(&format!("pointee-llvm {} (LLVM {major}.{minor}.{patch})", env!("CARGO_PKG_VERSION")))
        }
        (_, None) => {
            complain(USAGE);
            ExitCode::from(2)
        }
        (_, Some(request)) => {
            read::configure();
            let context = Context::create();
            let outcome = request.answer(&context).inspect_err(|message| complain(message));
            // To free a large module takes a tenth of the time that it took to read and print it.
            process::exit(outcome.is_err().into())
        }
    }
}

/// Unlike `println!`, this does not panic at a closed pipe or a full disk.
fn print(text: &str) -> ExitCode {
    writeln!(io::stdout(), "{text}").map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn complain(message: &str) {
    _ = writeln!(io::stderr(), "{}", message.trim_end());
}

impl<'a> Request<'a> {
    fn parse(arguments: &'a [String]) -> Option<Self> {
        let (level, rest) = arguments.split_first()?;
        let level = level.strip_prefix("-O")?.parse().ok().filter(|&level| level <= 3)?;
        let (pairs @ [_, ..], []) = rest.as_chunks() else { return None };
        let modules = pairs.iter().map(|[name, length]| Some((name.as_str(), length.parse().ok()?)));
        Some(Self { level, modules: modules.collect::<Option<_>>()? })
    }

    fn answer(&self, context: &Context) -> Result {
        if self.level == 0 {
            limits::impose(self.modules.iter().map(|&(_, length)| length).fold(0, u64::saturating_add));
        }
        let modules = self.modules.iter().map(|&(name, length)| Ok((name, read::read(context, name, length)?)));
        let modules: Vec<_> = modules.collect::<Result<_>>()?;
        if self.level > 0 || modules.len() > 1 {
            numbering::state(&modules)?;
        }
        let module = link::link(modules)?;
        if self.level > 0 {
            optimize::optimize(&module, self.level)?;
        }
        module.print_to_file("-").map_err(|error| error.to_string())?;
        std::mem::forget(module);
        Ok(())
    }
}
