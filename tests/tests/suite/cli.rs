//! The commands `build` and `check`: flags, exit codes and diagnostics.

use pointee_tests::{compile, pointee, stdout_of, tool};
use serde_json::json;

use crate::sandbox::{KERNEL, Sandbox};

#[test]
fn help_and_version() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.pointee("--version").text(), format!("pointee {}\n", env!("CARGO_PKG_VERSION")));
    assert!(sandbox.pointee("--help").text().contains("Usage: pointee <COMMAND>"));
    assert!(sandbox.pointee("build --help").text().contains("--emit"));
}

#[test]
fn build_writes_the_named_file_or_one_beside_the_input() {
    let sandbox = Sandbox::new();
    sandbox.pointee("build kernel.ll -o named").done();
    sandbox.pointee("build kernel.ll").done();
    assert_eq!(sandbox.files(), ["broken.ll", "kernel.ll", "kernel.spv", "named"]);
    assert_eq!([sandbox.read("named"), sandbox.read("kernel.spv")], [0; 2].map(|_| compile(KERNEL).binary()));
}

#[test]
fn a_dash_is_a_standard_stream() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(pointee().args(["build", "-"]), KERNEL.as_bytes()).done(), compile(KERNEL).binary());
    assert_eq!(sandbox.pointee("build kernel.ll -o -").done(), compile(KERNEL).binary());
    sandbox.shell("$pointee check - < broken.ll").ends_with(1, "<stdin>:2:24");
}

#[test]
fn assembly_assembles_to_a_valid_module() {
    let assembly = Sandbox::new().pointee("build kernel.ll --emit asm").text();
    assert!(assembly.contains("OpEntryPoint Kernel"), "{assembly}");
    let binary = stdout_of(tool("spirv-as").args(["-", "-o", "-"]), assembly.as_bytes()).unwrap();
    stdout_of(tool("spirv-val").arg("-"), &binary).unwrap();
    assert_eq!(binary.len(), compile(KERNEL).binary().len());
}

#[test]
fn ir_is_printed_after_the_passes() {
    let ir = Sandbox::new().pointee("build kernel.ll --emit ll").text();
    assert!(ir.contains("spir_kernel void @saxpy(") && !ir.contains("get_global_id"), "{ir}");
}

#[test]
fn check_is_silent_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let ran = sandbox.pointee("check kernel.ll");
    assert_eq!((ran.code, ran.stdout.len(), ran.stderr.as_str()), (Some(0), 0, ""));
    assert_eq!(sandbox.files(), ["broken.ll", "kernel.ll"]);
}

#[test]
fn one_run_shows_every_error_with_its_place_and_line() {
    for command in ["check broken.ll", "build broken.ll"] {
        let ran = Sandbox::new().pointee(command);
        ran.ends_with(1, "--> broken.ll:2:24\n");
        ran.ends_with(1, "2 |   %sum = add i32 1234, %missing\n  |                        ^^^^^^^^");
        ran.ends_with(1, "--> broken.ll:7:12\n");
        ran.ends_with(1, "2 errors");
    }
}

#[test]
fn json_holds_places_and_escapes_names() {
    let sandbox = Sandbox::new();
    let name = "a \"quoted\"\n\\.ll";
    sandbox.write(name, sandbox.read("broken.ll"));
    let ran = sandbox.run(pointee().args(["check", "--format", "json", name]), &[]);
    assert_eq!((ran.code, ran.stderr.as_str()), (Some(1), ""));
    let first = &ran.json()["diagnostics"][0];
    let members = ["severity", "file", "line", "column", "end_line", "end_column"].map(|member| &first[member]);
    assert_eq!(json!(members), json!(["error", name, 2, 24, 2, 32]));
    assert_eq!(sandbox.pointee("check kernel.ll --format json").json(), json!({ "diagnostics": [] }));
    assert_eq!(sandbox.pointee("check absent.ll --format json").json()["diagnostics"][0]["code"], "io");
}

