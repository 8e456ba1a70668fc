//! `pointee validate`, on the assembly in `tests/validator` and on corrupt binaries.

use std::collections::BTreeSet;
use std::fs;

use pointee_tests::{repository, run, stdout_of, tool, validation};
use pointee_validate::{MAX_FAULTS, Rules, validate};
use spirv::Op;

use crate::sandbox::Sandbox;

const VALID: &str = include_str!("../../validator/valid.spvasm");
const FAULTS: &str = include_str!("../../validator/faults.txt");
const ID_CODES: [&str; 4] = ["spirv-redefined", "spirv-undefined", "spirv-forward-reference", "spirv-dominance"];

/// Assembles a text as SPIR-V 1.4, with an `OpName` for each id in place of the line `; NAMES`.
fn assemble(text: &str) -> Vec<u8> {
    let ids = text.lines().filter_map(|line| line.trim().split_once(" = ")?.0.strip_prefix('%'));
    let names: String = ids.map(|id| format!("OpName %{id} \"{id}\"\n")).collect();
    let text = text.replace("; NAMES", &names);
    stdout_of(tool("spirv-as").args(["--target-env", "spv1.4", "-o", "-", "-"]), text.as_bytes()).unwrap()
}

fn words_of(binary: &[u8]) -> Vec<u32> {
    binary.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn faults(binary: &[u8], rules: Rules) -> Vec<String> {
    validate(binary, rules).iter().map(|fault| format!("{}: {fault}", fault.code.name)).collect()
}

fn spirv_val_accepts(binary: &[u8]) -> bool {
    run(tool("spirv-val").arg("-"), binary).status.success()
}

#[test]
fn the_valid_module_passes_in_either_endianness() {
    let binary = assemble(VALID);
    assert!(spirv_val_accepts(&binary));
    assert_eq!(faults(&binary, Rules::All), [""; 0]);
    let swapped: Vec<_> = words_of(&binary).into_iter().flat_map(u32::to_be_bytes).collect();
    assert_eq!(faults(&swapped, Rules::All), [""; 0]);
}

/// Checks one entry of `faults.txt`.
fn check_entry(entry: &str) -> Result<(), String> {
    let (edits, verdict) = entry.trim_end().rsplit_once('\n').unwrap();
    let (code, message) = verdict[2..].split_once(": ").unwrap();
    let binary = assemble(&edits.lines().fold(VALID.to_owned(), |text, edit| {
        let edit = edit.replace(';', "\n");
        let (old, new) = edit.split_once(" =>").unwrap();
        assert!(text.contains(old), "`{old}` is not in the module");
        text.replacen(old, new, 1)
    }));
    let (all, of_ids) = (faults(&binary, Rules::All), faults(&binary, Rules::Ids));
    let complaint = match code {
        _ if !all.iter().any(|fault| fault.starts_with(code) && fault.contains(message)) => "is not reported",
        _ if verdict.starts_with('!') && spirv_val_accepts(&binary) => "passes spirv-val",
        "spirv-not-kernel" | "spirv-layout" => return Ok(()),
        _ if ID_CODES.contains(&code) == of_ids.is_empty() => "gets the wrong verdict from the id rules",
        _ => return Ok(()),
    };
    Err(format!("{entry}\n{complaint}: {all:#?}"))
}

#[test]
fn each_listed_fault_is_found() {
    let entries = FAULTS.split("\n\n").filter(|entry| !entry.starts_with('#'));
    let failures: Vec<_> = entries.filter_map(|entry| check_entry(entry).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn forward_references_get_the_verdicts_that_their_names_say() {
    let files = fs::read_dir(repository().join("tests/validator/forward-references")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let (binary, name) =
            (assemble(&fs::read_to_string(&path).unwrap()), path.file_stem().unwrap().to_str().unwrap());
        let is_valid = name.starts_with("accept");
        assert_eq!(faults(&binary, Rules::All).is_empty(), is_valid, "{name}");
        assert_eq!(faults(&binary, Rules::Ids).is_empty(), is_valid || name == "reject-pointer-to-scalar", "{name}");
    }
}

#[test]
fn faults_that_no_assembler_writes_are_found() {
    let valid = words_of(&assemble(VALID));
    let first = |op: Op, length: u32| valid.iter().position(|&word| word == length << 16 | op.0).unwrap();
    let (void, bool) = (first(Op::TypeVoid, 2), first(Op::TypeBool, 2));
    for (at, word, expected) in [
        (0, 0, "spirv-header: not a SPIR-V binary"),
        (1, 0x0001_0700, "spirv-header: 0x00010700 is no version"),
        (1, 0x0001_0300, "spirv-interface: before SPIR-V 1.4"),
        (3, u32::MAX, "spirv-header: the bound of ids"),
        (3, valid[3] - 1, "is not below the header's bound"),
        (4, 1, "spirv-header: the reserved word"),
        (6, 999, "spirv-encoding: `OpCapability` at byte 0x14 has 999 as its Capability"),
        (void, Op::TypeVoid.0, "has a length of 0 words"),
        (void, 0xFFFF_0000 | Op::TypeVoid.0, "is truncated"),
        (void, 0x0002_FFFF, "spirv-encoding: the opcode 65535"),
        (void + 1, 0, "spirv-undefined: 0 is not an id"),
        (bool + 1, valid[void + 1], "spirv-redefined: %void is already defined by `%void = OpTypeVoid`"),
    ] {
        let mut words = valid.clone();
        words[at] = word;
        let found = faults(&bytes_of(&words), Rules::All);
        assert!(found.iter().any(|fault| fault.contains(expected)), "`{expected}` is not in {found:#?}");
    }
}

#[test]
fn every_truncation_is_refused() {
    let binary = assemble(&VALID.replace("; NAMES", ""));
    // Up to its memory model, the module is a valid library with nothing in it.
    let accepted = (0..binary.len()).filter(|&length| validate(&binary[..length], Rules::All).is_empty());
    let last_words: Vec<_> = accepted.map(|length| words_of(&binary[length - 12..length])[0] & 0xFFFF).collect();
    assert_eq!(last_words, [Op::MemoryModel.0]);
}

#[test]
fn corrupt_binaries_never_panic() {
    let valid = words_of(&assemble(&VALID.replace("; NAMES", "")));
    let mut codes = BTreeSet::new();
    let mut random = fastrand::Rng::with_seed(0);
    for round in 0..4000 {
        let mut words = valid.clone();
        for _ in 0..random.usize(1..4) {
            let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
            match random.u8(..8) {
                0 => words[at] = random.u32(..),
                1 => words[at] ^= 1 << random.u32(..32),
                2 => words[at] = words[at] & 0xFFFF_0000 | random.u32(..400),
                3 => words.swap(at, other),
                4 => _ = words.drain(at..words.len().min(at + random.usize(1..8))),
                _ => words[at] = words[at] & 0xFFFF_0000 | random.u32(..valid[3]),
            }
        }
        let rules = if round % 4 == 0 { Rules::Ids } else { Rules::All };
        codes.extend(validate(&bytes_of(&words), rules).iter().map(|fault| fault.code.name));
    }
    for code in ID_CODES.into_iter().chain(["spirv-encoding", "spirv-layout", "spirv-type", "spirv-control-flow"]) {
        assert!(codes.contains(code), "no mutation reached {code}");
    }
}

#[test]
fn long_chains_of_blocks_and_types_need_no_stack_and_faults_are_capped() {
    const LENGTH: usize = 20_000;
    let chain = |link: fn(usize, usize) -> String| (0..LENGTH).map(|at| link(at, at + 1)).collect::<String>();
    let types = chain(|at, next| format!("%t{next} = OpTypeArray %t{at} %one\n"));
    let blocks = chain(|at, next| format!("%b{at} = OpLabel\n%v{at} = OpFNegate %t{LENGTH} %x\nOpBranch %b{next}\n"));
    let text = VALID
        .replace("; NAMES", "")
        .replace("%pair =", &format!("%t0 = OpTypeStruct\n{types}%pair ="))
        .replace("OpReturn\n", &format!("OpBranch %b0\n{blocks}%b{LENGTH} = OpLabel\nOpReturn\n"));
    let found = faults(&assemble(&text), Rules::All);
    assert_eq!(found.len(), MAX_FAULTS);
    assert!(found[0].contains("([1 x [1 x [1 x [1 x …]]]])"), "{}", found[0]);
}

#[test]
fn continued_composites_have_all_their_parts() {
    const CONTINUED: &str = include_str!("../../validator/continued.spvasm");
    assert_eq!(faults(&assemble(CONTINUED), Rules::All), [""; 0]);
    for (old, new, expected) in [
        ("%whole 2", "%whole 3", "has no part 3"),
        ("%whole 2", "%whole 1", "but the indexed part is %int"),
        ("INTEL %two %half", "INTEL %two", "has 3 parts, and 2 are given"),
        ("INTEL %x", "INTEL %two", "but the part that it fills is %float"),
        ("ContinuedINTEL %int", "ContinuedINTEL %two", "%two is not a type"),
    ] {
        let found = faults(&assemble(&CONTINUED.replace(old, new)), Rules::All);
        assert!(found.iter().any(|fault| fault.contains(expected)), "`{expected}` is not in {found:#?}");
    }
}

/// A module in which kernel `k` calls function `k`, and function `f` stores to variable `f` and calls `callees[f]`.
fn module_of_calls(callees: &[Vec<usize>], lists: &[BTreeSet<usize>]) -> Vec<u8> {
    let mut text = "OpCapability Addresses OpCapability Kernel OpMemoryModel Physical32 OpenCL\n".to_owned();
    for (kernel, listed) in lists.iter().enumerate() {
        text += &format!("OpEntryPoint Kernel %k{kernel} \"k{kernel}\"\n");
        text.extend(listed.iter().map(|variable| format!("%v{variable}\n")));
    }
    text += "; NAMES\n%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%int = OpTypeInt 32 0\n";
    text += "%one = OpConstant %int 1\n%to_int = OpTypePointer CrossWorkgroup %int\n";
    text.extend((0..callees.len()).map(|at| format!("%v{at} = OpVariable %to_int CrossWorkgroup\n")));
    let function = |name: String, store: String, callees: &[usize]| {
        let call = |(at, callee)| format!("%{name}_{at} = OpFunctionCall %void %f{callee}\n");
        let calls: String = callees.iter().enumerate().map(call).collect();
        format!("%{name} = OpFunction %void None %fn\n%{name}_ = OpLabel\n{store}\n{calls}OpReturn\nOpFunctionEnd\n")
    };
    text.extend((0..lists.len()).map(|at| function(format!("k{at}"), String::new(), &[at])));
    text.extend((0..callees.len()).map(|at| function(format!("f{at}"), format!("OpStore %v{at} %one"), &callees[at])));
    assemble(&text)
}

#[test]
fn an_entry_point_must_list_just_the_variables_that_it_reaches() {
    const FUNCTIONS: usize = 200;
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..12 {
        let callees: Vec<_> = (0..FUNCTIONS).map(|_| [(); 2].map(|()| random.usize(..FUNCTIONS)).to_vec()).collect();
        let reached = |kernel| {
            let (mut pending, mut seen) = (vec![kernel], BTreeSet::new());
            while let Some(function) = pending.pop() {
                pending.extend(seen.insert(function).then_some(&callees[function]).into_iter().flatten());
            }
            seen
        };
        let mut lists: Vec<_> = (0..4).map(reached).collect();
        assert_eq!(faults(&module_of_calls(&callees, &lists), Rules::All), [""; 0]);

        let kernel = random.usize(..lists.len());
        let variable = *lists[kernel].iter().nth(random.usize(..lists[kernel].len())).unwrap();
        lists[kernel].remove(&variable);
        let found = faults(&module_of_calls(&callees, &lists), Rules::All);
        let expected = format!("%k{kernel} uses %v{variable} and does not list it");
        assert!(found.len() == 1 && found[0].contains(&expected), "`{expected}` is not {found:#?}");
    }
}

#[test]
fn names_stay_text() {
    let text = VALID.replace("; NAMES", "OpName %sum \"a\n`\x1b[31m\"").replace("OpFAdd", "OpIAdd");
    let found = faults(&assemble(&text), Rules::All);
    assert!(found[0].starts_with(r#"spirv-type: %"a\n`\u{1b}[31m" has the type"#), "{found:?}");
}

#[test]
fn the_harness_finds_a_needless_declaration() {
    let check = |extra: &str| validation::check(&words_of(&assemble(&VALID.replacen("%opencl =", extra, 1))));
    assert_eq!(check("%opencl ="), Ok(()));
    assert_eq!(check("OpCapability Float64\n%opencl =").unwrap_err(), "the module is still valid without Float64");
    assert!(check("OpExtension \"SPV_KHR_linkonce_odr\"\n%opencl =").unwrap_err().ends_with("SPV_KHR_linkonce_odr"));
}

#[test]
fn the_command_reports_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.shell("$pointee build kernel.ll -o - | $pointee validate -").text(), "");
    sandbox.write("typed.spv", assemble(&VALID.replace("OpFAdd", "OpIAdd")));
    sandbox.pointee("validate typed.spv").ends_with(1, "error[spirv-type]: %sum has the type %float (f32)");
    sandbox.pointee("validate typed.spv --only ids").done();
    let diagnostic = &sandbox.pointee("validate typed.spv --format json").json()["diagnostics"][0];
    assert_eq!([&diagnostic["code"], &diagnostic["file"]], ["spirv-type", "typed.spv"]);
}

#[test]
fn the_command_refuses_what_is_no_kernel_module() {
    let sandbox = Sandbox::new();
    sandbox.write("shader.spv", assemble("OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450"));
    sandbox.pointee("validate shader.spv").ends_with(1, "not a kernel module");
    sandbox.pointee("validate kernel.ll").ends_with(1, "not a SPIR-V binary");
    sandbox.pointee("validate /dev/zero").ends_with(1, "not a SPIR-V binary");
    sandbox.pointee("validate absent.spv").ends_with(1, "cannot read absent.spv");
    sandbox.pointee("validate shader.spv --only types").ends_with(2, "ids");
}
