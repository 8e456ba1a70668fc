//! Makes one module out of a command's inputs. Only several inputs and `-O` need LLVM for that.

mod helper;

use pointee_compiler::Compiler;
use pointee_ir::Quoted;

use crate::failure::{Failure, USAGE, failure};
use crate::input::{Contents, Input};

#[derive(Clone)]
pub(crate) struct Loaded {
    /// The name in messages.
    pub(crate) name: String,
    contents: Contents,
    /// Whether places are in a text that LLVM or pointee printed, so that no file of the user's has their lines.
    pub(crate) is_printed: bool,
    /// Replaces the module's.
    pub(crate) triple: Option<String>,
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
    let parts = modules.iter().map(|it| (it.name.as_str(), it.bytes_for_llvm()));
    match helper::run(&parts.collect::<Vec<_>>(), level) {
        Ok(text) => {
            let names: Vec<_> = modules.iter().map(|module| module.name.as_str()).collect();
            let name = format!("<{} after LLVM>", names.join(" + "));
            Ok(Loaded { name, contents: Contents::Text(text), is_printed: true, triple: None })
        }
        // LLVM tells of one error. The build of the module that has it tells of them all, with their places.
        Err(failure) => modules.into_iter().find(Loaded::is_malformed).ok_or(failure),
    }
}

pub(crate) fn load_one(input: &Input) -> Result<Loaded, Failure> {
    let contents = input.read()?;
    Ok(Loaded { name: input.name(), is_printed: matches!(contents, Contents::Bitcode(_)), contents, triple: None })
}

impl Loaded {
    pub(crate) fn give_to(self, compiler: &mut Compiler) {
        match (self.contents, self.triple) {
            (Contents::Bitcode(bytes), triple) => {
                compiler.set_module(pointee_bitcode::read_for(bytes, triple.as_deref()))
            }
            (Contents::Text(text), None) => compiler.set_text(text),
            // The last triple counts, and at the end it moves no line.
            (Contents::Text(text), Some(triple)) => {
                compiler.set_text(format!("{text}\ntarget triple = {}\n", Quoted(triple.as_bytes())));
            }
        }
    }

    fn bytes_for_llvm(&self) -> &[u8] {
        match &self.contents {
            // LLVM's lexer does not know a byte-order mark.
            Contents::Text(text) => text.trim_start_matches('\u{FEFF}').as_bytes(),
            Contents::Bitcode(bytes) => bytes,
        }
    }

    fn is_malformed(&self) -> bool {
        let mut compiler = Compiler::new();
        self.clone().give_to(&mut compiler);
        pointee_ir::source_diagnostics(compiler.db()).iter().any(|diagnostic| diagnostic.is_error())
    }
}
