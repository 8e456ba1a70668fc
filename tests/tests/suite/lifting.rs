//! SPIR-V as an input: `llvm-spirv -r`, the ordinary commands, and what a device has against a module.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use fastrand::Rng;
use pointee_lift::{Builtins, Options, lift, to_bitcode};
use pointee_tests::device::{self, Launch};
use pointee_tests::mutation::{judge_lifting, mutate_spirv};
use pointee_tests::{Result, case, compile, compile_with, pointee, run, stdout_of, tool};

use crate::sandbox::{KERNEL, Sandbox};
use crate::toolchain::{assemble, input, link, sums_squares, valid};

/// It needs much that a small device lacks, on the lines that the tests name.
const DEMANDING: &str = "\
float scale(float x);
int count(int n) { return n < 2 ? n : count(n - 1) + count(n - 2); }
void halve(global double *all) { all[0] /= 2; }
kernel void first(global double *all) { halve(all); }
kernel void second(global float *all) { all[0] = scale(count(all[1])); }
";

fn device(name: &str, bits: u32) -> String {
    format!(r#"{{"CL_DEVICE_NAME": "{name}", "CL_DEVICE_IL_VERSION": "SPIR-V_1.0", "CL_DEVICE_ADDRESS_BITS": {bits}}}"#)
}

fn from_opencl(source: &str, flags: &str) -> Vec<u8> {
    let clang = "--target=spirv64 -x cl -cl-std=CL3.0 -O0 -g -S -emit-llvm - -o -".split(' ');
    let ir = stdout_of(tool("clang-22").args(clang), source.as_bytes()).unwrap();
    compile_with(&String::from_utf8_lossy(&ir), flags).unwrap().into_module().unwrap().binary()
}

fn squares() -> Vec<u8> {
    from_opencl(&fs::read_to_string(input("squares.cl")).unwrap(), "-g")
}

fn constants() -> Vec<u8> {
    let assembly = fs::read(input("spec-constants.spvasm")).unwrap();
    stdout_of(tool("spirv-as").args(["--target-env", "spv1.0", "-", "-o", "-"]), &assembly).unwrap()
}

/// The text of a module that this LLVM verifies without a warning.
fn verified(version: u32, module: &[u8]) -> Result<String> {
    let ran = run(tool(&format!("llvm-link-{version}")).args(["-S", "-"]), module);
    let [text, said] = [ran.stdout, ran.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    if ran.status.success() && said.is_empty() { Ok(text) } else { Err(said) }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

#[test]
fn each_dialect_has_its_builtins() {
    let sandbox = Sandbox::new();
    let source = "kernel void k(global int *restrict all, read_only image2d_t image) {
        atomic_add(all, read_imagei(image, (int2)(get_global_id(0))).x); }";
    sandbox.write("k.spv", from_opencl(source, ""));
    for (flags, parts) in [
        ("", &["@_Z13get_global_idj", "@_Z10atomic_addPU3AS1Vii", "@_Z11read_imagei14ocl_image2d_roDv2_i"][..]),
        ("--spirv-target-env=CL2.0", &["@_Z25atomic_fetch_add_explicit", "!kernel_arg_access_qual", "!\"restrict\""]),
        ("--spirv-target-env=SPV-IR", &["__spirv_BuiltInGlobalInvocationIdi(", "target(\"spirv.Image\""]),
        ("--spirv-target-env=SPV-IR --spirv-builtin-format=global", &["@__spirv_BuiltInGlobalInvocationId ="]),
    ] {
        sandbox.pointee(&format!("llvm-spirv {flags} --spirv-ext=+all --spirv-preserve-auxdata -r k.spv")).done();
        [19, 22].into_iter().for_each(|llvm| assert_has(&verified(llvm, &sandbox.read("k.bc")).unwrap(), parts));
    }
}

#[test]
fn the_cases_lift_to_what_llvm_verifies() {
    let dialects = [Builtins::OpenCl12, Builtins::OpenCl20, Builtins::Spirv].into_iter().cycle();
    let files = ["builtins", "debug", "variables"].into_iter().flat_map(|it| case::files_in(&case::folder().join(it)));
    let mut count = 0;
    for (file, builtins) in files.zip(dialects) {
        let Some(module) = compile_with(&fs::read_to_string(&file).unwrap(), "-g").unwrap().module else { continue };
        let mut options = Options::default();
        options.builtins = builtins;
        let bitcode = to_bitcode(&module.binary(), &options).unwrap_or_else(|faults| panic!("{file:?}: {faults:?}"));
        let text = lift(&module.binary(), &options).unwrap().to_string();
        for form in [&bitcode[..], text.as_bytes()] {
            verified(19, form).unwrap_or_else(|error| panic!("{file:?}: {error}"));
        }
        count += 1;
    }
    assert!(count > 30, "{count}");
}

#[test]
fn pocl_runs_kernels_through_pointee() {
    let sandbox = Sandbox::new();
    let translator = link(&sandbox, "llvm-spirv");
    for name in ["running/byval-and-sret.ll", "parallel/atomic-builtins.cl", "parallel/images-sampled.cl"] {
        let text = fs::read_to_string(case::folder().join(name)).unwrap();
        let text = if name.ends_with(".cl") { case::from_opencl(&text).unwrap() } else { text };
        case::run_through(&translator, &text).unwrap_or_else(|error| panic!("{name}: {error}"));
    }
    let launch = Launch::new(constants(), vec![0; 4], 24);
    assert!(device::run_all_through(Some("/bin/false".as_ref()), &[launch])[0].is_err(), "PoCL uses another program");
}

#[test]
fn specialisation_constants_are_listed_and_set() {
    let sandbox = Sandbox::new();
    sandbox.write("c.spv", constants());
    let list = sandbox.pointee("llvm-spirv --spec-const-info c.spv").text();
    let start = "Number of scalar specialization constants in the module = 5\n\
        Spec const id = 1, size in bytes = 4, type = i32\nSpec const id = 2, size in bytes = 1, type = i1\n";
    assert!(list.starts_with(start), "{list}");

    let set = |values: &str| sandbox.shell(&format!("$pointee llvm-spirv '--spec-const={values}' -r -o - c.spv"));
    let text = verified(19, &set("1:i32:9 1:i32:40 2:i8:1 3:i32:1075838976 ").done()).unwrap();
    assert_has(&text, &["store i32 40,", "store i32 7,", "store i32 47,", "select i1 true", "float 2.5"]);
    set("9:i32:1").ends_with(1, "error[spec-const]");
    set("1:i64:1").ends_with(1, "error[spec-const]");
    set("1:i32").ends_with(2, "error[usage]");

    sandbox.pointee("build c.spv -o again.spv").done();
    assert_eq!(sandbox.pointee("llvm-spirv --spec-const-info again.spv").text().lines().count(), 6);
}

#[test]
fn build_lifts_with_lines_and_variables() {
    let sandbox = Sandbox::new();
    sandbox.write("s.spv", squares());
    sandbox.pointee("build s.spv --emit bc").done();
    for module in [sandbox.read("s.bc"), sandbox.pointee("build s.spv --emit ll").done()] {
        let parts = ["define spir_kernel void @test", "#dbg_declare", "DILocation(line: 8", "name: \"seen\""];
        assert_has(&verified(22, &module).unwrap(), &parts);
    }
    verified(19, &sandbox.pointee("build kernel.ll --emit bc -o -").done()).unwrap();
    sandbox.pointee("build s.spv").ends_with(2, "would overwrite the input");
    sandbox.pointee("llvm-spirv s.spv -o x.spv").ends_with(1, "`llvm-spirv -r` turns it into LLVM IR");
}

#[test]
fn build_retargets_links_and_optimises() {
    let sandbox = Sandbox::new();
    sandbox.write("s.spv", squares());
    let old = sandbox.pointee("build s.spv --spirv-version 1.0 --ext -all -g -o -").done();
    assert_has(&valid(&old), &["Version: 1.0", "DebugLocalVariable"]);
    sums_squares(old);
    sums_squares(sandbox.pointee("build s.spv -O2 -o -").done());

    sandbox.write("d.spv", from_opencl(DEMANDING, ""));
    sandbox.write("scale.spv", from_opencl("float scale(float x) { return 2 * x; }", ""));
    assert!(!valid(&sandbox.pointee("build d.spv scale.spv -o -").done()).contains("\"scale\" Import"));
}

#[test]
fn needless_casts_of_another_producer_go_away() {
    let sandbox = Sandbox::new();
    let flags = "--target=spirv64 -x cl -O0 -c - -o -".split(' ');
    let source = "kernel void k(global int4 *all) { int few[4] = {1, 2, 3, 4}; ((global int *)all)[1] = few[all->x]; }";
    sandbox.write("k.spv", stdout_of(tool("clang-22").args(flags), source.as_bytes()).unwrap());
    let casts = |binary: &[u8]| valid(binary).matches("OpBitcast").count();
    assert!(casts(&sandbox.pointee("build k.spv -o -").done()) < casts(&sandbox.read("k.spv")));
}

#[test]
fn check_gives_every_reason_with_its_place() {
    let sandbox = Sandbox::new();
    let mut binary = from_opencl(DEMANDING, "-g");
    binary[5] = 3;
    sandbox.write("d.spv", binary);
    sandbox.write("small.json", format!(r#"{{"devices": [{{"online": [{}]}}]}}"#, device("small", 32)));
    sandbox.pointee("check d.spv").done();
    let json = sandbox.pointee("check d.spv --device small.json --format json").json();
    let reports = json["diagnostics"].as_array().unwrap();
    for (parts, line) in [
        (&["is SPIR-V 1.3", "takes at most 1.0"][..], None),
        (&["64-bit pointers", "OpMemoryModel"], None),
        (&["capability Float64", "%halve", "kernel \"first\""], Some(3)),
        (&["is recursive", "OpFunctionCall", "kernel \"second\""], Some(2)),
        (&["imports \"scale\"", "kernel \"second\""], Some(5)),
    ] {
        let is_it = |it: &&serde_json::Value| parts.iter().all(|part| it["message"].as_str().unwrap().contains(part));
        let report = reports.iter().find(is_it).unwrap_or_else(|| panic!("{parts:?} is not in {json:#}"));
        assert_eq!((report["code"].as_str(), report["source"]["line"].as_u64()), (Some("target"), line), "{report}");
    }
    assert_has(&sandbox.pointee("requirements d.spv").text(), &["1.3", "Float64", "kernel \"first\""]);
}

#[test]
fn a_device_of_the_machine_has_an_index_and_a_name() {
    let sandbox = Sandbox::new();
    let with = |device: &str| sandbox.shell(&format!("PATH=$PWD $pointee check kernel.ll --device '{device}'"));
    with("0").ends_with(2, "`clinfo`, which finds the devices of this machine, is not on PATH");
    let (narrow, wide) = (device("Narrow 770", 32), device("Wide 770", 64));
    let report = format!(r#"{{"devices": [{{"online": [{narrow}]}}, {{"online": [{wide}]}}]}}"#);
    sandbox.write("clinfo", format!("#!/bin/sh\necho '{report}'\n"));
    fs::set_permissions(sandbox.path("clinfo"), fs::Permissions::from_mode(0o755)).unwrap();
    for (narrow, wide) in [("0", "1"), ("narrow", "Wide 770")] {
        with(narrow).ends_with(1, "the device \"Narrow 770\"");
        with(wide).done();
    }
    with("2").ends_with(2, "1: \"Wide 770\"");
    with("770").ends_with(2, "names several devices");
    with("absent.json").ends_with(2, "No such file");
}

#[test]
fn what_is_no_kernel_module_gets_an_error_and_no_output() {
    let sandbox = Sandbox::new();
    let binary = compile(KERNEL).binary();
    let head = "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main \"main\"";
    let mistyped = fs::read_to_string(input("spec-constants.spvasm")).unwrap().replace("%out0 %count", "%out0 %wide");
    for (bytes, message) in [
        (binary[..binary.len() - 2].to_vec(), "the binary is truncated"),
        (binary[..binary.len() - 4].to_vec(), "error[spirv-layout]"),
        ([&binary[..12], &[0xFF; 4], &binary[16..]].concat(), "is above the limit"),
        (assemble(head.as_bytes()), "it has a GLCompute entry point"),
        (assemble(mistyped.as_bytes()), "in `OpStore"),
    ] {
        sandbox.write("bad.spv", bytes);
        for command in ["llvm-spirv -r -o out", "build -o out", "build -O2 -o out", "build --emit bc -o out", "check"] {
            sandbox.pointee(&format!("{command} bad.spv")).ends_with(1, message);
        }
        sandbox.pointee("build kernel.ll bad.spv -o out").ends_with(1, "bad.spv");
        assert!(!sandbox.path("out").exists());
    }
    sandbox.pointee("llvm-spirv -r /dev/zero -o out").ends_with(1, "not a SPIR-V binary");
}

#[test]
fn a_mutated_module_is_refused_or_verifies() {
    let originals = [squares(), constants(), compile(KERNEL).binary()];
    let judge = |seed| {
        let mut rng = Rng::with_seed(seed);
        let original = rng.choice(&originals).unwrap();
        let module = mutate_spirv(&mut rng, original);
        judge_lifting(pointee().get_program().as_ref(), &module, seed).unwrap_or_else(|error| panic!("{seed}: {error}"))
    };
    assert!((0..150).filter(|&seed| judge(seed)).count() > 5);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let kernels =
        (0..400).map(|index| format!("kernel void k{index}(global float *all) {{ all[{index}] = sin(*all); }}"));
    let binary = from_opencl(&kernels.collect::<String>(), "-g");
    let lifted = |jobs| {
        let mut options = Options::default();
        options.jobs = std::num::NonZeroUsize::new(jobs);
        to_bitcode(&binary, &options).unwrap()
    };
    assert!(binary.len() > 128 << 10 && lifted(1) == lifted(3));
}

#[test]
fn check_names_the_first_kernels_and_calls_of_a_recursion() {
    let again = "call void @again()\n";
    let kernels: String =
        (0..7).map(|at| format!("define spir_kernel void @k{at}() {{ {again} ret void }}\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.write("a.ll", format!("define internal void @again() {{ {} ret void }}\n{kernels}", again.repeat(30)));
    sandbox.pointee("build a.ll").done();
    let json = sandbox.pointee("check a.spv --target-env opencl1.2 --format json").json();
    let reports = json["diagnostics"].as_array().unwrap();
    assert_eq!(reports.len(), 20, "{json:#}");
    assert_has(reports[0]["message"].as_str().unwrap(), &[r#"the kernels "k0", "k1", "k2", "k3", "k4" and 2 more"#]);
}
