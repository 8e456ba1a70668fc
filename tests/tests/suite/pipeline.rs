//! Inserting, replacing and removing passes, and what each stage's contract catches.

use pointee_compiler::{
    Code, Collected, Compiler, Context, Declared, Deduction, Link, ModulePass, Output, Pass, Pipeline, PipelineError,
    Program, RequirementCollector, Stage, Summary, View,
};
use pointee_ir::{Cast, Db, Definition, Diagnostic, Linkage, Op, Place, Rewrite, Symbol, Type, Version};
use pointee_tests::{Module, case, line_of};

use crate::sandbox::{KERNEL, Sandbox};

/// The phi's operands have two pointees.
const MEETING: &str = "@a = addrspace(1) global i32 0
@b = addrspace(1) global float 0.0
define i32 @meet(i1 %which) {
entry:
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %p = phi ptr addrspace(1) [ @a, %entry ], [ @b, %other ]
  %x = load i32, ptr addrspace(1) %p
  ret i32 %x
}
";

struct Named<F>(&'static str, Stage, F);

fn pass<F: Fn(&mut Context<'_>, &Definition) -> Option<Definition>>(name: &'static str, at: Stage, run: F) -> Named<F> {
    Named(name, at, run)
}

impl<F: Fn(&mut Context<'_>, &Definition) -> Option<Definition> + Send + Sync + 'static> Pass for Named<F> {
    fn name(&self) -> &'static str {
        self.0
    }

    fn stage(&self) -> Stage {
        self.1
    }

    fn run(&self, ctx: &mut Context<'_>, definition: &Definition) -> Option<Definition> {
        self.2(ctx, definition)
    }
}

impl<F: Send + Sync + 'static> Deduction for Named<F> {}

fn idle(name: &'static str, stage: Stage) -> impl Pass + Deduction {
    pass(name, stage, |_, _| None)
}

fn compiler(pipeline: Pipeline, text: &str) -> Compiler {
    let mut compiler = Compiler::builder().pipeline(pipeline).finish();
    compiler.set_text(text);
    compiler
}

fn build(pipeline: Pipeline, text: &str) -> Output {
    let compiler = compiler(pipeline, text);
    let output = compiler.build();
    assert_eq!(compiler.diagnostics(), output.diagnostics());
    output
}

#[track_caller]
fn first_fault(pipeline: Pipeline, text: &str) -> String {
    let output = build(pipeline, text);
    assert!(output.words().is_none() && *output.diagnostics()[0].code == Code::INTERNAL, "{output:?}");
    output.diagnostics()[0].message.clone()
}

fn names(pipeline: &Pipeline) -> String {
    pipeline.passes().iter().map(|pass| pass.name).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_pass_goes_before_or_after_any_other() -> Result<(), PipelineError> {
    let pipeline = Pipeline::default()
        .insert_before("legalize", idle("a", Stage::Untyped))?
        .insert_before("deduce", idle("b", Stage::Untyped))?
        .insert_after("deduce", idle("c", Stage::Typed))?
        .replace("bitcasts", idle("d", Stage::Typed))?
        .insert_before("select", idle("e", Stage::Typed))?;
    assert!(names(&pipeline).ends_with("a legalize imports b deduce c phis d e select requirements"), "{pipeline:?}");
    Module::checked(build(pipeline, MEETING)).unwrap();
    Ok(())
}

#[test]
fn a_change_that_makes_no_sense_says_why() {
    let error = |changed: Result<Pipeline, PipelineError>| changed.unwrap_err().to_string();
    let default = Pipeline::default;
    assert!(error(default().remove("legalise")).contains("legalize, imports, deduce"));
    assert!(error(default().insert_after("phis", idle("a", Stage::Untyped))).contains("stage Typed"));
    assert!(error(default().insert_after("phis", idle("bitcasts", Stage::Typed))).contains("already"));
    assert!(error(default().remove("select")).contains("no ordinary pass"));
}

#[test]
fn a_pass_that_breaks_its_stage_is_named() -> Result<(), PipelineError> {
    let narrow = || {
        pass("narrow", Stage::Untyped, |_, definition| {
            let mut definition = definition.clone();
            definition.body.rewrite(|builder, value| {
                if builder.op(value) == Op::Return {
                    builder.cast(Cast::Trunc, builder.operands(value)[0], Type::int(24));
                }
                Rewrite::Keep
            });
            Some(definition)
        })
    };
    Module::checked(build(Pipeline::default().insert_before("legalize", narrow())?, MEETING)).unwrap();
    let fault = first_fault(Pipeline::default().insert_after("legalize", narrow())?, MEETING);
    assert!(fault.starts_with("the pass `narrow` broke") && fault.contains("`i24`"), "{fault}");
    let fault = first_fault(Pipeline::default().with_deduction(idle("lazy", Stage::Untyped)), MEETING);
    assert!(fault.starts_with("the pass `lazy` broke") && fault.contains("no pointees"), "{fault}");
    assert!(first_fault(Pipeline::default().replace("phis", idle("lazy", Stage::Typed))?, MEETING).contains("`lazy`"));
    Ok(())
}

#[test]
fn a_removed_pass_is_missed_only_where_it_had_work() -> Result<(), PipelineError> {
    let without = |name| Pipeline::default().remove(name);
    assert!(!names(&without("phis")?).contains("phis"));
    Module::checked(build(without("phis")?, KERNEL)).unwrap();
    assert!(first_fault(without("phis")?, MEETING).starts_with("the pass `phis` was removed"));
    assert!(first_fault(without("legalize")?, "define i24 @f() { ret i24 0 }").contains("`legalize` was removed"));
    Ok(())
}

#[test]
fn without_deduction_every_case_about_types_is_still_valid() -> Result<(), PipelineError> {
    let pipeline = Pipeline::default().remove("deduce")?;
    for file in ["typing", "deduction"].iter().flat_map(|folder| case::files_in(&case::folder().join(folder))) {
        let text = std::fs::read_to_string(&file).unwrap();
        if build(Pipeline::default(), &text).words().is_some() {
            Module::checked(build(pipeline.clone(), &text)).unwrap_or_else(|it| panic!("{}: {it}", file.display()));
        }
    }
    assert_eq!(compiler(pipeline, KERNEL).pointer_types()[0].ty, "i8 addrspace(1)*");
    Ok(())
}

#[test]
fn requirements_can_be_replaced_and_removed() -> Result<(), PipelineError> {
    struct Recent;
    impl RequirementCollector for Recent {
        fn collect(&self, db: &dyn Db, program: &Program<'_>) -> Collected {
            let mut found = Declared.collect(db, program);
            found.version.what = Version(5);
            let helpers = program.units.iter().filter(|unit| !unit.fragment.is_entry_point());
            let refuse = |place| Diagnostic::new(&Code::UNSUPPORTED, place, "only kernels are allowed");
            found.diagnostics.extend(helpers.map(|unit| refuse(unit.fragment.place(None))));
            found
        }
    }
    let (recent, kernel) = (Pipeline::default().with_requirements(Recent), "define spir_kernel void @k() { ret void }");
    assert_eq!(Module::checked(build(recent.clone(), kernel)).unwrap().words()[1], 0x1_0500);
    assert_eq!(build(recent, MEETING).diagnostics()[0].message, "only kernels are allowed");

    let without = Pipeline::default().remove("requirements")?;
    assert!(!build(without.clone(), "define double @f() { ret double 0.0 }").assembly().unwrap().contains("Float64"));
    assert!(build(without, "define void @f(target(\"other\") %x) { ret void }").words().is_none());
    Ok(())
}

#[test]
fn a_pass_sees_other_items_as_its_own_stage_receives_them() -> Result<(), PipelineError> {
    const SEEN: Code = Code::note("seen", "");
    let look = |name, stage| {
        pass(name, stage, move |ctx, definition| {
            let message = format!("{name}: {}", ctx.header(Symbol::new("callee")).unwrap().ty);
            ctx.report(Diagnostic::new(&SEEN, Place::Definition(definition.name()), message));
            None
        })
    };
    let pipeline = Pipeline::default()
        .with_pass(look("early", Stage::Untyped))
        .insert_after("legalize", look("legal", Stage::Untyped))?
        .with_pass(look("typed", Stage::Typed));
    let text = "declare void @other()\ndefine i24 @callee(ptr %p) {\n store float 0.0, ptr %p\n ret i24 0\n}";
    let seen: Vec<_> = build(pipeline, text).diagnostics()[..3].iter().map(|it| it.message.clone()).collect();
    assert_eq!(seen, ["early: i24 (ptr)", "legal: i32 (ptr)", "typed: i32 (float*)"]);
    Ok(())
}

/// Gives each function an exported twin.
struct Twins;

impl ModulePass for Twins {
    type Fragment = ();
    type Part = ();
    type Notes = ();

    fn name(&self) -> &'static str {
        "twins"
    }

    fn stage(&self) -> Stage {
        Stage::Untyped
    }

    fn adds_items(&self) -> bool {
        true
    }

    fn summarize(&self, _: View<'_>, _: &Definition) -> Summary<()> {
        [].into_iter().collect()
    }

    fn links(&self, _: &()) -> impl IntoIterator<Item = Link> {
        []
    }

    fn plan(&self, _: View<'_>, _: &[(Symbol, &())]) -> Vec<()> {
        Vec::new()
    }

    fn rewrite(&self, ctx: &mut Context<'_>, definition: &Definition, _: &(), _: &[&()]) -> Option<Definition> {
        let mut twin = definition.header.signature().map(|_| definition.clone())?;
        let header = twin.header_mut();
        (header.name, header.linkage) = (Symbol::new(&format!("{}.twin", header.name)), Linkage::External);
        ctx.add_copy(twin);
        ctx.discard();
        None
    }
}

#[test]
fn an_added_item_is_compiled_and_reported_at_its_origin() {
    let mut compiler = compiler(Pipeline::default().with_pass(Twins), MEETING);
    assert!(Module::checked(compiler.build()).unwrap().assembly().contains("\"meet.twin\" Export"));
    let text = MEETING.replace("@meet", "@wide").replace("  ret", "  %y = sitofp i32 %x to fp128\n  ret");
    compiler.set_text(text.as_str());
    let reports = compiler.diagnostics();
    assert_eq!((reports.len(), line_of(&text, &reports[0])), (1, Some(11)), "{reports:?}");
    compiler.set_text(MEETING.replace("@meet", "@other"));
    let assembly = compiler.build().assembly().unwrap();
    assert!(assembly.contains("\"other.twin\"") && !assembly.contains("meet") && !assembly.contains("wide"));
}

#[test]
fn the_command_lists_the_passes_and_prints_after_any() {
    let sandbox = Sandbox::new();
    let listed = sandbox.pointee("passes").text();
    let first_words: Vec<_> = listed.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(first_words.join(" "), names(&Pipeline::default()));
    sandbox.write("odd.ll", "define i24 @f(ptr %p) {\n  %x = load i24, ptr %p\n  ret i24 %x\n}\n");
    let printed = &sandbox.pointee("check odd.ll --print-after builtins,legalize --format json").json()["printed"];
    let has = |at: usize, text| printed[at]["ir"].as_str().unwrap().contains(text);
    assert!(has(0, "i24 @f(ptr") && has(1, "i32 @f(ptr"), "{printed}");
    sandbox.pointee("check odd.ll --print-after deduce").ends_with(0, "; After the pass `deduce`");
    sandbox.pointee("check odd.ll --print-after select").ends_with(2, "legalize, imports, deduce");
}