#[test]
fn json_leaves_standard_output_to_the_module() {
    let ran = Sandbox::new().pointee("build kernel.ll -o - --format json");
    ran.ends_with(0, r#"{"diagnostics":[]}"#);
    assert_eq!(ran.stdout, compile(KERNEL).binary());
}

#[test]
fn timings_name_each_stage_and_leave_the_output_alone() {
    let ran = Sandbox::new().pointee("build kernel.ll -o - --timings");
    let stages: Vec<_> = ran.stderr.lines().filter_map(|line| line.split(' ').next()).collect();
    for stage in ["read", "parse", "legalize", "deduce", "bitcasts", "select", "emit", "total"] {
        assert!(stages.contains(&stage), "{stage} is not in {stages:?}");
    }
    assert_eq!(ran.done(), compile(KERNEL).binary());
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        ("", "Usage"),
        ("build", "<IN>"),
        ("build kernel.ll --emit elf", "spv, asm, ll"),
        ("build kernel.ll --jobs 0", "--jobs"),
        ("build kernel.ll --spirv-version 2.0", "1.0 to 1.6"),
        ("build kernel.ll --disable-pass legalize", "is required"),
        ("check kernel.ll --disable-pass nonsense", "can be disabled: imports, bitcasts"),
    ] {
        sandbox.pointee(arguments).ends_with(2, message);
    }
    assert_eq!(sandbox.files(), ["broken.ll", "kernel.ll"]);
}

#[test]
fn errors_in_one_huge_line_get_short_excerpts() {
    let sandbox = Sandbox::new();
    let instructions: String = (0..2000).map(|index| format!("%v{index} = add i32 1, %missing{index} ")).collect();
    let text = format!("define void @f() {{ {instructions} ret void }}");
    sandbox.write("line.ll", &text);
    let ran = sandbox.pointee("check line.ll");
    ran.ends_with(1, &format!("--> line.ll:1:{}\n", text.find("%missing1999").unwrap() + 1));
    assert!(ran.stderr.lines().all(|line| line.len() < 250));
}

#[test]
fn threads_start_under_a_limit_on_address_space() {
    let sandbox = Sandbox::new();
    sandbox.write("many.ll", crate::compiler::many_kernels(600));
    let limited = sandbox.shell("ulimit -v 4194304; $pointee build many.ll -o - --jobs 1000").done();
    assert!(limited == sandbox.pointee("build many.ll -o - --jobs 1").done());
}

#[test]
fn help_and_manual_pages_open_with_the_summary_of_the_command() {
    let sandbox = Sandbox::new();
    sandbox.pointee("manual pages").done();
    let help = sandbox.pointee("--help").text();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        listed.filter_map(|line| line.trim().split_once(' ')).filter(|row| row.0 != "help").collect();
    assert!(commands.len() > 10);
    for (command, summary) in commands {
        let summary = summary.trim();
        assert_eq!(sandbox.pointee(&format!("help {command}")).text().lines().next(), Some(summary));
        let page = String::from_utf8(sandbox.read(&format!("pages/pointee-{command}.1"))).unwrap();
        assert!(page.contains(summary.split(['\'', '-']).next().unwrap()), "{page}");
    }
}

#[test]
fn an_unknown_extension_gets_a_warning_with_the_nearest_known_one() {
    let sandbox = Sandbox::new();
    let misspelt = "build kernel.ll --ext +SPV_KHR_linkonce,-SPV_INTEL_subgroups";
    sandbox.pointee(misspelt).ends_with(0, "warning[unknown-extension]");
    sandbox.pointee(misspelt).ends_with(0, "the nearest known one is `SPV_KHR_linkonce_odr`");
    let known =
        "check kernel.ll --format json --ext +SPV_INTEL_cache_controls,+SPV_EXT_relaxed_printf_string_address_space";
    assert_eq!(sandbox.pointee(known).json()["diagnostics"], serde_json::json!([]));
}
