//! `pointee requirements`, and the flags that describe a target.

pub mod hints;

use std::process::Output;

use pointee_tests::{pointee, run};
use serde_json::{Value, json};

const KERNEL: &str = "\
define spir_kernel void @share(ptr addrspace(1) %out, float %x) {
  %wide = fpext float %x to double
  %first = call double @_Z23intel_sub_group_shuffledj(double %wide, i32 0)
  store double %first, ptr addrspace(1) %out
  ret void
}
declare double @_Z23intel_sub_group_shuffledj(double, i32)
";

fn requirements(flags: &[&str]) -> Output {
    run(pointee().args(["requirements", "-"]).args(flags), KERNEL.as_bytes())
}

/// Checks the kernel against a device that has what it needs, changed by `edit`. Gives each error's line and message.
fn errors_on_device(edit: impl FnOnce(&mut Value)) -> Vec<(Value, String)> {
    let output = on_device(&["requirements", "--format", "json"], KERNEL, edit);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    let errors = answer["diagnostics"].as_array().unwrap().iter();
    errors.map(|error| (error["line"].clone(), error["message"].as_str().unwrap().to_owned())).collect()
}

fn on_device(command: &[&str], text: &str, edit: impl FnOnce(&mut Value)) -> Output {
    let mut device = json!({
        "CL_DEVICE_NAME": "example",
        "CL_DEVICE_VERSION": "OpenCL 3.0 example",
        "CL_DEVICE_PROFILE": "FULL_PROFILE",
        "CL_DEVICE_ADDRESS_BITS": 64,
        "CL_DEVICE_IL_VERSION": "SPIR-V_1.2 SPIR-V_1.0",
        "CL_DEVICE_DOUBLE_FP_CONFIG": { "raw": 63 },
        "CL_DEVICE_EXTENSIONS": "cl_khr_fp64  cl_intel_subgroups",
    });
    edit(&mut device);
    let file = tempfile::NamedTempFile::new().unwrap();
    let without_spirv = json!({ "CL_DEVICE_NAME": "other", "CL_DEVICE_IL_VERSION": "" });
    serde_json::to_writer(&file, &json!({ "devices": [{ "online": [without_spirv, device] }] })).unwrap();
    run(pointee().args(command).args(["-", "--device"]).arg(file.path()), text.as_bytes())
}

/// The assembly of a kernel with this body for a device with these answers, or else the errors.
fn built_on_device(answers: Value, body: &str) -> Result<String, String> {
    let text = format!(
        "define spir_kernel void @test(ptr addrspace(1) %global, ptr addrspace(3) %local, i32 %x) {{\n{body}\n  ret void\n}}
         @variable = external addrspace(1) global i32
         declare void @_Z7barrierj(i32)
         declare void @_Z17sub_group_barrierj(i32)
         declare i32 @_Z21work_group_reduce_addi(i32)
         declare i32 @_Z20sub_group_reduce_addi(i32)
         declare i32 @_Z31sub_group_non_uniform_broadcastij(i32, i32)"
    );
    let edit = |device: &mut Value| device.as_object_mut().unwrap().extend(answers.as_object().unwrap().clone());
    let Output { status, stdout, stderr } = on_device(&["build", "--emit", "asm"], &text, edit);
    if status.success() { Ok(String::from_utf8(stdout).unwrap()) } else { Err(String::from_utf8(stderr).unwrap()) }
}

#[test]
fn groups_and_variables_need_the_answer_of_the_device() {
    let (count, collective) = ("CL_DEVICE_MAX_NUM_SUB_GROUPS", "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT");
    for (query, body, lacked) in [
        (count, "call void @_Z17sub_group_barrierj(i32 1)", "sub-groups"),
        (count, "call i32 @_Z20sub_group_reduce_addi(i32 %x)", "sub-groups"),
        (collective, "call i32 @_Z21work_group_reduce_addi(i32 %x)", "work-group functions"),
        ("CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE", "store i32 0, ptr addrspace(1) @variable", "program-scope variables"),
    ] {
        built_on_device(json!({ query: 1 }), body).unwrap();
        let error = built_on_device(json!({ query: 0 }), body).unwrap_err();
        assert!(error.contains(&format!("needs {lacked}, which the device \"example\" lacks")), "{error}");
    }
}

