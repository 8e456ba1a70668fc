//! The settings of a build. An input states them as a test case does, so a finding is a case as it stands.

use std::num::NonZeroUsize;

use pointee_compiler::{Compiler, Target, named_environment};

/// What starts the comment that holds the flags.
pub(crate) const COMMENT: &str = "; FLAGS";

/// The flags that a mutation chooses from.
pub(crate) const CHOICES: &[&str] = &[
    "-g",
    "--spirv-version 1.0",
    "--spirv-version 1.2",
    "--spirv-version 1.4",
    "--spirv-version 1.6",
    "--ext -all",
    "--ext +SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max",
    "--ext +SPV_KHR_bit_instructions,+SPV_KHR_expect_assume,+SPV_KHR_integer_dot_product",
    "--ext +SPV_KHR_no_integer_wrap_decoration,+SPV_KHR_float_controls2",
    "--target-env opencl1.2",
    "--target-env opencl3.0",
    "--disable-pass bitcasts",
];

/// A compiler of the text that verifies each pass, and obeys the first line of flags. It ignores those that are wrong.
pub(crate) fn compiler(text: &str) -> Compiler {
    let line = text.lines().find_map(|line| line.strip_prefix(COMMENT)).unwrap_or_default();
    let flags: Vec<&str> = line.split_whitespace().collect();
    let value = |flag| flags.windows(2).find(|pair| pair[0] == flag).map(|pair| pair[1]);

    let mut target = Target::default();
    target.debug = flags.contains(&"-g");
    target.max_version = value("--spirv-version").and_then(|version| version.parse().ok());
    target.extensions = value("--ext").and_then(|list| list.parse().ok()).unwrap_or_default();
    target.environments.extend(value("--target-env").and_then(|name| named_environment(name).ok()));

    let builder = Compiler::builder().verify_each_pass().jobs(NonZeroUsize::MIN);
    let thinned = value("--disable-pass").and_then(|name| builder.clone().disable_pass(name).ok());
    let mut compiler = thinned.unwrap_or(builder).finish();
    compiler.set_target(target);
    compiler.set_text(text);
    compiler
}
