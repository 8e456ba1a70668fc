//! What needs the compiler: diagnostics, hints, hover, requirements and assembly.

use pointee_ide::{Host, Severity, Target, compile};

use crate::fixture::{MODULE, cursor, show, snapshot};

const PUNNED: &str = "\
define spir_kernel void @pun(ptr addrspace(1) %p) {
  %bits = load i32, ptr addrspace(1) %p
  store double 1.0, ptr addrspace(1) %p
  ret void
}
";

fn hints(text: &str) -> Vec<String> {
    let hints = snapshot(text).type_hints(0..text.len()).unwrap().into_iter();
    hints.map(|hint| format!("{}: {}", text[..hint.offset].rsplit([' ', '\n']).next().unwrap(), hint.ty)).collect()
}

#[test]
fn each_pointer_has_a_hint_after_its_name() {
    let expected = ["@table: %pair", "%p: %pair", "%field: float", "%out: float", "%slot: float"];
    assert_eq!(hints(MODULE), expected.map(|hint| format!("{hint} addrspace(1)*")));
    let line = cursor(MODULE, "|%slot =")..cursor(MODULE, "|store");
    assert_eq!(snapshot(MODULE).type_hints(line).unwrap().len(), 1);
}

#[test]
fn a_missing_brace_or_quote_spares_the_other_functions() {
    for (old, new) in [("%value\n}", "%value"), ("comdat {", "comdat"), ("ret float %value", "call void asm \"half")] {
        let text = MODULE.replace(old, new);
        assert!(hints(&text).ends_with(&["%out: float addrspace(1)*".into(), "%slot: float addrspace(1)*".into()]));
        let snapshot = snapshot(&text);
        assert_eq!(show(&text, &snapshot.definition(cursor(&text, "i64 %i|d")).unwrap().unwrap())[3..], *"%id");
        let diagnostics = snapshot.diagnostics().unwrap();
        assert!(!diagnostics.is_empty());
        let main = cursor(&text, "|define spir_kernel");
        assert!(diagnostics.iter().all(|each| each.range.as_ref().unwrap().start <= main), "{diagnostics:?}");
        assert!(snapshot.function_assembly("@main").unwrap().unwrap().contains("OpFunctionCall %float %helper %table"));
        assert_eq!(snapshot.function_assembly("@helper").unwrap(), None);
    }
}

#[test]
fn a_cast_is_a_hint_that_points_to_its_pointer() {
    let [hint] = &snapshot(PUNNED).diagnostics().unwrap()[..] else { panic!() };
    assert_eq!((hint.code, hint.severity), ("cast", Severity::Hint));
    assert!(hint.message.contains("is cast to"), "{hint:?}");
    assert!(PUNNED[hint.range.clone().unwrap()].ends_with("ptr addrspace(1) %p"));
    assert!(show(PUNNED, &hint.related[0].range).starts_with("1:"));
}

#[test]
fn an_error_names_its_line_of_source() {
    let text = r#"define void @f() !dbg !1 {
  call void asm "nop", ""(), !dbg !2
  ret void
}
!0 = !DIFile(filename: "k.cl", directory: "")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 1)
!2 = !DILocation(line: 3, column: 7, scope: !1)"#;
    assert_eq!(snapshot(text).diagnostics().unwrap()[0].source.as_deref(), Some("k.cl:3:7"));
}

#[test]
fn hover_shows_evidence_casts_and_only_this_instruction() {
    let snapshot = snapshot(PUNNED);
    let hover = |context| snapshot.hover(cursor(PUNNED, context)).unwrap().unwrap();
    let store = hover("1.0, ptr addrspace(1) %|p");
    let evidence: Vec<_> = store.evidence.iter().map(|chain| chain[0].message.as_str()).collect();
    assert_eq!(evidence, ["is loaded as `i32`", "is stored to as `double`"]);
    assert_eq!(store.casts.len(), 1);
    assert!(store.spirv.last().unwrap().starts_with("OpStore"), "{store:?}");
    assert!([hover("%bi|ts").spirv, store.spirv].concat().iter().any(|line| line.contains("OpBitcast")));
    assert_eq!(store.requirements.unwrap().capabilities, ["Addresses", "Kernel", "Float64"]);

    let ret = hover("re|t");
    assert_eq!((show(PUNNED, &ret.range), ret.spirv), ("4:ret void".to_owned(), vec!["OpReturn".to_owned()]));
    assert_eq!(ret.requirements.unwrap().capabilities, ["Addresses", "Kernel"]);
    assert_eq!(hover("%bi|ts").declaration, ["i32 %bits"]);
}

