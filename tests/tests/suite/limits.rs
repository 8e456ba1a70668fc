//! The limits of `docs/limits.md` as a user meets them: in the program, under a cap on memory and on processor time.

use pointee_tests::{repository, stdout_of, tool};

use crate::sandbox::{Ran, Sandbox};

/// Far more than any of these needs, and far less than a module that was spelled out in full.
const CAPS: &str = "ulimit -v 1048576 -t 120";

fn build(text: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", text);
    sandbox.shell(&format!("{CAPS}; $pointee build a.ll -o - --jobs 1"))
}

#[track_caller]
fn compiles(text: &str) -> Vec<u8> {
    let binary = build(text).done();
    stdout_of(tool("spirv-val").arg("-"), &binary).unwrap();
    binary
}

/// The error has a line and names the limit, and the manual has the same number.
#[track_caller]
fn is_refused(text: &str, limit: usize) {
    let ran = build(text);
    for part in ["error[limit]", "--> a.ll:", &format!(" {limit}")] {
        ran.ends_with(1, part);
    }
    let manual = std::fs::read_to_string(repository().join("docs/limits.md")).unwrap().replace(',', "");
    assert!(manual.contains(&format!("| {limit} ")), "docs/limits.md lacks {limit}");
}

#[track_caller]
fn has_limit(limit: usize, module_with: impl Fn(usize) -> String) {
    compiles(&module_with(limit));
    is_refused(&module_with(limit + 1), limit);
}

fn copy_of(ty: &str) -> String {
    format!("define void @f(ptr %p, ptr %q) {{\n  %v = load {ty}, ptr %p\n  store {ty} %v, ptr %q\n  ret void\n}}")
}

fn list(count: usize, element: impl Fn(usize) -> String, separator: &str) -> String {
    (0..count).map(element).collect::<Vec<_>>().join(separator)
}

#[test]
fn nesting() {
    let nested = |depth: usize| copy_of(&format!("{}ptr{}", "{ ".repeat(depth), " }".repeat(depth)));
    has_limit(128, nested);
    is_refused(&nested(100_000), 128);
}

#[test]
fn the_width_of_an_integer() {
    has_limit(4096, |bits| copy_of(&format!("i{bits}")));
}

#[test]
fn the_length_of_a_vector() {
    has_limit(4096, |lanes| copy_of(&format!("<{lanes} x i8>")));
    is_refused(&copy_of("<4096 x i4096>"), 262_144);
}

#[test]
fn the_size_of_a_type() {
    compiles(&copy_of(&format!("[{} x i8]", 1u64 << 56)));
    build(&copy_of(&format!("[{} x i16]", 1u64 << 56))).ends_with(1, "2^56 bytes");
}

#[test]
fn the_members_of_a_type() {
    let doubling = list(40, |at| format!("%t{at} = type {{ %t{0}, %t{0} }}", at + 1), "\n");
    is_refused(&format!("{doubling}\n%t40 = type {{ i8 }}"), 4_194_304);
}

#[test]
fn the_pointers_in_a_type() {
    let row = format!("%row = type {{ {} }}\n", list(1024, |_| "ptr".into(), ", "));
    let members = |count: usize| list(count / 1024, |_| "%row".into(), ", ") + &", ptr".repeat(count % 1024);
    has_limit(1 << 20, |count| row.clone() + &copy_of(&format!("{{ {} }}", members(count))));
}

#[test]
fn the_parts_of_one_access() {
    is_refused(&copy_of("[4000000000 x i24]"), 65_536);
}

#[test]
fn long_vectors_of_odd_lanes_are_within_the_limits() {
    for ty in ["<256 x i128>", "<1024 x i24>", "<4096 x i7>", "<4096 x i1>"] {
        compiles(&copy_of(ty));
    }
}

#[test]
fn the_values_that_a_function_expands_to() {
    let ty = "<4096 x i63>";
    let steps = list(2000, |at| format!("  %v{} = mul {ty} %v{at}, %v0", at + 1), "\n");
    let ran = build(&format!("define {ty} @f({ty} %v0) {{\n{steps}\n  ret {ty} %v2000\n}}"));
    ["error[limit]: the function expands", "--> a.ll:"].iter().for_each(|part| ran.ends_with(1, part));
}

#[test]
fn a_chain_of_aliases() {
    let link = |at| format!("@a{} = alias i8, ptr addrspace(1) @a{at}", at + 1);
    let user = |last| format!("define i8 @f() {{\n  %v = load i8, ptr addrspace(1) @a{last}\n  ret i8 %v\n}}");
    has_limit(64, |count| format!("@a0 = addrspace(1) global i8 0\n{}\n{}", list(count, link, "\n"), user(count)));
}

#[test]
fn the_length_of_a_name() {
    has_limit(65_535, |length| format!("define spir_kernel void @{}() {{\n  ret void\n}}", "k".repeat(length)));
    compiles(&format!("define void @f(i8 %{}) {{\n  ret void\n}}", "v".repeat(1 << 20)));
}

