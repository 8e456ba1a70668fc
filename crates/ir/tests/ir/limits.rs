//! The stated limits, and large input below them. A test's thread has a stack of 2 MB.

use pointee_ir::limits::NESTING;
use pointee_ir::source_diagnostics;

use crate::support::Database;

fn codes(text: &str) -> Vec<&'static str> {
    let db = Database::new(text);
    db.print();
    source_diagnostics(&db).iter().map(|error| error.code.name).collect()
}

fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|at| link(at, at + 1) + "\n").collect()
}

fn nestings(depth: usize) -> [String; 5] {
    let around = |open: &str, core: &str, close: &str| format!("{}{core}{}", open.repeat(depth), close.repeat(depth));
    [
        format!("@g = global {} zeroinitializer", around("[1 x ", "i8", "]")),
        format!("@g = global ptr {}", around("getelementptr (i8, ptr ", "@g", ", i32 1)")),
        format!("@g = global i8 0, !a {}", around("!{", "", "}")),
        chain(depth, |at, next| format!("!{at} = !{{!{next}}}"))
            + &format!("!{depth} = !{{}}\n@g = global i8 0, !a !0"),
        chain(depth, |at, next| format!("%t{at} = type {{ %t{next} }}"))
            + &format!("%t{depth} = type {{}}\n@g = external global %t0"),
    ]
}

#[test]
fn nesting_is_bounded() {
    nestings(NESTING as usize - 1).iter().for_each(|text| assert_eq!(codes(text), [""; 0], "{text:.60}"));
    nestings(5000).iter().for_each(|text| assert_eq!(codes(text), ["limit"], "{text:.60}"));
}

#[test]
fn sizes_are_bounded() {
    let doubling_types = chain(60, |at, next| format!("%t{at} = type {{ %t{next}, %t{next} }}")) + "%t60 = type {}";
    let doubling_nodes =
        chain(60, |at, next| format!("!{at} = !{{!{next}, !{next}}}")) + "!60 = !{}\n@g = global i8 0, !a !0";
    for text in [
        "@g = global i99999 0",
        "@g = external global <99999 x i8>",
        "%t = type [4000000000 x [4000000000 x i8]]",
        &doubling_types,
        &doubling_nodes,
    ] {
        assert_eq!(codes(text), ["limit"], "{text:.60}");
    }
    assert_eq!(codes("@g = global [4000000000000 x i32] zeroinitializer"), [""; 0]);
    assert_eq!(codes("define i8 @f() {\n%4000000000 = add i8 1, 1\nret i8 %4000000000\n}"), [""; 0]);
}

#[test]
fn a_function_may_have_many_blocks_and_edges() {
    const COUNT: usize = 10_000;
    let cases = chain(COUNT, |at, _| format!("i32 {at}, label %end"));
    let blocks = chain(COUNT, |at, next| format!("b{at}: br i1 true, label %b{next}, label %b0"));
    let entries = "[ 0, %entry ], ".repeat(COUNT);
    let text = format!(
        "define void @f(i32 %x) {{\nentry: switch i32 %x, label %b0 [\n{cases}]\n{blocks}b{COUNT}: br label %end
         end: phi i32 {entries}[ 1, %b{COUNT} ]\nret void\n}}"
    );
    assert_eq!(codes(&text), [""; 0]);
}
