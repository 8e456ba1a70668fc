//! From a command's inputs to the modules that the compiler links. Source needs clang for that, and `-O` LLVM.

mod helper;
mod source;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use pointee_clang::{Compiled, Message};
use pointee_compiler::Compiler;
use pointee_ir::{Diagnostic, Quoted};
use pointee_load::{Contents, Input as Module};

use crate::failure::{Failure, USAGE, failure, refusal};
use crate::input::Input;
use crate::options::SharedOptions;
use crate::report::Unoptimized;

/// The most inputs that a name or a message lists.
const MAX_NAMES: usize = 4;

/// What clang says of the inputs that are source.
#[derive(Default)]
pub(crate) struct Sources {
    /// The name of each, and its messages.
    pub(crate) messages: Vec<(String, Vec<Message>)>,
    /// What they include, or would if it were there.
    pub(crate) headers: Vec<PathBuf>,
}

pub(crate) struct Loaded {
    pub(crate) modules: Vec<Module>,
    /// The inputs, if LLVM printed the one module, so that no file of the user's has its lines.
    pub(crate) unoptimized: Option<Unoptimized>,
}

/// Reads the inputs, and optimises them as one module at a level of LLVM's. `compiler` has the settings of the build.
///
/// `None` if clang refuses a source.
pub(crate) fn load(
    inputs: &[Input],
    options: &SharedOptions,
    compiler: &Compiler,
    sources: &mut Sources,
) -> Result<Option<Loaded>, Failure> {
    if inputs.iter().filter(|input| input.path().is_none()).count() > 1 {
        return Err(failure(&USAGE, "standard input can be read only once", "name `-` once"));
    }
    let paths: Vec<_> = inputs.iter().filter_map(source::source_of).collect();
    let target = pointee_ir::target(compiler.db());
    let mut compiled =
        if paths.is_empty() { Vec::new() } else { source::compile(&paths, options, target)? }.into_iter();
    let (mut modules, mut is_refused) = (Vec::with_capacity(inputs.len()), false);
    for input in inputs {
        let Some(Compiled { ir, messages, files, .. }) = source::source_of(input).and_then(|_| compiled.next()) else {
            modules.extend(read(input)?);
            continue;
        };
        is_refused |= ir.is_none();
        modules.extend(ir.map(|ir| Module::text(input.name(), ir)));
        sources.messages.push((input.name(), messages));
        sources.headers.extend(files);
    }
    if is_refused {
        return Ok(None);
    }
    // clang has optimised a source, and nothing is left to do unless it is linked.
    let is_done = modules.is_empty() || inputs.len() == 1 && paths.len() == 1;
    let level = options.level.as_deref().filter(|&level| level != "0" && !is_done);
    let optimized = level.map(|level| optimize(&modules, level, compiler)).transpose()?.flatten();
    Ok(Some(optimized.unwrap_or(Loaded { modules, unoptimized: None })))
}

/// Reads one input, as if it had this target triple.
pub(crate) fn load_for(input: &Input, triple: Option<&str>) -> Result<Loaded, Failure> {
    let mut modules = read(input)?;
    for (module, triple) in modules.iter_mut().filter_map(|module| Some((module, triple?))) {
        module.contents = match &module.contents {
            // The last triple counts, and at the end it moves no line.
            Contents::Text(text) => {
                Contents::Text(Arc::new(format!("{text}\ntarget triple = {}\n", Quoted(triple.as_bytes()))))
            }
            Contents::Bitcode(bytes) => {
                Contents::Module(pointee_bitcode::read_for(bytes.to_vec(), Some(triple)).into())
            }
            Contents::Spirv(_) | Contents::Module(_) => continue,
        };
    }
    Ok(Loaded { modules, unoptimized: None })
}

/// The modules of one file.
fn read(input: &Input) -> Result<Vec<Module>, Failure> {
    Module::from_bytes(input.name(), input.read()?).map_err(refusal)
}

/// `None` if the modules have errors. LLVM tells of one, and their own build tells of all, with their places.
fn optimize(modules: &[Module], level: &str, compiler: &Compiler) -> Result<Option<Loaded>, Failure> {
    let settings = pointee_ir::Module::get(compiler.db());
    let (target, hints) = (settings.target(compiler.db()), settings.hint_attributes(compiler.db()));
    let own = (target.clone(), hints.clone(), modules.to_vec());
    let linked: Rc<LazyCell<_, Box<dyn FnOnce() -> _>>> = Rc::new(LazyCell::new(Box::new(|| {
        let mut linked = Compiler::new();
        linked.set_target(own.0);
        linked.set_hint_attributes(own.1);
        linked.set_inputs(own.2);
        linked
    })));
    let has_error = |diagnostics: Vec<Diagnostic>| diagnostics.iter().any(Diagnostic::is_error);
    let is_malformed =
        || has_error(pointee_ir::source_diagnostics(linked.db())) || has_error(pointee_link::diagnostics(linked.db()));
    // LLVM links some inputs that do not belong together.
    if (modules.len() > 1 || target.is_program) && is_malformed() {
        return Ok(None);
    }
    let roots = target.is_program.then(|| pointee_link::roots(linked.db()));
    let Some(bytes) = modules.iter().map(bytes_for_llvm).collect::<Option<Vec<_>>>() else { return Ok(None) };
    let parts = Vec::from_iter(modules.iter().zip(&bytes).map(|(module, bytes)| (module.name.as_str(), &**bytes)));
    match helper::run(&parts, level, roots.as_deref(), &names(modules)) {
        Ok(text) => {
            let name = Some(names(modules)).filter(|_| matches!(modules, [only] if only.contents.is_text()));
            let modules = vec![Module::text(format!("<{} after LLVM>", names(modules)), text)];
            Ok(Some(Loaded { modules, unoptimized: Some(Unoptimized { compiler: linked, name }) }))
        }
        Err(_) if is_malformed() => Ok(None),
        Err(failure) => Err(failure),
    }
}

/// `None` for SPIR-V that cannot be lifted.
fn bytes_for_llvm(module: &Module) -> Option<Cow<'_, [u8]>> {
    match &module.contents {
        // LLVM's lexer does not know a byte-order mark.
        Contents::Text(text) => Some(text.trim_start_matches('\u{FEFF}').as_bytes().into()),
        Contents::Bitcode(bytes) => Some(bytes[..].into()),
        Contents::Spirv(bytes) => {
            pointee_lift::to_bitcode(bytes, &pointee_lift::Options::for_compiler()).ok().map(Cow::from)
        }
        Contents::Module(_) => unreachable!("the program reads only files"),
    }
}

fn names(modules: &[Module]) -> String {
    let shown = modules.iter().take(MAX_NAMES).map(|module| module.name.clone());
    let rest = (modules.len() > MAX_NAMES).then(|| format!("{} more", modules.len() - MAX_NAMES));
    Vec::from_iter(shown.chain(rest)).join(" + ")
}
