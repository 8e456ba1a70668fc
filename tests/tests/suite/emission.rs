//! What holds for every module that is written: its assembly, its limits, and its depth of types.

use std::fmt::Write;

use pointee_tests::{compile, errors, stdout_of, tool};
use spirv::Op;

/// The instructions of a binary, with its ids numbered in the order of their first use.
pub fn normalised(binary: &[u8]) -> String {
    let text = stdout_of(tool("spirv-dis").args(["--raw-id", "--no-header", "-"]), binary).unwrap();
    let renumbered = stdout_of(tool("spirv-as").args(["-", "-o", "-"]), &text).unwrap();
    String::from_utf8(stdout_of(tool("spirv-dis").args(["--raw-id", "--no-header", "-"]), &renumbered).unwrap())
        .unwrap()
}

#[track_caller]
fn check_round_trip(text: &str) {
    let module = compile(text);
    let assembled = stdout_of(tool("spirv-as").args(["-", "-o", "-"]), module.assembly().as_bytes()).unwrap();
    assert_eq!(normalised(&assembled), normalised(&module.binary()));
}

#[test]
fn assembly_keeps_every_half() {
    let mut text = String::new();
    for high in 0..4 {
        let members: Vec<_> = (0..0x4000).map(|low| format!("half 0xH{:04X}", high << 14 | low)).collect();
        writeln!(text, "@halves{high} = addrspace(1) global [16384 x half] [{}]", members.join(", ")).unwrap();
    }
    check_round_trip(&text);
}

#[test]
fn assembly_keeps_literals_and_names() {
    check_round_trip(
        r#"
@"quote\22 back\5Cslash\0A; é" = addrspace(1) global [4 x double]
    [double 0x0000000000000003, double 0xFFF8000000000001, double 0.1, double 1.0e300]
@"7" = addrspace(1) global [4 x float] [float 0x36A0000000000000, float 0x7FF0000000000000, float -0.0, float 1.0e10]
@uint = addrspace(1) global { i8, i64, bfloat } { i8 -1, i64 -2, bfloat 0xR0001 }
@a.b = addrspace(1) global ptr addrspace(1) getelementptr (float, ptr addrspace(1) @"7", i64 2)

declare float @llvm.sqrt.f32(float)

define spir_kernel void @a_b(ptr addrspace(1) %out, i64 %which, float %x) {
  switch i64 %which, label %done [ i64 -1, label %root ]
root:
  %value = call float @llvm.sqrt.f32(float %x)
  store volatile float %value, ptr addrspace(1) %out, align 4
  br label %done
done:
  ret void
}
"#,
    );
}

#[track_caller]
fn check_limit(max: usize, what: &str, module_with: impl Fn(usize) -> String) {
    compile(&module_with(max));
    let errors = errors(&module_with(max + 1));
    assert!(matches!(&errors[..], [error] if error.contains("limit") && error.contains(what)), "{errors:?}");
}

#[test]
fn the_words_of_an_instruction_are_limited() {
    check_limit(65_532, "words", |count| {
        format!("define void @f(ptr %p) {{\n  store [{count} x i8] c\"{}\", ptr %p\n  ret void\n}}", "a".repeat(count))
    });
}

#[test]
fn long_tables_may_be_members_and_elements() {
    let letters: String = (b'a'..=b'z').cycle().take(70_000).map(char::from).collect();
    let row = "<{ i8, [70000 x i8], [30000 x i8], i32 }>";
    let text = format!(
        "; IN i32 100006 165538 170005 170006 200006
; OUT i8 97 109 104 0 9
@table = addrspace(1) constant [2 x {row}] [
  {row} zeroinitializer, {row} <{{ i8 1, [70000 x i8] c\"{letters}\", [30000 x i8] zeroinitializer, i32 9 }}>
]
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %offset = load i32, ptr addrspace(1) %from
  %at = getelementptr i8, ptr addrspace(1) @table, i32 %offset
  %byte = load i8, ptr addrspace(1) %at
  %to = getelementptr i8, ptr addrspace(1) %out, i32 %i
  store i8 %byte, ptr addrspace(1) %to
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 5
  br i1 %again, label %loop, label %done
done:
  ret void
}}"
    );
    pointee_tests::case::run(&text).unwrap();
}

#[test]
fn a_table_may_be_longer_than_an_instruction() {
    let numbers: Vec<_> = (0..70_000).map(|number| format!("i32 {}", number % 1000)).collect();
    let text = format!(
        "; IN i32 65531 65532 69999
; OUT i32 531 532 999
@table = addrspace(2) constant [70000 x i32] [{}]
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %index = load i32, ptr addrspace(1) %from
  %at = getelementptr [70000 x i32], ptr addrspace(2) @table, i32 0, i32 %index
  %number = load i32, ptr addrspace(2) %at
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %number, ptr addrspace(1) %to
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret void
}}",
        numbers.join(", ")
    );
    pointee_tests::case::run(&text).unwrap();
}

#[test]
fn the_members_of_a_struct_are_limited() {
    check_limit(16_383, "members", |count| {
        format!("@x = addrspace(3) global {{ {} }} undef", vec!["i32"; count].join(","))
    });
}

#[test]
fn the_parameters_of_a_function_are_limited() {
    check_limit(255, "parameters", |count| {
        format!("define void @f({}) {{\n  ret void\n}}", vec!["i32"; count].join(","))
    });
}

#[test]
fn the_cases_of_a_switch_are_limited() {
    check_limit(16_383, "cases", |count| {
        let cases: String = (0..count).map(|case| format!("i32 {case}, label %done\n")).collect();
        format!("define void @f(i32 %x) {{\n  switch i32 %x, label %done [{cases}]\ndone:\n  ret void\n}}")
    });
}

#[test]
fn a_variable_follows_those_that_its_initializer_names() {
    const COUNT: usize = 500;
    let link = |at| format!("@v{at} = addrspace(1) global ptr addrspace(1) @v{}\n", at + 1);
    let text: String = (0..COUNT).map(link).chain([format!("@v{COUNT} = addrspace(1) global i32 1")]).collect();
    assert_eq!(compile(&text).operands_of(Op::Variable).count(), COUNT + 1);
}

#[test]
fn two_spellings_of_a_type_share_an_id() {
    let module = compile(
        r#"define void @f(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %a,
                          target("spirv.SignedImage", void, 1, 0, 0, 0, 0, 0, 0) %b) {
             ret void
           }"#,
    );
    assert_eq!(module.operands_of(Op::TypeImage).count(), 1);
}

#[test]
fn an_entry_point_lists_just_what_it_reaches_through_a_long_chain_and_a_cycle() {
    const LINKS: usize = 200;
    let mut text = String::from("target triple = \"spirv64v1.4-unknown-unknown\"\n");
    for link in 0..LINKS {
        // The last two call each other.
        let next = if link + 1 == LINKS { link - 1 } else { link + 1 };
        let body = format!("store i32 1, ptr addrspace(1) @g{link}\ncall void @f{next}()\nret void");
        writeln!(text, "@g{link} = addrspace(1) global i32 0\ndefine void @f{link}() {{\n{body}\n}}").unwrap();
    }
    for (name, first) in [("a", 0), ("b", 100), ("c", LINKS - 1)] {
        writeln!(text, "define spir_kernel void @{name}() {{\ncall void @f{first}()\nret void\n}}").unwrap();
    }
    // The execution model, the function and one word of its name come first.
    let listed: Vec<_> = compile(&text).operands_of(Op::EntryPoint).map(|operands| operands.len() - 3).collect();
    assert_eq!(listed, [LINKS, LINKS - 100, 2]);
}
