//! The example's kernel runs right, and its server shows what its own passes found.

use std::process::Command;

use pointee_compiler::Compiler;
use pointee_lsp_client::{Client, position_of};
use pointee_tests::Module;
use pointee_tests::device::Launch;
use serde_json::json;

const URI: &str = "file:///kernel.ll";
const MODULE: &str = "target triple = \"spirv64\"
define internal spir_func i32 @eightfold(ptr addrspace(1) %from) {
  %byte = load i8, ptr addrspace(1) %from
  %word = zext i8 %byte to i32
  %product = mul i32 %word, 8
  ret i32 %product
}
define internal spir_func void @spare() {
  ret void
}
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %result = call spir_func i32 @eightfold(ptr addrspace(1) %in)
  store i32 %result, ptr addrspace(1) %out
  ret void
}
";

#[test]
fn the_kernel_runs_right() {
    let mut compiler = Compiler::builder().pipeline(pointee_example_front_end::pipeline().unwrap()).finish();
    compiler.set_text(MODULE);
    let module = Module::checked(compiler.build()).unwrap();
    let assembly = module.assembly();
    assert!(assembly.contains("OpShiftLeftLogical") && !assembly.contains("OpIMul") && !assembly.contains("spare"));
    assert_eq!(module.pointer_casts(), 1, "the default deduction would have chosen bytes");
    let output = Launch::new(module.binary(), vec![5, 1, 0, 0], 4).run().unwrap();
    assert_eq!(output, 40u32.to_le_bytes());
}

#[test]
fn the_warning_and_the_types_arrive_over_the_protocol() {
    let mut client = Client::start(Command::new(env!("CARGO_BIN_EXE_pointee-example-front-end")), json!({}));
    client.open(URI, MODULE);
    let codes = |diagnostics: Vec<serde_json::Value>| Vec::from_iter(diagnostics.iter().map(|it| it["code"].clone()));
    assert_eq!(codes(client.published(URI, 0)), ["unused", "cast"]);
    let hints = client.ask_at("inlayHint", URI, (1, 0), (2, 0));
    assert_eq!(hints[0]["label"], ": i32 addrspace(1)*");
    let parameter = position_of(MODULE, MODULE.find("%from").unwrap());
    let hover = client.ask_at("hover", URI, parameter, parameter).to_string();
    assert!(hover.contains("i32 addrspace(1)* %from") && hover.contains("points to words"), "{hover}");

    let store = position_of(MODULE, MODULE.find("  store").unwrap());
    let version = client.edit(URI, store, store, "  call spir_func void @spare()\n");
    assert_eq!(codes(client.published(URI, version)), ["cast"]);
}
