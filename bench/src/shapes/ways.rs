//! The forms of input and the commands that a shape can be timed with.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Text,
    /// What `llvm-as-22` makes of the one input.
    Bitcode,
    /// One archive of all inputs.
    Archive,
    /// What pointee builds of them, with the shape's flags.
    Spirv,
    /// The one input, as a document of the language server.
    Document,
}

#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub(crate) form: Form,
    /// The arguments before the input.
    pub(crate) command: &'static str,
    pub(crate) is_refused: bool,
}

const fn way(form: Form, command: &'static str) -> Way {
    Way { form, command, is_refused: false }
}

pub(crate) const BUILD: Way = way(Form::Text, "build");
pub(super) const BITCODE: Way = way(Form::Bitcode, "build");
pub(super) const ARCHIVE: Way = way(Form::Archive, "build");
pub(super) const PROGRAM: Way = way(Form::Text, "build --program");
pub(super) const UNTYPED: Way = way(Form::Text, "build --ext +SPV_KHR_untyped_pointers");
pub(super) const SHADER_100: Way = way(Form::Text, "build --debug-format nonsemantic-shader-100");
pub(super) const SHADER_200: Way = way(Form::Text, "build --debug-format nonsemantic-shader-200");
pub(super) const PRINTED: Way = way(Form::Text, "build --emit ll");
pub(super) const KERNELS: Way = way(Form::Text, "kernels");
pub(super) const CASTS: Way = way(Form::Text, "casts");
pub(super) const TYPES: Way = way(Form::Text, "types");
pub(super) const LIFTED: Way = way(Form::Spirv, "build");
pub(super) const REVERSE: Way = way(Form::Spirv, "llvm-spirv -r");
pub(super) const NEEDS: Way = way(Form::Spirv, "requirements");
pub(super) const EDITOR: Way = way(Form::Document, "lsp");
/// For a shape that needs what OpenCL 1.2 lacks.
pub(super) const LACKS: Way = Way { is_refused: true, ..way(Form::Text, "check --target-env opencl1.2") };
pub(super) const OBJECTIONS: Way = Way { form: Form::Spirv, ..LACKS };

pub(super) const READERS: &[Way] = &[BITCODE, LIFTED, REVERSE];
pub(super) const EVERY_WAY: &[Way] = &[BITCODE, PROGRAM, UNTYPED, KERNELS, CASTS, EDITOR, LIFTED, REVERSE, NEEDS];
