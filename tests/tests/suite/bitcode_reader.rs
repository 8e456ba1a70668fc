//! pointee's reader of bitcode, judged by its reader of the text that LLVM prints for the same module.

use std::collections::HashSet;
use std::fs;

use pointee_compiler::{Code, Compiler, Target};
use pointee_ir::debug::{ItemDebug, NodeId};
use pointee_ir::{Db, Definition, debug_node, definition, item_debug, items, metadata_names, named_metadata};
use pointee_tests::mutation::mutate_bytes;
use pointee_tests::{Result, compiler, llvm_helper, repository, stdout_of, tool};
use pointee_validate::{Rules, validate};
use regex_lite::Regex;

use crate::oracle::modules;
use crate::sandbox::{KERNEL, Sandbox};
use crate::toolchain::{bitcode, input, valid};

fn with_debug() -> Compiler {
    let (mut compiler, mut target) = (Compiler::new(), Target::default());
    target.debug = true;
    compiler.set_target(target);
    compiler
}

fn of_bitcode(bytes: &[u8]) -> Compiler {
    let mut compiler = with_debug();
    compiler.set_bitcode(bytes);
    compiler
}

fn printed_by_llvm(bytes: &[u8]) -> Result<String> {
    let printed = stdout_of(llvm_helper().args(["-O0", "module", &bytes.len().to_string()]), bytes)?;
    Ok(String::from_utf8_lossy(&printed).into_owned())
}

fn same(what: &str, [found, expected]: [String; 2]) -> Result {
    match found.lines().chain(["the end"]).zip(expected.lines().chain(["the end"])).find(|(a, b)| a != b) {
        Some((found, expected)) => Err(format!("{what}: bitcode gives\n{found}\nfor\n{expected}")),
        None => Ok(()),
    }
}

/// Everything in a definition but the numbers of its values. Only the reader of bitcode keeps the text of inline assembly.
fn describe(definition: &Definition) -> String {
    let annotations: Vec<_> = definition.body.all_annotations().iter().map(|(_, annotation)| annotation).collect();
    let code = definition.to_string();
    let lines = code.lines().filter(|line| !line.contains(" asm ")).collect::<Vec<_>>();
    format!("{}\n{:?}\n{annotations:?}", lines.join("\n"), definition.header)
}

fn describe_debug(definition: &Definition, debug: &ItemDebug) -> String {
    let order: Vec<_> = definition.body.instructions().collect();
    let value = |&value| (order.iter().position(|&other| other == value), definition.body.ty(value));
    let locations = order.iter().map(|instruction| format!("{:?}\n", debug.locations.get(instruction)));
    let records = debug.records.iter().map(|it| {
        let values: Vec<_> = it.before.iter().chain(&it.values).map(value).collect();
        format!("{:?}\n", (it.kind, values, it.variable, &it.expression, it.location))
    });
    locations.chain(records).chain([format!("{:?}\n", debug.nodes)]).collect()
}

/// Walks both graphs in step, from descriptions that name their roots.
fn same_debug_nodes(dbs: [&dyn Db; 2], roots: [String; 2]) -> Result {
    let link = Regex::new(r"NodeId \{ number: (\d+), part: (\d+) \}").unwrap();
    let id = |found: regex_lite::Captures<'_>| {
        NodeId::in_part(found[1].parse().unwrap(), found[2].parse::<u32>().unwrap() - 1)
    };
    let (mut pending, mut seen) = (vec![roots], HashSet::new());
    while let Some(both) = pending.pop() {
        same("debug information", both.each_ref().map(|text| link.replace_all(text, "node").into_owned()))?;
        for ids in link.captures_iter(&both[0]).map(id).zip(link.captures_iter(&both[1]).map(id)) {
            if seen.insert(ids) {
                pending.push([debug_node(dbs[0], ids.0), debug_node(dbs[1], ids.1)].map(|node| format!("{node:?}")));
            }
        }
    }
    Ok(())
}

/// Gives the compilers of both, if they have read the same.
fn read_alike(bytes: &[u8], text: &str) -> Result<[Compiler; 2]> {
    let mut compilers = [of_bitcode(bytes), with_debug()];
    compilers[1].set_text(text);
    let dbs = compilers.each_ref().map(Compiler::db);
    let sound = |db| items(db).iter().filter_map(move |&item| Some((item, definition(db, item)?)));
    // LLVM turns the calls of debug intrinsics into records, and drops their declarations.
    let sound = |db| sound(db).filter(|(_, it)| !it.name().as_str().starts_with("llvm.dbg."));
    same("definitions", dbs.map(|db| sound(db).map(|(_, it)| describe(it) + "\n").collect()))?;
    same(
        "metadata",
        dbs.map(|db| metadata_names(db).map(|it| format!("{it} {:?}\n", named_metadata(db, it))).collect()),
    )?;
    let roots = |db| sound(db).map(|(item, it)| describe_debug(it, item_debug(db, item))).collect::<String>();
    same_debug_nodes(dbs, dbs.map(|db| roots(db) + &format!("{:?}", pointee_ir::compile_units(db))))?;
    Ok(compilers)
}