#[test]
fn scopes_and_orders_become_those_of_the_device_or_are_errors() {
    // The least that OpenCL 3.0 allows, and that with the scope Device.
    let (least, with_device) = (0b1_0001, 0b11_0001);
    let add = |pointer: &str, rest: &str| format!("atomicrmw add ptr addrspace{pointer}, i32 %x {rest}");
    for (atomics, body, expected) in [
        (with_device, add("(1) %global", "monotonic"), Ok("%global %uint_1 %uint_0")),
        (with_device, add("(1) %global", "syncscope(\"subgroup\") monotonic"), Ok("%global %uint_2 %uint_0")),
        (with_device, add("(1) %global", "acquire"), Err("atomics with the order AcquireRelease")),
        (least, add("(3) %local", "monotonic"), Ok("%local %uint_2 %uint_0")),
        (least, add("(1) %global", "syncscope(\"device\") monotonic"), Err("atomics with the scope Device")),
        (least, "call void @_Z7barrierj(i32 1)".to_owned(), Ok("OpControlBarrier %uint_2 %uint_2 %uint_264")),
        (
            least,
            "fence syncscope(\"workgroup\") seq_cst".to_owned(),
            Err("fences with the order SequentiallyConsistent"),
        ),
    ] {
        let answers = json!({
            "CL_DEVICE_MAX_NUM_SUB_GROUPS": 0,
            "CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES": { "raw": atomics },
            "CL_DEVICE_ATOMIC_FENCE_CAPABILITIES": { "raw": 0b1_0011 },
        });
        match (built_on_device(answers, &body), expected) {
            (Ok(text), Ok(part)) | (Err(text), Err(part)) => assert!(text.contains(part), "{part} is not in\n{text}"),
            (found, _) => panic!("{body}: {found:?}"),
        }
    }
}

#[test]
fn a_broadcast_from_a_variable_lane_needs_no_shuffle() {
    let answers = json!({ "CL_DEVICE_IL_VERSION": "SPIR-V_1.5", "CL_DEVICE_EXTENSIONS": "cl_khr_subgroup_ballot" });
    let assembly = built_on_device(answers, "call i32 @_Z31sub_group_non_uniform_broadcastij(i32 1, i32 %x)").unwrap();
    assert!(assembly.contains("OpGroupNonUniformBroadcast"), "{assembly}");
}

#[test]
fn a_device_file_in_utf_16_is_named_so() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, Vec::from_iter("\u{FEFF}{\r\n}".encode_utf16().flat_map(bytes_of))).unwrap();
        let output = requirements(&["--device", file.path().to_str().unwrap()]);
        assert!(String::from_utf8(output.stderr).unwrap().contains("it is UTF-16"));
    }
}

#[test]
fn an_invisible_character_is_named() {
    for (text, name) in [
        ("\u{A0}", "a no-break space (U+00A0)"),
        ("define void @f() {\n  ret\u{A0}void\n}", "a no-break space (U+00A0)"),
        ("define void @f() {\n  ret void\u{200B}\n}", "a zero-width space (U+200B)"),
        ("@a = global i32 0\n\u{FEFF}@b = global i32 0", "a byte-order mark (U+FEFF)"),
        ("@a = global i32\u{2003}0", "an invisible character (U+2003)"),
        ("@a = global i32 \u{1}", "an invisible character (U+0001)"),
        ("@a = global i32 é", "found `é`"),
    ] {
        let errors = String::from_utf8(run(pointee().args(["check", "-"]), text.as_bytes()).stderr).unwrap();
        assert!(errors.contains(name), "{text:?}: {errors}");
    }
}

#[test]
fn each_requirement_has_its_first_line() {
    let expected = "\
version     1.0                   every module
capability  Addresses             every OpenCL module
capability  Kernel                every OpenCL module
capability  Float64               <stdin>:2:3: the type `double`
capability  SubgroupShuffleINTEL  <stdin>:3:3: `OpSubgroupShuffleINTEL`
extension   SPV_INTEL_subgroups   <stdin>:3:3: `OpSubgroupShuffleINTEL`
";
    assert_eq!(String::from_utf8(requirements(&[]).stdout).unwrap(), expected);
}

