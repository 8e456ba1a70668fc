//! The library: its builder, its threads, and its log of queries.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::{Arc, Condvar, Mutex};
use std::thread::{self, ThreadId};
use std::time::Duration;

use pointee_compiler::{Builder, Code, Compiler, Context, DisableError, Output, Pass, Stage, Target, Version};
use pointee_ir::{Definition, Diagnostic, Place};
use pointee_tests::Module;

use crate::sandbox::{BROKEN, KERNEL};

/// A module whose kernels have nothing in common.
pub fn many_kernels(count: usize) -> String {
    let kernel = |index| {
        let ty = ["i32", "i64", "i16"][index % 3];
        format!(
            "define spir_kernel void @kernel{index}(ptr addrspace(1) %data) {{
  %old = load {ty}, ptr addrspace(1) %data
  %new = add {ty} %old, {index}
  store {ty} %new, ptr addrspace(1) %data
  ret void
}}
"
        )
    };
    (0..count).map(kernel).collect()
}

fn build(builder: Builder, text: &str) -> Output {
    let mut compiler = builder.finish();
    compiler.set_text(text);
    compiler.build()
}

fn with_jobs(jobs: usize) -> Builder {
    Compiler::builder().jobs(NonZeroUsize::new(jobs).unwrap())
}

/// A pass named `added` that runs a closure.
struct Added<F>(Stage, F);

fn added<F: Fn(&mut Context<'_>, &Definition) -> Option<Definition>>(stage: Stage, run: F) -> Added<F> {
    Added(stage, run)
}

impl<F: Fn(&mut Context<'_>, &Definition) -> Option<Definition> + Send + Sync + 'static> Pass for Added<F> {
    fn name(&self) -> &'static str {
        "added"
    }

    fn stage(&self) -> Stage {
        self.0
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        self.1(ctx, definition)
    }
}

#[test]
fn a_compiler_for_one_build_frees_ir_and_still_answers_everything() {
    let text = many_kernels(3);
    let answers = |builder: Builder| {
        let runs = Arc::new(Mutex::new(0));
        let counted = runs.clone();
        let copy = move |_: &mut Context<'_>, definition: &Definition| {
            *counted.lock().unwrap() += 1;
            Some(definition.clone())
        };
        let mut compiler = builder.add_pass(added(Stage::Typed, copy)).finish();
        compiler.set_text(&text);
        let (built, runs_to_build) = (compiler.build(), *runs.lock().unwrap());
        let (ir, runs_to_print) = (compiler.ir(), *runs.lock().unwrap() - runs_to_build);
        compiler.set_text(text.replace("%old, 1", "%old, 7"));
        ((built, ir, compiler.build(), compiler.ir_after("builtins")), [runs_to_build, runs_to_print])
    };
    let (keeping, freeing) = (answers(Compiler::builder()), answers(Compiler::builder().for_one_build()));
    assert_eq!(keeping.0, freeing.0);
    assert_eq!([keeping.1, freeing.1], [[3, 0], [3, 3]]);
}

#[test]
fn any_number_of_jobs_gives_the_same_bytes() {
    let text = many_kernels(900);
    let alone = Module::checked(build(with_jobs(1), &text)).unwrap();
    for jobs in [2, 7] {
        assert!(build(with_jobs(jobs), &text).words() == Some(alone.words()), "{jobs} jobs");
    }
}

/// The threads that compile a text. The first waits until there are `expected`, so that it cannot do all the work.
fn threads_used(builder: Builder, text: &str, expected: usize) -> HashSet<ThreadId> {
    let shared = Arc::new((Mutex::new(HashSet::new()), Condvar::new()));
    let result = shared.clone();
    let note_thread = added(Stage::Untyped, move |_, _| {
        let mut threads = shared.0.lock().unwrap();
        if threads.insert(thread::current().id()) {
            shared.1.notify_all();
            drop(shared.1.wait_timeout_while(threads, Duration::from_secs(60), |threads| threads.len() < expected));
        }
        None
    });
    build(builder.add_pass(note_thread), text);
    result.0.lock().unwrap().clone()
}

#[test]
fn only_a_large_module_gets_threads() {
    assert_eq!(threads_used(with_jobs(3), &many_kernels(30), 1), HashSet::from([thread::current().id()]));
    assert_eq!(threads_used(with_jobs(3), &many_kernels(900), 3).len(), 3);
}

