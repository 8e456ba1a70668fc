//! A call of every overload in clang's `opencl-c.h`, and of each builtin that is a keyword, gives valid instructions.

use std::collections::HashSet;
use std::sync::LazyLock;

use pointee_tests::{compile, stdout_of, tool};
use regex_lite::Regex;
use spirv::Op;

/// The vendor extensions that pointee refuses.
const REFUSED: [&str; 3] = ["amd_", "intel_sub_group_avc_", "intel_convert_"];

const CALLS_PER_MODULE: usize = 4000;

/// The end of a parameter that has no name.
static TYPE_AT_END: LazyLock<Regex> = LazyLock::new(|| {
    let types = r"u?(char|short|int|long)\d*|(half|float|double)\d*|\w+_t|(memory|atomic|cl|clk)_\w+";
    Regex::new(&format!(r"(\*|\]|\b({types}))$")).unwrap()
});

#[derive(Clone, PartialEq, Eq, Hash)]
struct Overload {
    result: String,
    name: String,
    parameters: String,
}

impl Overload {
    fn parse(declaration: &str) -> Option<Self> {
        let (result, rest) = declaration.split_once("__attribute__((overloadable))")?;
        let (head, parameters) = rest.trim().strip_suffix(')')?.rsplit_once('(')?;
        let result = result.rsplit(['\n', '}']).find(|line| !line.trim().is_empty())?.trim();
        let name = head.trim().rsplit([' ', '\n']).next()?;
        Some(Self { result: result.into(), name: name.into(), parameters: parameters.into() })
    }

    /// A function that passes its parameters on.
    fn caller(&self, number: usize) -> String {
        let Self { result, name, parameters } = self;
        let parameters = parameters.split(',').map(str::trim).filter(|parameter| !matches!(*parameter, "" | "void"));
        let types: Vec<String> = parameters.map(parameter_type).collect();
        let parameters: Vec<String> = types.iter().enumerate().map(|(at, ty)| format!("{ty} a{at}")).collect();
        let mut arguments: Vec<String> = (0..types.len()).map(|at| format!("a{at}")).collect();
        if name.contains("clustered") {
            *arguments.last_mut().unwrap() = "4u".into();
        }
        format!("{result} f{number}({}) {{ return {name}({}); }}\n", parameters.join(", "), arguments.join(", "))
    }
}

fn parameter_type(parameter: &str) -> String {
    if parameter.ends_with(']') {
        "const size_t *".into()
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
    for batch in overloads.chunks(CALLS_PER_MODULE) {
        let callers: String = batch.iter().enumerate().map(|(number, overload)| overload.caller(number)).collect();
        let source = format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{callers}");
        let module = compile(&clang(standard, &["-S", "-emit-llvm", "-O0"], &source));
        assert_eq!(module.operands_of(Op::Function).count(), batch.len(), "a builtin is left as an import");
    }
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
        assert_eq!(module.operands_of(Op::EnqueueKernel).count(), 4);
        assert_eq!(module.operands_of(Op::BuildNDRange).count(), 2);
        assert!(!module.assembly().contains(" Import"));
    }
}
