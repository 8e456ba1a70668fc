//! Makes kernels of the functions that the target names, for front ends that have no word for one.

use pointee_ir::{Code, Convention, Definition, Diagnostic, Identifier, Linkage, Place, Symbol, Type};
use pointee_pass::{Context, Link, ModulePass, Stage, Summary, View};

pub(crate) const KERNEL: Code = Code::error("kernel", "A function that `--kernel` names is missing, or cannot be one.");

/// The module pass that makes kernels. It needs no plan, and costs nothing unless the target names one.
pub struct Kernels;

impl ModulePass for Kernels {
    type Fragment = ();
    type Part = ();
    type Notes = ();

    fn name(&self) -> &'static str {
        "kernels"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn is_required(&self) -> bool {
        true
    }

    fn is_needed_for(&self, view: View<'_>, _: &Definition) -> bool {
        !view.target().kernels.is_empty()
    }

    fn summarize(&self, _: View<'_>, _: &Definition) -> Summary<()> {
        Summary::from_iter([])
    }

    fn links(&self, (): &()) -> impl IntoIterator<Item = Link> {
        []
    }

    fn plan(&self, _: View<'_>, fragments: &[(Symbol, &())]) -> Vec<()> {
        vec![(); fragments.len()]
    }

    fn rewrite(&self, ctx: &mut Context<'_>, definition: &Definition, (): &(), _: &[&()]) -> Option<Definition> {
        let (names, header) = (&ctx.target().kernels, &definition.header);
        // Every item reports this, and the module shows it once.
        if let Some(name) = names.iter().find(|name| ctx.view().item(Symbol::new(name)).is_none()) {
            let message = format!("the module has no function `@{}` to make a kernel of", Identifier(name));
            let help = "name the symbol as the IR has it; in Rust, mark the function `#[unsafe(no_mangle)]`";
            ctx.report(Diagnostic::new(&KERNEL, Place::Module, message).with_help(help));
        }
        names.iter().find(|&name| name == header.name.as_str())?;
        let is_fit = |(result, parameters)| result == Type::VOID && header.ty == Type::function(result, parameters);
        if !header.is_defined || !header.signature().is_some_and(is_fit) {
            let message = "a kernel must be a defined function that returns `void` and is not variadic";
            let error = Diagnostic::new(&KERNEL, Place::Definition(header.name), message);
            ctx.report(error.with_help("write a function that stores the result through a pointer"));
            return None;
        }
        let mut kernel = definition.clone();
        kernel.header_mut().set_convention(Convention::Kernel);
        kernel.header_mut().linkage = Linkage::External;
        Some(kernel)
    }
}