#[test]
fn hover_shows_what_a_global_name_stands_for() {
    let hover = |context| snapshot(MODULE).hover(cursor(MODULE, context)).unwrap().unwrap();
    let builtin = hover("@_Z13get_|global_idj(i32 0");
    assert_eq!(builtin.demangled.as_deref(), Some("get_global_id(unsigned int)"));
    assert!(builtin.spirv.concat().contains("__spirv_BuiltInGlobalInvocationId"), "{builtin:?}");
    assert_eq!(hover("size !|0").declaration, ["!0 = !{i32 1, i32 1, i32 1}"]);
    assert_eq!(hover("#|0 comdat").declaration, ["attributes #0 = { nounwind }"]);
    assert_eq!(hover("(1) @ta|ble").declaration[1..], ["%pair addrspace(1)* @table", "%pair = type { i32, float }"]);
}

#[test]
fn a_kernel_requires_what_its_callees_do_and_no_more() {
    let text = "\
define internal void @wide(ptr addrspace(1) %p) {\n  store double 1.0, ptr addrspace(1) %p\n  ret void\n}
define spir_kernel void @a(ptr addrspace(1) %p) {\n  call void @wide(ptr addrspace(1) %p)\n  ret void\n}
define spir_kernel void @b() {\n  ret void\n}
define spir_kernel void @c() {\n  ret i32 1\n}";
    let kernels = snapshot(text).kernels().unwrap().into_iter();
    let shown: Vec<_> = kernels.map(|it| (&text[it.name_range], it.requirements.map(|it| it.to_string()))).collect();
    let base = "SPIR-V 1.0, Addresses, Kernel";
    assert_eq!(shown, [("@a", Some(format!("{base}, Float64"))), ("@b", Some(base.to_owned())), ("@c", None)]);
}

#[test]
fn the_target_can_change() {
    let mut host = Host::new(MODULE);
    let built = host.snapshot().build().unwrap();
    assert_eq!(built, compile(MODULE, &Target::default()));
    assert!(built.assembly().unwrap().contains("OpEntryPoint Kernel"));

    let text = "define i32 @read(ptr addrspace(4) %p) {\n  %v = load i32, ptr addrspace(4) %p\n  ret i32 %v\n}";
    host = Host::new(text);
    host.set_target(&Target::default().with_target_env("opencl1.2").unwrap());
    assert_eq!(host.snapshot().diagnostics().unwrap()[0].code, "target");
    host.set_target(&Target::default());
    assert_eq!(host.snapshot().diagnostics().unwrap(), []);
}

#[test]
fn another_machine_gets_one_note_and_navigation() {
    let text = "target triple = \"x86_64-pc-linux-gnu\"
define x86_fp80 @f(ptr %p) {\n  call void asm \"nop\", \"\"()\n  %v = load x86_fp80, ptr %p\n  ret x86_fp80 %v\n}";
    let snapshot = snapshot(text);
    let [note] = &snapshot.diagnostics().unwrap()[..] else { panic!() };
    assert_eq!((note.code, note.severity), ("triple", Severity::Note));
    assert!(show(text, note.range.as_ref().unwrap()).starts_with("1:target triple"));
    assert_eq!(snapshot.references(cursor(text, "ptr %|p\n")).unwrap().len(), 2);
    assert_eq!(snapshot.hover(cursor(text, "%|v =")).unwrap().unwrap().declaration, ["x86_fp80 %v"]);
}

#[test]
fn swapped_address_spaces_get_their_usual_numbers() {
    let text = "target triple = \"spir64\"\ntarget datalayout = \"e-A4\"
define void @f() {\n  %p = alloca i8, addrspace(4)\n  store i8 0, ptr addrspace(4) %p\n  ret void\n}";
    let snapshot = snapshot(text);
    assert_eq!(snapshot.diagnostics().unwrap(), []);
    assert_eq!(snapshot.type_hints(0..text.len()).unwrap()[0].ty, "i8*");
}

#[test]
fn debug_information_is_left_out_unless_it_is_asked_for() {
    let text = r#"define void @f() !dbg !1 {
  ret void, !dbg !2
}
!llvm.dbg.cu = !{!3}
!0 = !DIFile(filename: "k.cl", directory: "")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 1, unit: !3)
!2 = !DILocation(line: 3, column: 7, scope: !1)
!3 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !0)"#;
    let has_lines = |target| compile(text, &target).assembly().unwrap().contains("OpLine");
    assert_eq!([Target::default(), Target::default().with_debug()].map(has_lines), [false, true]);
}
