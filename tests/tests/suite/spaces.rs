//! Code that knows one address space: from a real front end, in explanations, and under edits.

use std::fs;

use pointee_compiler::Compiler;
use pointee_tests::device::{Launch, Setup};
use pointee_tests::{repository, tool};

use crate::sandbox::Sandbox;
use crate::toolchain::valid;

const MODULE: &str = "@count = internal global i32 0

define internal void @clear(ptr %p) {
  store i32 0, ptr %p
  ret void
}

define internal void @apart(ptr %p) {
  store i32 1, ptr %p
  ret void
}

define spir_kernel void @test() {
  %own = alloca i32
  call void @clear(ptr %own)
  call void @clear(ptr @count)
  call void @apart(ptr %own)
  ret void
}
";

#[test]
fn the_rust_example_runs_as_the_manual_says() {
    let (sandbox, manual) = (Sandbox::new(), fs::read_to_string(repository().join("docs/address-spaces.md")).unwrap());
    let arguments = |program| manual.lines().find_map(|line| line.strip_prefix(program)).unwrap();
    let (flags, source) = arguments("rustc ").rsplit_once(' ').unwrap();
    sandbox.run(tool("rustc").args(flags.split(' ')).arg(repository().join(source)), &[]).done();
    sandbox.pointee("build --kernel test words.ll").ends_with(1, "`--retarget` takes");
    sandbox.pointee(&format!("build {}", arguments("pointee build "))).done();
    let (binary, bytes) = (sandbox.read("words.spv"), |values: [i32; 4]| values.map(i32::to_le_bytes).concat());
    assert!(!valid(&binary).contains(" Import\n"));
    let output = Launch { binary, input: bytes([2, 0, 1, 3]), output_length: 16, setup: Setup::default() }.run();
    assert_eq!(output.unwrap(), bytes([4, 16, -329, -323]));
}

#[test]
fn an_explanation_shows_where_each_space_comes_from() {
    let mut compiler = Compiler::new();
    compiler.set_text(MODULE);
    let explanation = compiler.explain("clear", "%p").unwrap();
    assert_eq!(explanation.pointer.ty, "i32 addrspace(4)*");
    let reasons = explanation.reasons.iter().map(|reason| (reason.message.as_str(), &MODULE[reason.range.clone()]));
    let expected = [
        ("may point to private memory, since this is on the stack", "%own = alloca i32"),
        ("may point to global memory, since this variable is there", "@count"),
    ];
    assert_eq!(Vec::from_iter(reasons), expected);
}

#[test]
fn an_edit_rewrites_only_the_functions_whose_spaces_change() {
    let rewritten = |edited: String| {
        let mut compiler = Compiler::builder().record_executions().finish();
        compiler.set_text(MODULE);
        compiler.build();
        compiler.take_executions();
        compiler.set_text(edited);
        compiler.build();
        let executions = compiler.take_executions();
        let count = |query: &str| executions.iter().filter(|it| it.query == query).count();
        (count("spaces/parts"), count("spaces"))
    };
    assert_eq!(rewritten(MODULE.replace("store i32 1", "store i32 2")), (0, 1));
    assert_eq!(rewritten(MODULE.replace("@clear(ptr @count)", "@clear(ptr %own)")).1, 2);
}
