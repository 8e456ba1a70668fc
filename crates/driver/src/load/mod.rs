//! Makes one module's text out of a command's inputs. Only bitcode, several inputs and `-O` need LLVM for that.

mod helper;

use pointee_compiler::Compiler;

use crate::failure::{Failure, USAGE, failure};
use crate::input::{Contents, Input};

pub(crate) struct Loaded {
    /// The name in messages.
    pub(crate) name: String,
    pub(crate) text: String,
    /// Whether LLVM printed the text, so that no file of the user's has its lines.
    pub(crate) is_printed: bool,
}

/// Links the inputs, of which there is at least one, and optimises the result at a level of LLVM's.
pub(crate) fn load(inputs: &[Input], level: u8) -> Result<Loaded, Failure> {
    if inputs.iter().filter(|input| input.path().is_none()).count() > 1 {
        return Err(failure(&USAGE, "standard input can be read only once", "name `-` once"));
    }
    let mut modules = inputs.iter().map(load_one).collect::<Result<Vec<_>, _>>()?;
    if modules.len() == 1 && level == 0 {
        return Ok(modules.remove(0));
    }
    // LLVM's lexer does not know a byte-order mark.
    let parts = modules.iter().map(|it| (it.name.as_str(), it.text.trim_start_matches('\u{FEFF}').as_bytes()));
    match helper::run(&parts.collect::<Vec<_>>(), level) {
        Ok(text) => {
            let names: Vec<_> = modules.iter().map(|module| module.name.as_str()).collect();
            Ok(Loaded { name: format!("<{} after LLVM>", names.join(" + ")), text, is_printed: true })
        }
        // LLVM tells of one error. The build of the module that has it tells of them all, with their places.
        Err(failure) => modules.into_iter().find(Loaded::is_malformed).ok_or(failure),
    }
}

pub(crate) fn load_one(input: &Input) -> Result<Loaded, Failure> {
    let name = input.name();
    let (text, is_printed) = match input.read()? {
        Contents::Text(text) => (text, false),
        Contents::Bitcode(bytes) => (helper::run(&[(&name, &bytes)], 0)?, true),
    };
    Ok(Loaded { name, text, is_printed })
}

impl Loaded {
    fn is_malformed(&self) -> bool {
        let mut compiler = Compiler::new();
        compiler.set_text(self.text.clone());
        pointee_ir::source_diagnostics(compiler.db()).iter().any(|diagnostic| diagnostic.is_error())
    }
}