#[test]
fn the_words_of_an_instruction() {
    let arguments = list(65_535, |_| "i32 0".into(), ", ");
    let text = format!(
        "@format = addrspace(2) constant [1 x i8] zeroinitializer
declare i32 @printf(ptr addrspace(2), ...)
define void @f() {{\n  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, {arguments})\n  ret void\n}}"
    );
    is_refused(&text, 65_535);
}

#[test]
fn the_variables_of_a_module() {
    // Each fill copies from a variable of its own, which costs far less than one of the input.
    let fill = |at| format!("  call void @llvm.memset.p0.i64(ptr %p, i8 {}, i64 {}, i1 false)", at % 256, 1 + at / 256);
    let variable = |name| format!("@{name} = addrspace(1) global i8 0\n");
    let function = format!("define void @f(ptr %p) {{\n{}\n  ret void\n}}\n", list(65_535, fill, "\n"));
    let ran = build(&[variable("first"), function, variable("last")].concat());
    ["SPIR-V allows 65535 global variables", "--> a.ll:2:"].iter().for_each(|part| ran.ends_with(1, part));
}

#[test]
fn a_long_group_of_attributes_is_printed_once() {
    let sandbox = Sandbox::new();
    let functions = list(3, |at| format!("define void @f{at}() #7 {{\n  ret void\n}}"), "\n");
    sandbox.write("a.ll", format!("{functions}\nattributes #7 = {{ {} }}", list(100, |at| format!("\"a{at}\""), " ")));
    let printed = sandbox.pointee("build a.ll --emit ll").text();
    assert_eq!(printed.matches("\"a99\"").count(), 1, "{printed}");
    let read = stdout_of(tool("opt-22").arg("-S"), printed.as_bytes()).unwrap();
    assert_eq!(String::from_utf8(read).unwrap().matches("() #0 {").count(), 3);
}

#[test]
fn huge_zeros_cost_nothing() {
    for element in ["i8", "i1", "i24", "<5 x half>", "ptr addrspace(1)", "{ i8, i64 }"] {
        let ty = format!("[1000000000000 x {element}]");
        let alone = format!("@alone = addrspace(1) global {ty} zeroinitializer");
        let member = format!("@member = addrspace(1) global {{ i32, {ty} }} {{ i32 1, {ty} zeroinitializer }}");
        assert!(compiles(&format!("{alone}\n{member}")).len() < 1000, "{element}");
    }
}

#[test]
fn huge_arrays_are_values_like_any_other() {
    let ty = "[1000000000000 x i32]";
    let text = format!(
        "define {ty} @f({ty} %a, i1 %c, ptr %p) {{
  %b = insertvalue {ty} %a, i32 1, 5
  %chosen = select i1 %c, {ty} %b, {ty} zeroinitializer
  store {ty} %chosen, ptr %p
  ret {ty} %chosen
}}"
    );
    assert!(compiles(&text).len() < 1000);
}

#[test]
fn running_out_of_memory_leaves_the_earlier_output() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", format!("@text = addrspace(2) constant [{0} x i8] c\"{1}\"", 1 << 26, "a".repeat(1 << 26)));
    sandbox.write("a.spv", "earlier");
    sandbox.shell("ulimit -c 0 -v 131072; $pointee build a.ll -o a.spv --jobs 1 || exit 1").ends_with(1, "memory");
    assert_eq!(sandbox.read("a.spv"), b"earlier");
}

#[test]
fn a_module_that_outgrows_the_ids_is_refused_before_the_rest_is_lowered() {
    let products: String = (1..40).map(|at| format!("%v{at} = mul i4096 %v{}, %v0\n", at - 1)).collect();
    let function = |at| format!("define i4096 @f{at}(i4096 %v0) {{\n{products}ret i4096 %v39\n}}\n");
    let mut compiler = pointee_compiler::Compiler::builder().record_executions().finish();
    compiler.set_text(String::from_iter((0..400).map(function)));
    let stages = compiler.time_stages();
    assert!(stages.iter().all(|it| it.stage != "deduce") && compiler.ir_after("legalize").unwrap().is_empty());
    assert!(compiler.pointer_types().is_empty() && compiler.casts().is_empty() && compiler.kernels().is_empty());
    let (output, executions) = (compiler.build(), compiler.take_executions());
    let [error] = output.diagnostics() else { panic!("{:?}", output.diagnostics()) };
    let lowered = executions.iter().filter(|it| it.query == "legalize").count();
    assert!(lowered < 100 && error.code.name == "limit" && error.range.is_some(), "{lowered}: {error:?}");
    assert_eq!(error.definition, Some(format!("f{}", lowered - 1)));
    assert_eq!(compiler.diagnostics(), output.diagnostics());
}