/// Whether they compile. It is an error if the SPIR-V differs.
fn compile_alike(bytes: &[u8], text: &str) -> Result<bool> {
    let [found, expected] = read_alike(bytes, text)?.map(|compiler| compiler.build());
    same("SPIR-V", [&found, &expected].map(|output| output.assembly().unwrap_or_default()))?;
    Ok(found.words().is_some())
}

#[test]
fn each_test_module_compiles_as_its_text_does() {
    let (mut failures, mut compiled) = (Vec::new(), 0);
    for path in modules() {
        let Ok(bytes) = stdout_of(tool("llvm-as-22").arg(&path).args(["-o", "-"]), &[]) else { continue };
        let Ok(text) = stdout_of(&mut tool("llvm-dis-22"), &bytes) else { continue };
        let text = String::from_utf8_lossy(&text);
        // A limit may be met in another place, and ends the whole module if it is in the table of types.
        let is_past_limit = |it: &pointee_ir::Diagnostic| *it.code == Code::LIMIT;
        if pointee_ir::module_diagnostics(of_bitcode(&bytes).db()).iter().any(is_past_limit) {
            assert!(pointee_tests::errors(&text).iter().any(|error| error.contains("limit")), "{}", path.display());
            continue;
        }
        match compile_alike(&bytes, &text) {
            Ok(is_compiled) => compiled += usize::from(is_compiled),
            Err(failure) => failures.push(format!("{}: {failure}", path.display())),
        }
    }
    assert!(failures.is_empty() && compiled > 100, "{compiled} compile\n{}", failures.join("\n"));
}

