//! The case runner fails a case whose expectation is wrong.

use pointee_tests::case;

use crate::sandbox::BROKEN;

const COPY: &str = "define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %value = load i32, ptr addrspace(1) %in
  store i32 %value, ptr addrspace(1) %out
  ret void
}
";

#[test]
fn each_directive_can_fail() {
    for (directives, failure) in [
        ("; CASTS 1", "0 pointer casts, not 1"),
        ("; CHECK OpStore\n; CHECK OpLoad", "no later line matches `OpLoad`"),
        ("; CHECK-NOT Op{{Load|Store}}", "2 lines, not 0"),
        ("; CHECK-COUNT 1: = OpFunctionParameter", "2 lines, not 1"),
        ("; CHECK-IR fadd", "no later line matches `fadd`"),
        ("; CHECK-NEXT OpLoad", "not a directive"),
        ("; ERROR syntax: anything", "missing"),
        ("; FLAGS --nonsense", "--nonsense"),
        ("; IN i32 7\n; OUT i32 8", "is 0x7; expected 0x8"),
    ] {
        let error = case::run(&format!("{directives}\n{COPY}")).expect_err(directives);
        assert!(error.contains(failure), "{directives}: {error}");
    }
    assert!(case::run(BROKEN).unwrap_err().starts_with("unexpected: line 2"));
}

#[test]
fn a_needed_cast_is_counted() {
    let text = COPY.replace("  ret void", "  store half 1.0, ptr addrspace(1) %in\n  ret void");
    assert_eq!(pointee_tests::compile(&text).pointer_casts(), 1);
}

#[test]
fn the_example_of_the_manual_passes() {
    let (_, example) = include_str!("../../README.md").split_once("```llvm\n").unwrap();
    assert_eq!(case::run(example.split_once("```").unwrap().0), Ok(()));
}