#[test]
fn a_panic_in_a_pass_reaches_the_caller() {
    let faulty = added(Stage::Typed, |_, definition| {
        assert!(definition.name().as_str() != "kernel450", "on purpose");
        None
    });
    let payload = thread::spawn(|| build(with_jobs(3).add_pass(faulty), &many_kernels(900))).join().unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"on purpose"));
}

#[test]
fn an_added_pass_reports_once_and_can_be_disabled() {
    const SEEN: Code = Code::warning("seen", "");
    let builder = Compiler::builder().add_pass(added(Stage::Typed, |ctx, definition| {
        (0..2).for_each(|_| ctx.report(Diagnostic::new(&SEEN, Place::Definition(definition.name()), "seen")));
        None
    }));
    let output = build(builder.clone(), KERNEL);
    let places: Vec<_> = output.diagnostics().iter().map(|report| &KERNEL[report.range.clone().unwrap()]).collect();
    assert_eq!(places, ["@saxpy"]);
    assert_eq!(build(builder.disable_pass("added").unwrap(), KERNEL).diagnostics(), []);
}

#[test]
fn only_an_optional_pass_can_be_disabled() {
    let error = |name| Compiler::builder().disable_pass(name).err();
    assert_eq!(error("bitcasts"), None);
    assert_eq!(error("legalize"), Some(DisableError::Required { name: "legalize".into() }));
    assert_eq!(error("deduce"), Some(DisableError::Required { name: "deduce".into() }));
    assert_eq!(
        error("other"),
        Some(DisableError::Unknown { name: "other".into(), optional: vec!["imports", "bitcasts"] })
    );
}

#[test]
fn the_verifier_names_the_pass_that_broke_the_ir() {
    let change_result = added(Stage::Untyped, |ctx, definition| {
        let mut broken = definition.clone();
        broken.header_mut().ty = ctx.header(pointee_ir::Symbol::new("wide")).unwrap().ty;
        Some(broken)
    });
    let text = "define i32 @narrow() {\n  ret i32 0\n}\ndeclare i64 @wide()\n";
    let output = build(Compiler::builder().add_pass(change_result).verify_each_pass(), text);
    let [report] = output.diagnostics() else { panic!("{output:?}") };
    assert!(*report.code == Code::INTERNAL && report.message.starts_with("the pass `added` broke"), "{report:?}");
}

#[test]
fn the_log_names_the_passes_that_an_edit_reruns() {
    let mut compiler = Compiler::builder().record_executions().finish();
    let mut legalized = |text: &str| {
        compiler.set_text(text);
        compiler.build();
        let executions = compiler.take_executions().into_iter();
        executions
            .filter(|execution| execution.query == "legalize")
            .flat_map(|execution| execution.item)
            .collect::<Vec<_>>()
    };
    let text = many_kernels(3);
    assert_eq!(legalized(&text), ["kernel0", "kernel1", "kernel2"]);
    assert_eq!(legalized(&format!("; A comment.\n{text}")), [""; 0]);
    assert_eq!(legalized(&text.replace("%old, 1", "%old, 9")), ["kernel1"]);
}

#[test]
fn a_series_of_changes_ends_as_a_cold_build_does() {
    let mut compiler = Compiler::new();
    assert_eq!(compiler.build(), build(Compiler::builder(), ""));
    for text in [KERNEL, BROKEN, "", &many_kernels(4), KERNEL] {
        compiler.set_text(text);
        assert_eq!(compiler.build(), build(Compiler::builder(), text));
    }
    let mut target = Target::default();
    target.max_version = Some(Version(4));
    compiler.set_target(target);
    assert_eq!(
        compiler.build().words(),
        Some(pointee_tests::compile_with(KERNEL, "--spirv-version 1.4").unwrap().module.unwrap().words())
    );
}

#[test]
fn a_clone_answers_on_another_thread() {
    let mut compiler = Compiler::new();
    compiler.set_text(KERNEL);
    let snapshot = compiler.clone();
    assert_eq!(thread::spawn(move || snapshot.build()).join().unwrap(), compiler.build());
}

/// This is no case file, because LLVM takes only the width of an address here and so cannot be its oracle.
#[test]
fn an_address_becomes_an_integer_of_any_width() {
    for (from, to, count) in [("ptr", "i128", 1), ("ptr", "i7", 1), ("ptr", "i1", 1), ("<2 x ptr>", "<2 x i1>", 2)] {
        let text = format!("define {to} @f({from} %p) {{\n%a = ptrtoaddr {from} %p to {to}\nret {to} %a\n}}");
        assert_eq!(pointee_tests::compile(&text).operands_of(spirv::Op::ConvertPtrToU).count(), count, "{to}");
    }
}
