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
        ("; GLOBAL-SIZE 3\n; LOCAL-SIZE 0x2", "`0x2` is not a number"),
        ("; ARG image 2d 4 r f32", "does not have 2 dimensions"),
        ("; ARG local 4\n; PIXELS i32 1", "must follow an `ARG image`"),
        ("; ARG image 1d 1 r i32\n; OUT-PIXELS i32 1 2", "more pixels than fit"),
    ] {
        let error = case::run(&format!("{directives}\n{COPY}")).expect_err(directives);
        assert!(error.contains(failure), "{directives}: {error}");
    }
    assert!(case::run(BROKEN).unwrap_err().starts_with("unexpected: line 2"));
}

#[test]
fn a_wrong_pixel_fails() {
    let source = "// ARG image 1d 2 r i32\n// PIXELS i32 5 6\n// OUT-PIXELS i32 5 6
kernel void test(global int *in, global int *out, write_only image1d_t image) { write_imagei(image, 1, 7); }";
    let error = case::run(&case::from_opencl(source).unwrap()).unwrap_err();
    assert_eq!(error, "in image 0: value 1, at byte 4, is 0x7; expected 0x6");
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
