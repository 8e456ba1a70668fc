//! Exactly which queries run again after an edit, read from salsa's events.

use std::collections::BTreeSet;

use pointee_compiler::{Builder, Compiler, Execution};
use pointee_example_pass::DoubleBuffers;

/// `@relay` hands its pointer to `@scale`, and so the two are connected. `@count` and `@walk` stand alone.
pub const MODULE: &str = r#"target triple = "spirv64-unknown-unknown"

%cell = type { i32, ptr addrspace(1) }

@limit = addrspace(1) global i32 7

define spir_func void @scale(ptr addrspace(1) %p) #0 {
  %old = load float, ptr addrspace(1) %p, !tbaa !0
  %new = fmul float %old, 2.0
  store float %new, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @relay(ptr addrspace(1) %p) #1 {
  call spir_func void @scale(ptr addrspace(1) %p) #0
  ret void
}

define spir_kernel void @count(ptr addrspace(1) %p) #1 !reqd_work_group_size !3 {
  %1 = load i32, ptr addrspace(1) %p
  store i32 %1, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @walk(ptr addrspace(1) %cell) {
  %at = getelementptr inbounds %cell, ptr addrspace(1) %cell, i64 0, i32 1
  %next = load ptr addrspace(1), ptr addrspace(1) %at
  %tag = getelementptr inbounds i8, ptr addrspace(1) %next, i64 16
  store i32 0, ptr addrspace(1) %tag
  store i32 0, ptr addrspace(1) @limit
  ret void
}

attributes #0 = { noinline nounwind }
attributes #1 = { convergent }

!0 = !{!1, !1, i64 0}
!1 = !{!"float", !2, i64 0}
!2 = !{!"root"}
!3 = !{i32 8, i32 1, i32 1}
"#;

const EARLY: [&str; 4] = ["reachability", "builtins", "legalize", "deduce/summary"];
const LATE: [&str; 5] = ["deduce", "phis", "bitcasts", "code", "of_item"];

struct Reruns(Vec<Execution>);

impl Reruns {
    #[track_caller]
    fn after(edited: &str) -> Self {
        Self::with(Compiler::builder(), edited)
    }

    #[track_caller]
    fn with(builder: Builder, edited: &str) -> Self {
        assert_ne!(edited, MODULE);
        let mut compiler = builder.record_executions().finish();
        compiler.set_text(MODULE);
        assert!(compiler.build().words().is_some());
        let cold = Self(compiler.take_executions());
        for query in EARLY.into_iter().chain(LATE).chain([PARSE, "plan"]) {
            assert_ne!(cold.count(query), 0, "a cold build runs no query named `{query}`");
        }
        compiler.set_text(edited);
        assert!(compiler.build().words().is_some());
        Self(compiler.take_executions())
    }

    fn count(&self, query: &str) -> usize {
        self.0.iter().filter(|execution| execution.query == query).count()
    }

    /// Asserts that each of the queries ran for just these items.
    #[track_caller]
    fn ran(&self, queries: &[&str], items: &[&str]) {
        for &query in queries {
            let found = self.0.iter().filter(|each| each.query == query).filter_map(|each| each.item.as_deref());
            assert_eq!(found.collect::<BTreeSet<_>>(), items.iter().copied().collect(), "{query}");
        }
    }

    #[track_caller]
    fn ran_no_pass(&self) {
        self.ran(&EARLY, &[]);
        self.ran(&LATE, &[]);
        assert_eq!((self.count("share_links"), self.count("plan")), (0, 0));
    }
}

const PARSE: &str = "read_item";

fn function(name: &str) -> &'static str {
    let header = MODULE.find(&format!("void @{name}(")).unwrap();
    let start = MODULE[..header].rfind("define").unwrap();
    &MODULE[start..start + MODULE[start..].find("\n}\n").unwrap() + 3]
}

#[test]
fn a_comment_or_blank_line_reruns_no_pass() {
    let inside = Reruns::after(&MODULE.replace("  %new = fmul", "\n  ; Twice as much.\n  %new = fmul"));
    inside.ran(&[PARSE], &["scale"]);
    inside.ran_no_pass();

    let between = Reruns::after(&format!("; A module.\n\n{}", MODULE.replace("\ndefine", "\n\n; Next.\ndefine")));
    between.ran(&[PARSE], &[]);
    between.ran_no_pass();
}

#[test]
fn renumbering_reruns_no_pass() {
    let swapped = |text: &str, a: &str, b: &str| text.replace(a, "\0").replace(b, a).replace('\0', b);
    Reruns::after(&swapped(MODULE, "#0", "#1")).ran_no_pass();
    Reruns::after(&swapped(MODULE, "!0", "!3").replace("!2", "!20")).ran_no_pass();
    Reruns::after(&MODULE.replace("%1", "%5")).ran_no_pass();
}

#[test]
fn a_body_edit_that_keeps_the_summary_reruns_that_function_and_no_solve() {
    let arithmetic = MODULE.replace("fmul float %old, 2.0", "fadd float %old, 3.0");
    let another_load = MODULE.replace("  %new = fmul", "  %again = load float, ptr addrspace(1) %p\n  %new = fmul");
    let local_pointer =
        MODULE.replace("  %new = fmul", "  %slot = alloca i16\n  store i16 1, ptr %slot\n  %new = fmul");
    for edited in [arithmetic, another_load, local_pointer] {
        let reruns = Reruns::after(&edited);
        reruns.ran(&[PARSE], &["scale"]);
        reruns.ran(&EARLY, &["scale"]);
        reruns.ran(&LATE, &["scale"]);
        assert_eq!((reruns.count("share_links"), reruns.count("plan"), reruns.count("deduce/parts")), (0, 0, 0));
    }
}

