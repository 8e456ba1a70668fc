//! From text, bitcode or SPIR-V to SPIR-V.

use pointee_compiler::{Compiler, Input};
use pointee_emit::Excerpt;

use crate::hierarchy::key_of;
use crate::lines::LineIndex;
use crate::{Cancellable, Diagnostic, Encoding, Lines, Snapshot, Target};

/// The result of a build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The module; `None` if a diagnostic is an error.
    pub words: Option<Vec<u32>>,
    /// What `pointee build` reports, in the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// For a binary input with diagnostics, the text that their ranges are in.
    pub listing: Option<String>,
}

impl Output {
    fn of(compiler: &Compiler) -> Self {
        let output = compiler.build();
        let mut diagnostics: Vec<_> = output.diagnostics().iter().cloned().map(Diagnostic::of).collect();
        if !diagnostics.is_empty() {
            let (text, mut index) = (compiler.text(), LineIndex::default());
            index.update(text, 0..0, text.len());
            Diagnostic::locate(&mut diagnostics, text, &Lines::new(text, &index, Encoding::Utf8));
        }
        Self { words: output.words().map(<[u32]>::to_vec), diagnostics, listing: None }
    }

    /// The module as a `.spv` file holds it, and as `clCreateProgramWithIL` takes it.
    pub fn binary(&self) -> Option<Vec<u8>> {
        Some(self.words.as_ref()?.iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    /// The module as text that `spirv-as` reads.
    pub fn assembly(&self) -> Option<String> {
        self.words.as_deref().map(pointee_emit::assembly)
    }
}

/// Compiles LLVM IR to SPIR-V, and keeps nothing for a later call.
///
/// ```
/// use pointee_ide::{Target, compile};
///
/// let output = compile("define spir_kernel void @nothing() { ret void }", &Target::default());
/// assert!(output.binary().unwrap().starts_with(b"\x03\x02\x23\x07"));
///
/// let output = compile("define i32 @broken() { ret i32 %missing }", &Target::default());
/// assert_eq!((output.words, output.diagnostics[0].code), (None, "undefined"));
/// ```
pub fn compile(text: &str, target: &Target) -> Output {
    let mut compiler = Compiler::new();
    compiler.set_target(target.clone());
    compiler.set_text(text);
    Output::of(&compiler)
}

/// Like [`compile`], for a bitcode file of LLVM 14 to 23. The ranges of its diagnostics are in a text that is printed from
/// the module, which [`Output::listing`] has.
///
/// ```
/// let output = pointee_ide::compile_bitcode(b"BC\xC0\xDE", &pointee_ide::Target::default());
/// assert_eq!((output.words, output.diagnostics[0].code), (None, "bitcode"));
/// ```
pub fn compile_bitcode(bytes: &[u8], target: &Target) -> Output {
    compile_binary(Input::bitcode("", bytes), target)
}

/// Like [`compile_bitcode`], for an OpenCL SPIR-V binary from any producer, which it rewrites for the target.
///
/// ```
/// use pointee_ide::{Target, check_spirv, compile, compile_spirv};
///
/// let binary = compile("define spir_kernel void @nothing() { ret void }", &Target::default()).binary().unwrap();
/// assert!(check_spirv(&binary, &Target::default()).is_empty());
/// assert!(compile_spirv(&binary, &Target::default()).words.is_some());
/// ```
pub fn compile_spirv(bytes: &[u8], target: &Target) -> Output {
    compile_binary(Input::spirv("", bytes), target)
}

/// Every reason why the target would refuse a SPIR-V binary as it is. The messages name the instructions.
pub fn check_spirv(bytes: &[u8], target: &Target) -> Vec<Diagnostic> {
    let mut compiler = Compiler::new();
    compiler.set_target(target.clone());
    compiler.check_binary(bytes).into_iter().map(Diagnostic::of).collect()
}

fn compile_binary(input: Input, target: &Target) -> Output {
    let mut compiler = Compiler::new();
    compiler.set_target(target.clone());
    compiler.set_inputs([input]);
    let output = Output::of(&compiler);
    Output { listing: (!output.diagnostics.is_empty()).then(|| compiler.listing().to_string()), ..output }
}

impl Snapshot {
    /// Compiles the module. The result is that of [`compile`].
    pub fn build(&self) -> Cancellable<Output> {
        self.answer(|| Output::of(&self.compiler))
    }

    /// The assembly of the function `name` or `@name`, after the types and constants that it uses. It is for reading, and is no
    /// module. `None` if the function has an error, but not if only others have.
    pub fn function_assembly(&self, name: &str) -> Cancellable<Option<String>> {
        self.answer(|| {
            let item = self.item_of(self.entity_of(key_of(name)?)?).filter(|_| !self.is_foreign())?;
            Some(Excerpt::new(self.planned_db()?, item)?.whole())
        })
    }
}
