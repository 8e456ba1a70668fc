//! The front end's own language server: an editor starts it in place of `pointee lsp`.

use std::error::Error;
use std::io;
use std::process::ExitCode;

use pointee_lsp::Ending;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let ending = pointee_lsp::serve(io::stdin(), io::stdout().lock(), pointee_example_front_end::pipeline()?)?;
    Ok(if ending == Ending::Orderly { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
