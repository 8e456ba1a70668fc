//! Joins modules that were compiled for one kind of machine.

use inkwell::module::Module;

use crate::{Result, layout};

/// Links each module, which has a name for messages, into the first.
pub(crate) fn link<'a>(modules: Vec<(&str, Module<'a>)>) -> Result<Module<'a>> {
    check_machines(&modules)?;
    check_layouts(&modules)?;
    let mut modules = modules.into_iter();
    let (_, linked) = modules.next().ok_or("there is no module")?;
    for (name, module) in modules {
        linked.link_in_module(module).map_err(|error| format!("{name}: {}", error.to_string()))?;
    }
    Ok(linked)
}

/// LLVM only warns about this, and then reads one module's code with the other's sizes.
fn check_machines(modules: &[(&str, Module<'_>)]) -> Result {
    let mut triples = modules.iter().map(|(name, module)| (name, triple(module))).filter(|(_, it)| !it.is_empty());
    let Some((first, expected)) = triples.next() else { return Ok(()) };
    match triples.find(|(_, triple)| machine(triple) != machine(&expected)) {
        Some((name, triple)) => Err(format!("{name} is for `{triple}`, but {first} is for `{expected}`")),
        None => Ok(()),
    }
}

/// The linked module has one layout, by which the other modules' offsets would change.
fn check_layouts(modules: &[(&str, Module<'_>)]) -> Result {
    let [(first, module), rest @ ..] = modules else { return Ok(()) };
    let triple = modules.iter().map(|(_, module)| triple(module)).find(|triple| !triple.is_empty()).unwrap_or_default();
    let layout = |module| layout::stated(module).unwrap_or_else(|| layout::of_spirv(machine(&triple)).into());
    rest.iter().try_for_each(|(name, other)| match layout::difference(module, [&layout(module), &layout(other)]) {
        Some(what) => {
            Err(format!("the data layouts of {first} and {name} disagree on {what}; compile both for one target"))
        }
        None => Ok(()),
    })
}

pub(crate) fn triple(module: &Module<'_>) -> String {
    module.get_triple().as_str().to_string_lossy().into_owned()
}

/// The architecture of a triple. All of SPIR and SPIR-V with one pointer width are the same.
pub(crate) fn machine(triple: &str) -> &str {
    match triple.split('-').next().unwrap_or_default() {
        name if name == "spir" || name.starts_with("spirv32") => "spirv32",
        name if name.starts_with("spir") => "spirv64",
        name => name,
    }
}
