//! A call of every overload in clang's `opencl-c.h`, and of each builtin that is a keyword, gives valid instructions.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::LazyLock;

use pointee_tests::{compile, stdout_of, tool};
use regex_lite::Regex;
use spirv::Op;

/// The vendor extensions that pointee refuses.
const REFUSED: [&str; 3] = ["amd_", "intel_sub_group_avc_", "intel_sub_group_ime_"];

const CALLS_PER_FUNCTION: usize = 100;

/// The end of a parameter that has no name.
static TYPE_AT_END: LazyLock<Regex> = LazyLock::new(|| {
    let types = r"u?(char|short|int|long)\d*|(half|float|double)\d*|\w+_t|(memory|atomic|cl|clk)_\w+";
    Regex::new(&format!(r"(\*|\]|\b({types}))$")).unwrap()
});

#[derive(PartialEq, Eq, Hash)]
struct Overload {
    name: String,
    types: Vec<String>,
}

impl Overload {
    fn parse(declaration: &str) -> Option<Self> {
        let (_, rest) = declaration.split_once("__attribute__((overloadable))")?;
        let (head, parameters) = rest.trim().strip_suffix(')')?.rsplit_once('(')?;
        let name = head.split_whitespace().last()?.into();
        let parameters = parameters.split(',').map(str::trim).filter(|parameter| !matches!(*parameter, "" | "void"));
        Some(Self { name, types: parameters.map(parameter_type).collect() })
    }

    /// The argument that must be a constant, if this is one: the size of a cluster, or the level that is written.
    fn constant(&self, index: usize) -> Option<&str> {
        let is_cluster = self.name.contains("clustered") && index + 1 == self.types.len();
        let is_level = self.name.starts_with("write_image") && self.types.len() == 4 && index == 2;
        is_cluster.then_some("4u").or(is_level.then_some("0"))
    }
}

/// A function that calls the overloads, and has a parameter of each type that they take.
fn caller(number: usize, overloads: &[Overload]) -> String {
    let types: BTreeSet<&String> = overloads.iter().flat_map(|overload| &overload.types).collect();
    let names: BTreeMap<&String, String> = types.into_iter().zip(0..).map(|(ty, at)| (ty, format!("a{at}"))).collect();
    let parameters: Vec<String> = names.iter().map(|(ty, name)| format!("{ty} {name}")).collect();
    let calls = overloads.iter().map(|overload| {
        let arguments = overload.types.iter().enumerate().map(|(at, ty)| overload.constant(at).unwrap_or(&names[ty]));
        format!("{}({});\n", overload.name, arguments.collect::<Vec<_>>().join(", "))
    });
    format!("void f{number}({}) {{\n{}}}\n", parameters.join(", "), calls.collect::<String>())
}

fn parameter_type(parameter: &str) -> String {
    if parameter.ends_with(']') {
        "const private size_t *".into()
    } else if TYPE_AT_END.is_match(parameter) {
        parameter.into()
    } else {
        parameter.trim_end_matches(|last: char| last.is_alphanumeric() || last == '_').into()
    }
}

fn clang(standard: &str, flags: &[&str], source: &str) -> String {
    let mut clang = tool("clang-22");
    clang.args(["-target", "spir64", "-x", "cl", "-cl-no-stdinc", "-include", "opencl-c.h", "-w", "-o", "-", "-"]);
    let output = stdout_of(clang.arg(format!("-cl-std={standard}")).args(flags), source.as_bytes());
    String::from_utf8(output.unwrap()).unwrap()
}

fn overloads(standard: &str) -> Vec<Overload> {
    let header = clang(standard, &["-E", "-P"], "");
    let is_refused = |name: &str| REFUSED.iter().any(|prefix| name.starts_with(prefix));
    header.split(';').filter_map(Overload::parse).filter(|overload| !is_refused(&overload.name)).collect()
}

fn check(standard: &str, overloads: &[Overload]) {
    let callers: Vec<String> =
        overloads.chunks(CALLS_PER_FUNCTION).enumerate().map(|(at, it)| caller(at, it)).collect();
    let source = format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{}", callers.concat());
    let text = clang(standard, &["-S", "-emit-llvm", "-O0"], &source);
    assert_eq!(text.lines().filter(|line| line.contains(" call ")).count(), overloads.len());
    assert_eq!(compile(&text).operands_of(Op::Function).count(), callers.len(), "a builtin is left as an import");
}

#[test]
fn every_overload_of_opencl_c_3() {
    let overloads = overloads("CL3.0");
    assert!(overloads.len() > 10_000, "only {} overloads were read", overloads.len());
    check("CL3.0", &overloads);
}

/// Without the generic space, each pointer parameter has an overload for each named space.
#[test]
fn every_other_overload_of_opencl_c_1() {
    let current: HashSet<Overload> = overloads("CL3.0").into_iter().collect();
    let older: Vec<Overload> = overloads("CL1.2").into_iter().filter(|overload| !current.contains(overload)).collect();
    assert!(older.len() > 500, "only {} overloads were read", older.len());
    check("CL1.2", &older);
}

/// Pipes and device-side enqueue are part of the language, and so not in the header.
#[test]
fn builtins_that_clang_itself_knows() {
    for level in ["-O0", "-O2"] {
        let module = compile(&clang("CL2.0", &["-S", "-emit-llvm", level], include_str!("language_builtins.cl")));
        assert!(module.operands_of(Op::EnqueueKernel).count() >= 4);
        assert!(!module.assembly().contains(" Import"));
    }
}
