//! The flags and defaults of `llvm-spirv`, the program of the SPIRV-LLVM-Translator.

use super::flags::Effect::{OptionalValue, Refused, Switch, Value};
use super::flags::{Flag, IGNORED, choose, flag};
use super::{Form, Job, Program};

pub(crate) static LLVM_SPIRV: Program =
    Program { name: "llvm-spirv", flags: FLAGS, prepare: |job| job.target.debug = true, extension: |_| "spv" };

const FORWARD_ONLY: &str = "pointee does not translate SPIR-V back to LLVM IR; use the real `llvm-spirv` for that";
const OWN_TEXT: &str = "that text format is the translator's own; `--spirv-tools-dis` writes SPIR-V assembly";

const FLAGS: &[Flag] = &[
    flag("spirv-ext", Value(Job::change_extensions), "allow or forbid extensions: +NAME, -NAME, +all, -all"),
    flag("spirv-max-version", Value(set_max_version), "the highest SPIR-V version, 1.0 to 1.6"),
    flag("spirv-tools-dis", Switch(|job| job.form = Form::Assembly), "write SPIR-V assembly"),
    flag("spirv-debug-info-version", Value(set_debug_set), "ocl-100 keeps debug information; the others drop it"),
    flag("spirv-allow-unknown-intrinsics", OptionalValue(Job::import_intrinsics), "import those with these prefixes"),
    flag("spirv-preserve-auxdata", Switch(allow_non_semantic), "only allows SPV_KHR_non_semantic_info"),
    flag("spirv-allow-extra-diexpressions", IGNORED, "ignored: it permits what pointee does not write"),
    flag("spirv-lower-const-expr", IGNORED, "ignored: constant expressions are always lowered"),
    flag("spirv-mem2reg", IGNORED, "ignored: the optimisation does not change results"),
    flag("spirv-text", Refused, OWN_TEXT),
    flag("to-text", Refused, OWN_TEXT),
    flag("to-binary", Refused, OWN_TEXT),
    flag("r", Refused, FORWARD_ONLY),
    flag("spec-const", Refused, FORWARD_ONLY),
    flag("spec-const-info", Refused, FORWARD_ONLY),
    flag("spirv-target-env", Refused, FORWARD_ONLY),
];

fn set_max_version(job: &mut Job, version: &str) -> Result<(), String> {
    job.target.max_version = Some(version.parse()?);
    Ok(())
}

/// A consumer that asks for another instruction set may not know `OpenCL.DebugInfo.100`, and can do without any.
fn set_debug_set(job: &mut Job, name: &str) -> Result<(), String> {
    let sets =
        [("ocl-100", true), ("legacy", false), ("nonsemantic-shader-100", false), ("nonsemantic-shader-200", false)];
    job.target.debug = choose(name, &sets)?;
    if name.starts_with("nonsemantic") {
        allow_non_semantic(job);
    }
    Ok(())
}

fn allow_non_semantic(job: &mut Job) {
    job.change_extensions("+SPV_KHR_non_semantic_info").expect("the list is well formed");
}
