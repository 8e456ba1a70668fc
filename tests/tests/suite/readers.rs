//! Modules that never were text, and the agreement of the three ways to compile one that is.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pointee_compiler::{Compiler, Definitions, Target};
use pointee_ir::debug::{CompileUnit, File, ItemDebug, Location, Node, NodeId, Site, Subprogram, SubprogramFlags};
use pointee_ir::{
    Align, Body, Builder, Db, Definition, DefinitionKind, Flags, Header, Op, Reading, Source, Space, Supply, Symbol,
    Type, Value,
};
use pointee_lsp_client::Client;
use pointee_tests::device::Launch;
use pointee_tests::{Module, case, pointee, run};
use serde_json::json;

/// A kernel that stores a number in its second buffer, at line 7 of `built.c`.
fn built(stored: Type, number: u64) -> Definitions {
    let (name, buffer, mut body) = (Symbol::new("test"), Type::pointer(Space::GLOBAL), Body::default());
    let [_, out] = [0, 1].map(|at| body.add(Op::Parameter(at), buffer, Flags::empty(), &[]));
    let entry = body.add_block();
    let store = Value::new(body.value_count() + 1);
    let mut builder = Builder::constants(&mut body, store);
    let number = builder.constant(Op::Int(number), stored, &[]);
    builder.start_block(entry);
    builder.store(number, out, Align::new(4));
    builder.push(Op::Return, Type::VOID, &[]);
    let mut header = Header::new(name, DefinitionKind::Function, Type::function(Type::VOID, &[buffer; 2]));
    header.is_kernel = true;

    let mut module = Definitions::default();
    module.definitions.push(Arc::new(Definition { header: Arc::new(header), body }));
    let [file, unit, function, location] = [0, 1, 2, 3].map(NodeId::new);
    let site = Site { scope: Some(file), file: Some(file), line: 6, column: 0 };
    let subprogram =
        Subprogram { site, unit: Some(unit), subprogram_flags: SubprogramFlags::DEFINITION, ..Subprogram::default() };
    module.debug_nodes.extend([
        (file, Node::File(Box::new(File { name: "built.c".into(), ..File::default() }))),
        (unit, Node::CompileUnit(Box::new(CompileUnit { file: Some(file), ..CompileUnit::default() }))),
        (function, Node::Subprogram(Box::new(subprogram))),
        (location, Node::Location(Location { scope: Some(function), line: 7, column: 3, inlined_at: None })),
    ]);
    let locations = [(store, location)].into_iter().collect();
    module.item_debug.insert(name, ItemDebug { nodes: vec![function], locations, records: Vec::new() });
    module
}

#[test]
fn a_module_that_never_was_text_compiles_and_runs() {
    let mut compiler = pointee_tests::compiler("-g").unwrap();
    compiler.set_text("define void @earlier() { ret void }");
    compiler.set_module(built(Type::I32, 42));
    let module = Module::checked(compiler.build()).unwrap();
    let assembly = module.assembly();
    assert!(
        assembly.contains("\"built.c\"") && assembly.contains(" 7 3") && !assembly.contains("earlier"),
        "{assembly}"
    );
    assert_eq!(Launch::new(module.binary(), vec![0], 4).run().unwrap(), 42u32.to_le_bytes());

    compiler.set_module(built(Type::VOID, 0));
    let report = &compiler.diagnostics()[0];
    assert_eq!(report.definition.as_deref(), Some("test"));
    assert!(compiler.listing()[report.range.clone().unwrap()].starts_with("store void"), "{}", compiler.listing());
    assert_eq!(report.source.as_ref().unwrap().to_string(), "built.c:7:3");

    compiler.set_text("define void @later() { ret void }");
    assert!(!compiler.build().assembly().unwrap().contains("test"));
}

#[test]
fn the_same_definitions_again_run_no_pass() {
    let mut compiler = Compiler::builder().record_executions().finish();
    let mut legalized = |number| {
        compiler.set_module(built(Type::I32, number));
        compiler.build();
        compiler.take_executions().iter().filter(|execution| execution.query == "legalize").count()
    };
    assert_eq!([1, 1, 2].map(&mut legalized), [1, 0, 1]);
}

#[test]
fn one_build_reads_each_item_once() {
    struct Counted(Arc<Definition>, AtomicUsize);
    impl Source for Counted {
        fn read(&self, _: &dyn Db, _: Symbol) -> Reading {
            self.1.fetch_add(1, Ordering::Relaxed);
            Reading { definition: Some(Arc::new(Definition::clone(&self.0))), is_whole: true, ..Reading::default() }
        }
        fn is_same_as(&self, _: &dyn Source) -> bool {
            false
        }
        fn size(&self) -> usize {
            0
        }
    }
    for (is_timed, has_debug) in [(false, false), (true, false), (false, true)] {
        let module = built(Type::I32, 1);
        let source = Arc::new(Counted(module.definitions[0].clone(), AtomicUsize::new(0)));
        let (mut supply, mut target) = (Supply::from(module), Target::default());
        (supply.items[0].1, target.debug) = (source.clone(), has_debug);
        let mut compiler = Compiler::builder().for_one_build().finish();
        compiler.set_target(target);
        compiler.set_module(supply);
        assert!(!is_timed || !compiler.time_stages().is_empty());
        assert!(compiler.build().words().is_some());
        assert_eq!(source.1.load(Ordering::Relaxed), 1, "timed: {is_timed}, with debug information: {has_debug}");
    }
}

#[test]
fn the_command_the_library_and_the_server_agree_on_every_case() {
    const URI: &str = "file:///case.ll";
    let mut client = Client::start(pointee(), json!({}));
    for file in case::files_in(&case::folder()) {
        let Ok(text) = fs::read_to_string(&file) else { continue };
        let output = pointee_ide::compile(&text, &pointee_ide::Target::default());
        let line = |range: &std::ops::Range<usize>| text[..range.start].matches('\n').count() as u64 + 1;
        let of_library: Vec<_> =
            output.diagnostics.iter().map(|it| (json!(it.code), it.range.as_ref().map(line))).collect();

        let built = run(pointee().args(["build", "--format", "json", "-o", "-"]).arg(&file), &[]);
        let printed: serde_json::Value = serde_json::from_slice(&built.stderr).unwrap();
        let of_command =
            printed["diagnostics"].as_array().unwrap().iter().map(|it| (it["code"].clone(), it["line"].as_u64()));
        assert_eq!(Vec::from_iter(of_command), of_library, "{}", file.display());
        assert!(built.stdout == output.binary().unwrap_or_default(), "{}", file.display());

        client.open(URI, &text);
        let published = client.published(URI, 0);
        client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
        // The server puts errors first.
        let mut of_server = Vec::from_iter(published.iter().filter(|it| it["code"] != "cast"));
        of_server.sort_by_key(|it| ["line", "character"].map(|part| it["range"]["start"][part].as_u64()));
        let of_server =
            of_server.iter().map(|it| (it["code"].clone(), it["range"]["start"]["line"].as_u64().unwrap() + 1));
        // The protocol has no place for the whole module. A file for another machine gets one note at its triple.
        let expected = of_library.into_iter().map(|(code, line)| (code, line.unwrap_or(1)));
        if !output.diagnostics.iter().any(|it| it.code == "triple") {
            assert_eq!(Vec::from_iter(of_server), Vec::from_iter(expected), "{}", file.display());
        }
    }
}