#[test]
fn a_new_pointee_solves_one_group_and_reruns_the_functions_whose_facts_changed() {
    let reruns = Reruns::after(&MODULE.replace(function("scale"), &function("scale").replace("float", "half")));
    reruns.ran(&[PARSE], &["scale"]);
    reruns.ran(&EARLY, &["scale"]);
    assert_eq!(reruns.count("plan"), 1);
    reruns.ran(&LATE, &["relay", "scale"]);
}

#[test]
fn new_evidence_for_the_same_pointee_leaves_the_connected_functions_alone() {
    let next =
        "  %next = getelementptr float, ptr addrspace(1) %p, i64 1\n  store float %old, ptr addrspace(1) %next\n";
    let reruns = Reruns::after(&MODULE.replace("  %new = fmul", &format!("{next}  %new = fmul")));
    assert_eq!(reruns.count("plan"), 1);
    reruns.ran(&LATE, &["scale"]);
}

#[test]
fn adding_removing_renaming_or_moving_a_function_parses_no_other() {
    let count = function("count");
    let edits: [(String, &[&str]); 4] = [
        (MODULE.replace(count, &format!("{}\n{count}", count.replace("@count", "@added"))), &["added"]),
        (MODULE.replace(count, ""), &[]),
        (MODULE.replace("@count", "@tally"), &["tally"]),
        (MODULE.replace(count, "").replace("@limit =", &format!("{count}@limit =")), &[]),
    ];
    for (edited, changed) in edits {
        let reruns = Reruns::after(&edited);
        reruns.ran(&[PARSE], changed);
        reruns.ran(&EARLY, changed);
        reruns.ran(&LATE, changed);
        reruns.ran(&["deduce/parts"], changed);
        assert_eq!(reruns.count("plan"), 0);
    }
}

#[test]
fn an_editor_solves_only_when_a_summary_changes() {
    let mut compiler = Compiler::builder().for_editor().record_executions().finish();
    compiler.set_text(MODULE);
    assert_eq!(compiler.diagnostics(), []);
    let mut replace = |old: &str, new: &str| {
        let start = compiler.text().find(old).unwrap();
        compiler.take_executions();
        compiler.edit_text(start..start + old.len(), new);
        (
            compiler.diagnostics().len(),
            Vec::from_iter(compiler.casts().into_iter().map(|cast| cast.definition)),
            Reruns(compiler.take_executions()),
        )
    };
    replace("2.0", "3.0");
    let (errors, _, reruns) = replace("3.0", "4.0");
    reruns.ran(&LATE, &["scale"]);
    assert_eq!((errors, reruns.count("share_links")), (0, 0));

    assert_eq!(replace("4.0", "%missing").0, 1);
    assert_eq!(replace("%missing", "4.0").0, 0);
    let (errors, casts, reruns) = replace("  call spir_func", "  store i16 0, ptr addrspace(1) %p\n  call spir_func");
    assert_eq!((errors, casts, reruns.count("plan")), (0, vec!["relay".to_owned()], 1));
}

#[test]
fn an_added_pass_reads_facts_and_is_cached() {
    let builder = || Compiler::builder().add_pass(DoubleBuffers);
    let doubles = MODULE.replace(function("scale"), &function("scale").replace("float", "double"));
    Reruns::with(builder(), &format!("; Nothing new.\n{MODULE}")).ran(&["double-buffers"], &[]);
    Reruns::with(builder(), &doubles).ran(&["double-buffers"], &["relay", "scale"]);

    let mut compiler = builder().finish();
    compiler.set_text(MODULE);
    assert_eq!(compiler.diagnostics(), []);
    compiler.set_text(doubles.as_str());
    let reports = compiler.diagnostics();
    assert_eq!(reports.iter().map(|report| report.code.name).collect::<Vec<_>>(), ["double-buffer"]);
    assert_eq!(pointee_tests::line_of(&doubles, &reports[0]), Some(14));
}

#[test]
fn the_needs_of_a_circle_of_types_do_not_depend_on_where_an_earlier_text_entered_it() {
    let circle = "%a = type { ptr, i16 }
        %b = type { ptr, double }
        define void @link(ptr %a) {
          %next = getelementptr %a, ptr %a, i64 0, i32 0
          %b = load ptr, ptr %next
          %back = getelementptr %b, ptr %b, i64 0, i32 0
          store ptr %a, ptr %back
          call void @of_a(ptr %a)
          call void @of_b(ptr %b)
          ret void
        }";
    let [a, b] = ["a", "b"].map(|name| format!("define void @of_{name}(ptr %p) {{ ret void }}"));
    let [earlier, later] = [[&a, &b], [&b, &a]].map(|[first, second]| format!("{first}\n{second}\n{circle}"));
    let [mut edited, mut fresh] = [Compiler::new(), Compiler::new()];
    edited.set_text(earlier);
    assert!(edited.build().binary().is_some());
    edited.set_text(later.as_str());
    fresh.set_text(later);
    assert_eq!(edited.requirements(), fresh.requirements());
}
