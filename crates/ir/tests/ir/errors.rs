//! Errors, their positions, and recovery from them.

use pointee_ir::{Symbol, header};

use crate::support::Database;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    assert_eq!(Database::new(text).errors(), expected, "{text}");
}

#[test]
fn faults_of_a_body() {
    let cases = [
        ("%x = add i32 %a, %nope", "2:18 undefined"),
        ("%x = add i64 %a, 1", "2:14 type"),
        ("%x = fadd i32 %a, 1", "2:1 type"),
        ("%x = add i32 %a,\n%y = add i32 %x, 1", "2:17 syntax"),
        ("%x = addd i32 %a, 1\n%y = add i32 %x, 1", "2:6 syntax"),
        ("%x = add i32 %x, 1", "2:1 dominance"),
        ("%a = add i32 1, 1", "2:1 redefined"),
        ("%5 = add i32 1, 1\n%4 = add i32 1, 1", "3:1 syntax"),
        ("%x = zext i32 %a to i8", "2:1 type"),
        ("%x = fadd float 0x3FB999999999999A, 1.0", "2:17 type"),
        ("%x = getelementptr { i8 }, ptr %p, i32 0, i32 1", "2:1 type"),
        ("%x = load i32, ptr %p, align 3", "2:30 invalid"),
        ("store atomic i32 1, ptr %p acquire, align 4", "2:1 type"),
        ("call void @missing()", "2:11 undefined"),
        ("store i32 1, ptr addrspace(1) @f", "2:31 type"),
        ("store i32 1, ptr %p, !tbaa !9", "2:28 undefined"),
        ("br label %0\nb:", "2:1 control-flow"),
        ("br label %b\nb:\n%x = phi i32 [ 1, %b ]", "4:1 control-flow"),
        ("%x = add i32 1, 1\nb:", "3:1 control-flow"),
        ("switch i32 %a, label %b [ i32 1, label %b i32 1, label %b ]\nb:", "2:1 type"),
        (
            "br i1 true, label %b, label %c\nb:\n%x = add i32 1, 1\nbr label %c\nc:\nstore i32 %x, ptr %p",
            "7:1 dominance",
        ),
    ];
    for (body, expected) in cases {
        check(&format!("define void @f(i32 %a, ptr %p) {{\n{body}\nret void\n}}"), &[expected]);
    }
}

#[test]
fn faults_of_a_module() {
    check("; nothing", &["1:1 empty-module"]);
    check("stray", &["1:1 syntax"]);
    check("%t = type { %u }\n%u = type [1 x %t]\n@g = external global %t", &["2:1 type"]);
    check("@g = global i32 0\n@g = global i32 1", &["2:1 redefined"]);
    check("@a = alias i8, ptr @b\n@b = alias i8, ptr @a", &["1:1 invalid"]);
    check(
        "!0 = !{!1, ptr @g}\n!0 = !{}\n!900 = !DIFile(a: )",
        &["1:8 undefined", "1:16 undefined", "2:1 redefined", "3:19 syntax"],
    );
    check("!0 = !DILocation(line: \"1\")", &["1:24 syntax"]);
    check("attributes #0 = { nounwound }", &["1:19 syntax"]);
    check("target datalayout = \"e-i64:x\"", &["1:21 invalid"]);
    check("declare spir_kernel i32 @k()", &["1:25 invalid"]);
}

#[test]
fn one_run_reports_every_error_once() {
    let text = "define i32 @f() {\n%a = add i32 1 1\n%b = mul i32 %a, %a\n%c = fneg i32 %b\ncall void @g(i32)\nret i32 %d\n}\ndeclare void @g(i32)";
    check(text, &["2:16 syntax", "4:1 type", "5:17 syntax", "6:9 undefined"]);
}

#[test]
fn a_half_typed_function_damages_no_other() {
    for half in ["ret void", "call void @\"g(\nret void\n}", "store { i32\n}", "ret void\n}\n}", "%x ="] {
        let db = Database::new(&format!(
            "define void @f() {{\n{half}\ndefine void @g() \"a\" {{\ncall void @f()\nret void\n}}"
        ));
        assert_eq!(db.errors().len(), 1, "{half}");
        assert!(db.definition("g").is_some() && header(&db, Symbol::new("f")).is_some(), "{half}");
    }
}

#[test]
fn a_debug_call_is_no_instruction_however_it_is_spaced() {
    for call in ["call void @llvm.dbg.value", "tail\tcall  void @\"llvm.dbg.value\""] {
        let text = format!("define void @f(ptr %p) {{\n{call}(ptr align 4 %p, metadata !{{}})\nret void\n}}");
        check(&text, &[]);
        assert_eq!(Database::new(&text).definition("f").unwrap().body.instructions().count(), 1, "{call}");
    }
}
