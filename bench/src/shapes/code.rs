//! Plain code: its size, its control flow, and the pointers whose types are deduced.

use super::shape::{Shape, shape};
use super::text::{POINTER, call, function, helper, kernel, lines, list};
use super::ways::{
    BITCODE, CASTS, EDITOR, EVERY_WAY, KERNELS, LACKS, NEEDS, OBJECTIONS, PRINTED, READERS, REVERSE, TYPES, UNTYPED,
};

pub(super) const SHAPES: &[Shape] = &[
    shape("functions", 3000, |n| lines(n, |i| function(&format!("k{i}"), &format!("store i32 {i}, {POINTER} %p")))).also(EVERY_WAY),
    shape("blocks", 10_000, |n| {
        let block = |i| format!("b{i}:\nstore i32 {i}, {POINTER} %p\nbr i1 %c, label %b{}, label %b{}", i + 1, i / 2);
        kernel(&format!("%c = icmp eq i32 %x, 0\nbr label %b0\n{}b{n}:", lines(n, block)))
    }).also(READERS),
    shape("instructions", 20_000, |n| {
        let sums = lines(n, |i| format!("%v{} = add i32 %v{i}, {i}", i + 1));
        kernel(&format!("%v0 = add i32 %x, 1\n{sums}store i32 %v{n}, {POINTER} %p"))
    }).also(READERS),
    shape("phi operands", 3000, |n| {
        let block = |i| {
            format!(
                "b{i}:\n%q{i} = getelementptr i8, {POINTER} %p, i64 {}\nbr i1 %c, label %join, label %b{}",
                4 * i,
                i + 1
            )
        };
        let edges = list(n, |i| format!("[ %q{i}, %b{i} ]"));
        let join = format!("join:\n%q = phi {POINTER} {edges}\nstore i32 0, {POINTER} %q");
        kernel(&format!("%c = icmp eq i32 %x, 0\nbr label %b0\n{}b{n}:\nret void\n{join}", lines(n, block)))
    }).also(READERS),
    shape("switch cases", 1600, |n| {
        let cases = lines(n, |i| format!("i32 {i}, label %b{i}"));
        let blocks = lines(n, |i| format!("b{i}:\nstore i32 {i}, {POINTER} %p\nbr label %end"));
        kernel(&format!("switch i32 %x, label %end [\n{cases}]\n{blocks}end:"))
    }).also(READERS),
    shape("call chain", 3000, |n| {
        let relay = |i| helper(i, &format!("call spir_func void @f{}({POINTER} %p)", i + 1));
        lines(n, relay) + &helper(n, &format!("store float 0.0, {POINTER} %p")) + &kernel(&call(0, "%p"))
    }).also(EVERY_WAY),
    shape("call chain with offsets", 1000, |n| {
        let ty = |i: usize| ["i32", "float"][i % 2];
        let next = format!("%q = getelementptr i8, {POINTER} %p, i64 4");
        let relay = |i| helper(i, &format!("store {} undef, {POINTER} %p\n{next}\n{}", ty(i), call(i + 1, "%q")));
        lines(n, relay) + &helper(n, "") + &kernel(&call(0, "%p"))
    }),
    shape("callers", 3000, |n| {
        let caller =
            |i| function(&format!("k{i}"), &format!("store i{} 0, {POINTER} %p\n{}", 8 << (i % 4), call(0, "%p")));
        lines(n, caller) + &helper(0, &format!("store i32 0, {POINTER} %p"))
    }).also(&[CASTS, UNTYPED]),
    shape("kernels over one chain", 2000, |n| {
        let chain = lines(n, |i| helper(i, &call(i + 1, "%p"))) + &helper(n, "");
        chain + &lines(n, |i| function(&format!("k{i}"), &call(0, "%p")))
    }).also(EVERY_WAY),
    shape("byte offsets", 5000, |n| {
        let step = |i: usize| {
            let ty = ["i32", "float"][i % 2];
            format!("%q{} = getelementptr i8, {POINTER} %q{i}, i64 4\nstore {ty} undef, {POINTER} %q{i}", i + 1)
        };
        kernel(&format!("%q0 = getelementptr i8, {POINTER} %p, i64 0\n{}", lines(n, step)))
    }).also(&[UNTYPED]),
    shape("loaded pointers", 3000, |n| {
        let loads = lines(n, |i| format!("%q{} = load {POINTER}, {POINTER} %q{i}", i + 1));
        kernel(&format!("%q0 = load {POINTER}, {POINTER} %p\n{loads}"))
    }),
    shape("allocas", 3000, |n| {
        kernel(&lines(n, |i| {
            format!(
                "%s{i} = alloca {POINTER}\nstore {POINTER} %p, ptr %s{i}\n%q{i} = load {POINTER}, ptr %s{i}\nstore i32 0, {POINTER} %q{i}"
            )
        }))
    }),
    shape("struct types", 2000, |n| {
        let walk = |i| {
            format!(
                "%a{i} = getelementptr %s{i}, {POINTER} %q{i}, i64 0, i32 1\n%q{} = load {POINTER}, {POINTER} %a{i}",
                i + 1
            )
        };
        let types = lines(n, |i| format!("%s{i} = type {{ [{} x i8], {POINTER} }}", i + 1));
        types + &kernel(&format!("%q0 = load {POINTER}, {POINTER} %p\n{}", lines(n, walk)))
    }).also(READERS),
    shape("wide struct", 1000, |n| context(n) + &lines(n, |i| helper(i, &use_field("%context", "", i)))).also(&[BITCODE, EDITOR, REVERSE, UNTYPED]),
    shape("wide struct of structs", 1000, |n| {
        let parts = lines(n, |i| format!("%part{i} = type {{ {POINTER}, [{} x i24] }}", i + 1));
        let users = lines(n, |i| helper(i, &use_field("%context", &format!("i32 {i},"), 0)));
        format!("{parts}%context = type {{ {} }}\n{users}", list(n, |i| format!("%part{i}")))
    }).also(&[EDITOR]),
    shape("extended wide struct", 1000, |n| {
        let outer = |i| format!("%outer{i} = type {{ [{} x i8], [2 x %context] }}", i + 1);
        let user = |i| helper(i, &use_field(&format!("%outer{i}"), "i32 1, i64 1,", i));
        context(n) + &lines(n, outer) + &lines(n, user)
    })
    .also(&[EDITOR, TYPES]),
    shape("passed context", 1000, |n| {
        let relay = |i| helper(i, &format!("{}\n{}", use_field("%context", "", i), call(i + 1, "%p")));
        context(n) + &lines(n, relay) + &helper(n, "") + &kernel(&call(0, "%p"))
    }).also(&[EDITOR]),
    shape("context as bytes", 1000, |n| {
        let user = |i| helper(i, &use_pointer(&format!("getelementptr i8, {POINTER} %p, i64 {}", 8 * i), i));
        let global = "@context = addrspace(1) global %context zeroinitializer\n";
        context(n) + global + &lines(n, user) + &kernel(&lines(n, |i| call(i, "@context")))
    }),
    shape("wide variables", 1000, |n| {
        let variable = |i| {
            format!(
                "%s{i} = alloca %context\nstore %context zeroinitializer, ptr %s{i}\n%at{i} = getelementptr %context, ptr %s{i}, i32 0, i32 {i}\nstore {POINTER} @g{i}, ptr %at{i}"
            )
        };
        let globals = lines(n, |i| format!("@g{i} = addrspace(1) global %context zeroinitializer"));
        context(n) + &globals + &kernel(&lines(n, variable))
    }).also(&[EDITOR, LACKS]),
    shape("inserted members", 1000, |n| {
        let members = lines(n, |i| format!("%v{} = insertvalue %context %v{i}, {POINTER} %p, {i}", i + 1));
        context(n) + &kernel(&format!("%v0 = load %context, {POINTER} %p\n{members}store %context %v{n}, {POINTER} %p"))
    }),
    shape("inserted lanes", 400, |n| {
        let lanes = lines(n, |i| format!("%v{} = insertelement <{n} x i32> %v{i}, i32 %x, i32 {i}", i + 1));
        let body = format!("%v0 = load <{n} x i32>, {POINTER} %p\n{lanes}store <{n} x i32> %v{n}, {POINTER} %p");
        lines(20, |i| function(&format!("k{i}"), &body))
    }),
    shape("recursion", 1000, |n| {
        let helpers = lines(n, |i| helper(i, &format!("{}\n{}", call((i + 1) % n, "%p"), call(7 * i % n, "%p"))));
        helpers + &lines(n, |i| function(&format!("k{i}"), &call(i, "%p")))
    }).also(&[KERNELS, NEEDS, OBJECTIONS]),
    shape("attributes", 3000, |n| {
        let group = lines(n, |i| format!("\"a{i}\"=\"b\"")).replace('\n', " ");
        let functions = lines(n, |i| format!("define spir_func void @f{i}() #0 {{\nret void\n}}"));
        format!("{functions}attributes #0 = {{ {group}}}\n")
    }).also(&[BITCODE, PRINTED]),
    shape("globals", 3000, |n| {
        let globals = lines(n, |i| format!("@g{i} = addrspace(1) global i32 {i}"));
        globals + &kernel(&lines(n, |i| format!("store i32 %x, {POINTER} @g{i}")))
    }).also(READERS),
    shape("metadata", 30_000, |n| {
        let nodes = lines(n, |i| format!("!{i} = !{{!\"node {i}\", i32 {i}, !{}}}", i / 2));
        nodes + &kernel(&lines(n / 10, |i| format!("store i32 0, {POINTER} %p, !note !{}", 10 * i)))
    }).also(&[BITCODE]),
    shape("initializer", 6000, |n| {
        format!("@table = addrspace(2) constant [{n} x i32] [{}]\n", list(n, |i| format!("i32 {i}")))
    }).also(READERS),
    shape("initializer of pointers", 3000, |n| {
        let pointers = list(n, |i| format!("{POINTER} getelementptr (i8, {POINTER} @data, i64 {})", 4 * i));
        format!(
            "@data = addrspace(1) global [{n} x i32] zeroinitializer\n@table = addrspace(1) global [{n} x {POINTER}] [{pointers}]\n"
        )
    }).also(READERS),
    shape("errors", 3000, |n| kernel(&lines(n, |i| format!("%v{i} = add i32 %missing{i}, 1")))).refused(),
    shape("errors of a wide type", 1000, |n| {
        let stores = lines(n, |_| format!("store i32 %v, {POINTER} %p"));
        kernel(&format!("%v = load {{ {} }}, {POINTER} %p\n{stores}", list(n, |_| "i32".to_owned())))
    }).refused(),
];

fn context(members: usize) -> String {
    format!("%context = type {{ {} }}\n", list(members, |_| POINTER.to_owned()))
}

/// Uses a pointer in what `%p` points to. `path` leads to the struct that has it.
fn use_field(ty: &str, path: &str, field: usize) -> String {
    use_pointer(&format!("getelementptr {ty}, {POINTER} %p, i64 0, {path} i32 {field}"), field)
}

fn use_pointer(address: &str, field: usize) -> String {
    let ty = ["i32", "float"][field % 2];
    format!("%at = {address}\n%data = load {POINTER}, {POINTER} %at\nstore {ty} undef, {POINTER} %data")
}
