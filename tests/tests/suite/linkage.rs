//! Modules that are compiled apart link, and run with the definitions that LLVM's linkage chooses.

use pointee_tests::device::{Launch, Setup};
use pointee_tests::{Compiled, compile_with};

/// A kernel that stores what some code leaves in `%result`.
fn kernel(code: &str) -> String {
    format!(
        "define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {{
           {code}
           store i32 %result, ptr addrspace(1) %out
           ret void
         }}\n"
    )
}

/// The result of the kernel, once the driver has linked the modules.
#[track_caller]
fn linked(flags: &str, texts: [&str; 2]) -> i32 {
    let [binary, library] =
        texts.map(|text| compile_with(text, flags).and_then(Compiled::into_module).unwrap().binary());
    let setup = Setup { libraries: vec![library], ..Setup::default() };
    let output = Launch { binary, input: Vec::new(), output_length: 4, setup }.run().unwrap();
    i32::from_le_bytes(output.try_into().unwrap())
}

#[test]
fn two_modules_may_hold_one_function() {
    for (linkage, flags) in [("linkonce_odr", "--ext -all"), ("weak_odr", ""), ("weak", ""), ("linkonce", "")] {
        let shared = format!("define {linkage} i32 @one() {{\n ret i32 1\n}}\n");
        let code = "%a = call i32 @one()\n %b = call i32 @user()\n %result = add i32 %a, %b";
        let first = format!("{shared}declare i32 @user()\n{}", kernel(code));
        let second = format!("{shared}define i32 @user() {{\n %a = call i32 @one()\n ret i32 %a\n}}");
        assert_eq!(linked(flags, [&first, &second]), 2, "{linkage}");
    }
}

#[test]
fn two_modules_share_one_variable() {
    for linkage in ["linkonce_odr", "weak", "common"] {
        let shared = format!("@count = {linkage} addrspace(1) global i32 0\n");
        let code = "call void @set()\n %result = load i32, ptr addrspace(1) @count";
        let first = format!("{shared}declare void @set()\n{}", kernel(code));
        let second = format!("{shared}define void @set() {{\n store i32 6, ptr addrspace(1) @count\n ret void\n}}");
        assert_eq!(linked("", [&first, &second]), 6, "{linkage}");
    }
}

#[test]
fn a_strong_definition_replaces_a_weak_one() {
    let default = "define internal i32 @default() {\n ret i32 1\n}\n";
    for weak in ["define weak i32 @hook() {\n ret i32 1\n}", "@hook = weak alias i32 (), ptr @default"] {
        let first = format!("{default}{weak}\n{}", kernel("%result = call i32 @hook()"));
        assert_eq!(linked("", [&first, "define i32 @hook() {\n ret i32 2\n}"]), 2, "{weak}");
    }
}

#[test]
fn another_module_imports_aliases() {
    let library = "
        @bump = alias i32 (i32), ptr @inner
        @inner = internal alias i32 (i32), ptr @add
        @count = alias i32, ptr addrspace(1) @hidden
        @also = alias i32, ptr addrspace(1) @hundred
        @hidden = internal addrspace(1) global i32 5
        @hundred = addrspace(1) constant i32 100
        define i32 @add(i32 %x) {
          store i32 20, ptr addrspace(1) @hidden
          %sum = add i32 %x, 3
          ret i32 %sum
        }";
    let imports = "
        declare i32 @bump(i32)
        @count = external addrspace(1) global i32
        @also = external addrspace(1) constant i32\n";
    let code = "%a = load i32, ptr addrspace(1) @also
        %b = call i32 @bump(i32 %a)
        %c = load i32, ptr addrspace(1) @count
        %result = add i32 %b, %c";
    assert_eq!(linked("", [&(imports.to_owned() + &kernel(code)), library]), 123);
}