#[test]
fn json_lists_the_requirements_beside_what_the_target_lacks() {
    let output = requirements(&["--format", "json", "--ext", "-all"]);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(answer["requirements"]["version"]["name"], "1.0");
    assert_eq!(answer["requirements"]["extensions"][0]["name"], "SPV_INTEL_subgroups");
    assert_eq!(answer["requirements"]["extensions"][0]["line"], 3);
    assert_eq!(answer["diagnostics"][0]["code"], "target");
}

#[test]
fn a_device_that_has_everything_gives_no_error() {
    assert_eq!(errors_on_device(|_| {}), []);
}

#[test]
fn a_device_without_doubles_gives_an_error_where_they_are_used() {
    let message = "the type `double` needs the capability Float64, which the device \"example\" lacks";
    let expected = [2, 3, 4].map(|line| (json!(line), message.to_owned()));
    assert_eq!(errors_on_device(|device| device["CL_DEVICE_EXTENSIONS"] = "cl_intel_subgroups".into()), expected);
    assert_eq!(errors_on_device(|device| device["CL_DEVICE_DOUBLE_FP_CONFIG"]["raw"] = 0.into()), expected);
}

#[test]
fn a_device_has_one_pointer_width() {
    let message = "the module has 64-bit pointers, which the device \"example\" does not take";
    assert_eq!(
        errors_on_device(|device| device["CL_DEVICE_ADDRESS_BITS"] = 32.into()),
        [(Value::Null, message.into())]
    );
}

#[test]
fn a_wrong_target_flag_is_wrong_usage() {
    let wrong = [
        (["--spirv-version", "1.7"], "1.0 to 1.6"),
        (["--ext", "+fp64"], "names no extension"),
        (["--target-env", "vulkan1.0"], "opencl1.2"),
        (["--device", "no-such-file.json"], "No such file"),
        (["--device", concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")], "not JSON"),
    ];
    for (flags, text) in wrong {
        let output = requirements(&flags);
        assert_eq!(output.status.code(), Some(2), "{flags:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(text), "{flags:?}");
    }
}

#[test]
fn of_the_extended_instructions_only_printf_needs_an_extension_for_its_first_operand() {
    let mut compiler = pointee_compiler::Compiler::new();
    compiler.set_text(
        "define void @f(float %x, ptr addrspace(1) %format) {
          %root = call float @_Z4sqrtf(float %x)
          %status = call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %format)
          ret void
        }
        declare float @_Z4sqrtf(float)
        declare i32 @printf(ptr addrspace(1), ...)",
    );
    let db = compiler.planned_db().unwrap();
    let item = pointee_ir::find_item(db, pointee_ir::Symbol::new("f")).unwrap();
    let count = |value| pointee_requirements::of_origin(db, item, Some(value)).unwrap().extensions.len();
    assert_eq!(Vec::from_iter(pointee_ir::definition(db, item).unwrap().body.instructions().map(count)), [0, 1, 0]);
}

/// This is no case file, because spirv-val does not know the extension either.
#[test]
fn a_decoration_that_rspirv_lacks_brings_its_capability_and_extension() {
    let text = b"@counter = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 6147, i32 2, !\"name\"}}";
    let build = |flags: &[&str]| run(pointee().args(["build", "-", "-o", "-"]).args(flags), text);
    let assembly = String::from_utf8(build(&["--emit", "asm"]).stdout).unwrap();
    for line in [
        "OpCapability GlobalVariableDecorationsINTEL",
        "OpExtension \"SPV_INTEL_global_variable_decorations\"",
        "OpDecorate %counter OldHostAccessINTEL 2 \"name\"",
    ] {
        assert!(assembly.contains(line), "{line} is not in\n{assembly}");
    }
    let words: Vec<_> = build(&[]).stdout.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    pointee_tests::validation::check(&words).unwrap();
    let refused = String::from_utf8(build(&["--ext", "-all"]).stderr).unwrap();
    assert!(refused.contains("needs the extension SPV_INTEL_global_variable_decorations"), "{refused}");
}