#[test]
fn host_code_with_debug_information_reads_as_its_text_does() {
    for (program, flags, source) in [
        ("clang++-22", "-c -emit-llvm -O0", "host.cpp"),
        ("clang++-22", "-c -emit-llvm -O2", "host.cpp"),
        ("clang++-22", "-c -emit-llvm -O1 --target=x86_64-pc-windows-msvc -fexceptions", "funclets.cpp"),
        ("rustc", "--emit=llvm-bc --crate-type=lib --edition=2024 -Copt-level=2", "host.rs"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(tool(program).args(flags.split(' ')).arg(input(source)).args(["-g", "-o", "host.bc"]), &[]).done();
        let bytes = sandbox.read("host.bc");
        let compilers =
            read_alike(&bytes, &printed_by_llvm(&bytes).unwrap()).unwrap_or_else(|it| panic!("{flags}: {it}"));
        assert_eq!(pointee_ir::source_diagnostics(compilers[0].db()), []);
    }
}

#[test]
fn each_clang_gives_the_same_module_as_text_and_as_bitcode() {
    let stored = |name: &str| fs::read(input("versions").join(name)).unwrap();
    let mut pairs =
        ["14", "23"].map(|it| [stored(&format!("llvm-{it}.bc")), stored(&format!("llvm-{it}.txt"))]).to_vec();
    for (clang, level, source) in [
        ("clang-19", "-O0", "squares.clcpp"),
        ("clang-19", "-O2", "versions/kernel.cl"),
        ("clang-22", "-O2", "squares.clcpp"),
    ] {
        let standard = if source.ends_with("cpp") { "-cl-std=CLC++2021" } else { "-cl-std=CL2.0" };
        let flags = ["--target=spirv64", standard, level, "-g", "-emit-llvm", "-o", "-"];
        pairs.push(
            ["-c", "-S"].map(|form| stdout_of(tool(clang).args(flags).arg(form).arg(input(source)), &[]).unwrap()),
        );
    }
    for [bytes, text] in pairs {
        compile_alike(&bytes, str::from_utf8(&text).unwrap()).unwrap_or_else(|failure| panic!("{failure}"));
        assert!(valid(&of_bitcode(&bytes).build().binary().unwrap()).contains("DebugLocalVariable"));
    }
    let news = fs::read_to_string(repository().join("tests/cases/llvm-23/bytes-and-atomics.ll")).unwrap();
    assert_eq!(compile_alike(&stored("bytes-and-atomics.bc"), &news), Ok(true));
}

#[test]
fn only_a_function_that_changed_is_compiled_again() {
    let module = |code: &str| {
        let function =
            |(name, code)| format!("define i32 @{name}(i32 %x) {{\n{code}\n%y = add i32 %x, 7\nret i32 %y\n}}\n");
        bitcode(&[("a", ""), ("b", code), ("c", "")].map(function).concat())
    };
    let mut compiler = Compiler::builder().record_executions().finish();
    let mut selected = |bytes: Vec<u8>| {
        compiler.set_bitcode(bytes.clone());
        assert_eq!(compiler.build(), of_bitcode(&bytes).build());
        let executions = compiler.take_executions().into_iter().filter(|it| it.query == "code");
        executions.filter_map(|it| it.item).collect::<Vec<_>>()
    };
    assert_eq!(selected(module("")), ["a", "b", "c"]);
    assert_eq!(selected(module("%new = alloca <3 x i16>")), ["b"]);
}

/// Some change of one bit gives an attribute a number that LLVM has not given out.
#[test]
fn an_unknown_attribute_is_an_error_until_it_is_declared_a_hint() {
    let sound = bitcode("define spir_kernel void @k() nodivergencesource {\nret void\n}");
    let number = Regex::new(r"unknown attribute, with the number (\d+) \(written by `LLVM22\.").unwrap();
    let unknown = |bit: usize| {
        let mut bytes = sound.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        let mut compiler = Compiler::new();
        compiler.set_bitcode(bytes.clone());
        let [only] = &pointee_ir::module_diagnostics(compiler.db())[..] else { return None };
        Some((bytes, number.captures(&only.message)?[1].to_owned()))
    };
    let (bytes, number) = (0..sound.len() * 8).find_map(unknown).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("k.bc", bytes);
    sandbox.pointee("build k.bc").ends_with(1, &format!("`--hint-attribute {number}`"));
    for command in ["build", "llvm-spirv"] {
        sandbox.pointee(&format!("{command} k.bc --hint-attribute={number}")).done();
        assert_eq!(Some(sandbox.read("k.spv")), of_bitcode(&sound).build().binary());
    }
}

#[test]
fn metadata_that_doubles_at_each_level_is_refused() {
    let levels: String = (0..60).map(|level| format!("!{level} = !{{!{0}, !{0}}}\n", level + 1)).collect();
    let bytes = bitcode(&format!("define void @f() !shared !0 {{\nret void\n}}\n{levels}!60 = !{{}}"));
    let reports = of_bitcode(&bytes).diagnostics();
    assert_eq!((reports[0].code, reports[0].definition.as_deref()), (&Code::LIMIT, Some("f")));
}

/// Its text would have a hundred megabytes, and so might the messages about it.
#[test]
fn many_uses_of_a_type_with_a_long_spelling_are_refused() {
    let levels: String =
        (0..11).map(|level| format!("%t{} = type target(\"t\", %t{level}, %t{level})\n", level + 1)).collect();
    let read = |uses: usize| {
        let code = "freeze %t11 %x\n".repeat(uses);
        let bytes = bitcode(&format!("%t0 = type i8\n{levels}define void @f(%t11 %x) {{\n{code}ret void\n}}"));
        pointee_ir::source_diagnostics(of_bitcode(&bytes).db()).into_iter().map(|it| it.code).collect::<Vec<_>>()
    };
    assert_eq!([read(10), read(4000)], [vec![], vec![&Code::LIMIT]]);
}

#[test]
fn bitcode_that_is_cut_off_is_refused_or_whole() {
    let sound = bitcode(KERNEL);
    let whole = of_bitcode(&sound).build();
    for length in 0..sound.len() {
        let output = of_bitcode(&sound[..length]).build();
        let is_refused = output.words().is_none() && output.diagnostics()[0].code.name == "bitcode";
        assert!(is_refused || output == whole, "{length} bytes: {:?}", output.diagnostics());
    }
}

#[test]
fn mutated_bitcode_gives_an_error_or_a_valid_module() {
    const SEEDS: u64 = 1500;
    let stored = ["llvm-14.bc", "llvm-23.bc", "bytes-and-atomics.bc"].map(|name| input("versions").join(name));
    let tour = fs::read_to_string(repository().join("crates/ir/tests/ir/tour.ll")).unwrap();
    let sound: Vec<_> = stored.iter().map(|path| fs::read(path).unwrap()).chain([bitcode(&tour)]).collect();
    let mut compiled = 0;
    for seed in 0..SEEDS {
        let mut rng = fastrand::Rng::with_seed(seed);
        let original = &sound[rng.usize(..sound.len())];
        let mut compiler = compiler("-g").unwrap();
        compiler.set_bitcode(mutate_bytes(&mut rng, original));
        let output = compiler.build();
        for report in output.diagnostics() {
            assert_ne!(report.code, &Code::INTERNAL, "seed {seed}: {}", report.message);
            assert!(report.range.clone().is_none_or(|range| compiler.listing().get(range).is_some()), "seed {seed}");
        }
        if let Some(binary) = output.binary() {
            assert_eq!(validate(&binary, Rules::All).first().map(ToString::to_string), None, "seed {seed}");
            compiled += 1;
        }
    }
    assert!((SEEDS / 20..SEEDS / 2).contains(&compiled), "{compiled} compile");
}
