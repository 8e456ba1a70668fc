//! The flags and defaults of `llc`, with LLVM's SPIR-V back end.

use pointee_compiler::Version;

use super::flags::Effect::{OptionalValue, Value};
use super::flags::{Flag, IGNORED, choose, flag};
use super::{Form, Job, Program, no_extensions};

pub(crate) static LLC: Program =
    Program { name: "llc", flags: FLAGS, prepare, extension: |form| if form == Form::Binary { "o" } else { "s" } };

const LEVEL: &str = "ignored: it tunes code generation, and the driver's compiler does that";

const FLAGS: &[Flag] = &[
    flag("filetype", Value(set_form), "asm (the default), obj or null"),
    flag("mtriple", Value(set_triple), "replace the module's triple"),
    flag("spirv-ext", Value(set_extensions), "the extensions to allow: +NAME, -NAME, all, khr"),
    flag("spv-allow-unknown-intrinsics", OptionalValue(Job::import_intrinsics), "import those with these prefixes"),
    flag("O", Value(|_, level| choose(level, &[("0", ()), ("1", ()), ("2", ()), ("3", ())])), LEVEL),
    flag("O0", IGNORED, LEVEL),
    flag("O1", IGNORED, LEVEL),
    flag("O2", IGNORED, LEVEL),
    flag("O3", IGNORED, LEVEL),
    flag("verify-machineinstrs", IGNORED, "ignored: it checks LLVM's own work"),
];

/// What `khr` stands for: the Khronos extensions that kernels can use.
const KHRONOS: &str = "SPV_KHR_bfloat16,SPV_KHR_bit_instructions,SPV_KHR_cooperative_matrix,SPV_KHR_expect_assume,\
    SPV_KHR_float_controls,SPV_KHR_float_controls2,SPV_KHR_integer_dot_product,SPV_KHR_linkonce_odr,\
    SPV_KHR_no_integer_wrap_decoration,SPV_KHR_non_semantic_info,SPV_KHR_shader_clock,SPV_KHR_subgroup_rotate,\
    SPV_KHR_uniform_group_instructions";

/// A version in the triple takes the place of this one.
fn prepare(job: &mut Job) {
    job.form = Form::Assembly;
    job.target.exact_version = Some(Version(4));
}

fn set_form(job: &mut Job, name: &str) -> Result<(), String> {
    job.form = choose(name, &[("asm", Form::Assembly), ("obj", Form::Binary), ("null", Form::Nothing)])?;
    Ok(())
}

fn set_triple(job: &mut Job, triple: &str) -> Result<(), String> {
    if !triple.starts_with("spirv") {
        return Err(format!("`{triple}` is not a SPIR-V triple; use `spirv64` or `spirv32`"));
    }
    job.triple = Some(triple.to_owned());
    Ok(())
}

/// Each list replaces the one before it. Within a list the order does not matter: what is forbidden goes last.
fn set_extensions(job: &mut Job, list: &str) -> Result<(), String> {
    let mut entries: Vec<_> = list.split(',').filter(|entry| !entry.is_empty()).collect();
    entries.sort_by_key(|&entry| (entry != "all", entry.starts_with('-')));
    job.target.extensions = no_extensions();
    entries.iter().try_for_each(|&entry| match entry.split_at_checked(1) {
        _ if entry == "all" => job.change_extensions("+all"),
        _ if entry == "khr" => job.change_extensions(KHRONOS),
        Some(("-", name)) if entries.contains(&format!("+{name}").as_str()) => {
            Err(format!("`{name}` is both allowed and forbidden"))
        }
        Some(("+" | "-", name)) if name.starts_with("SPV_") => job.change_extensions(entry),
        _ => Err(format!("`{entry}` names no extension: write +SPV_NAME, -SPV_NAME, all or khr")),
    })
}
