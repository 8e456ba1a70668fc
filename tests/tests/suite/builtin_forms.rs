//! Calls of builtins that `opencl-c.h` does not declare compile, and no changed call gives an invalid module.

use std::collections::HashSet;

use pointee_tests::{compile, compile_with};
use spirv::Op;

/// One call on each line, as `result name(argument; …)`. An argument is a type, or a type, `=` and a constant.
const CALLS: &str = include_str!("builtin_forms.txt");

/// The short names of types in [`CALLS`].
const ALIASES: [(&str, &str); 17] = [
    ("$image", r#"target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0)"#),
    ("$canvas", r#"target("spirv.Image", void, 1, 0, 1, 0, 0, 0, 1)"#),
    ("$samples", r#"target("spirv.Image", void, 1, 0, 0, 1, 0, 0, 0)"#),
    ("$buffer", r#"target("spirv.Image", void, 5, 0, 0, 0, 0, 0, 0)"#),
    ("$sampled", r#"target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0)"#),
    ("$sampler", r#"target("spirv.Sampler")"#),
    ("$event", r#"target("spirv.Event")"#),
    ("$queue", r#"target("spirv.Queue")"#),
    ("$reader", r#"target("spirv.Pipe", 0)"#),
    ("$writer", r#"target("spirv.Pipe", 1)"#),
    ("$reservation", r#"target("spirv.ReserveId")"#),
    ("$storage", r#"target("spirv.PipeStorage")"#),
    ("$barrier", r#"target("spirv.NamedBarrier")"#),
    ("$global", "ptr addrspace(1)"),
    ("$constant", "ptr addrspace(2)"),
    ("$local", "ptr addrspace(3)"),
    ("$generic", "ptr addrspace(4)"),
];

const STRANGERS: &str = "i1; i8; i24; i32; i64; half; float; double; <2 x i1>; <2 x i32>; <3 x i64>; <4 x i32>; \
    <2 x float>; <4 x float>; <5 x float>; {i32, i32}; ptr; $global; $constant; $local; $generic; $image; $canvas; \
    $samples; $buffer; $sampler; $event; $reader; $writer";
const STRANGE_CONSTANTS: &str = "i32=0; i32=1; i32=2; i32=3; i32=4; i32=8; i32=-1; i64=2; i32=undef";

#[derive(Clone)]
struct Call {
    result: &'static str,
    name: &'static str,
    arguments: Vec<&'static str>,
}

impl Call {
    fn parse(line: &'static str) -> Self {
        let (head, arguments) = line.strip_suffix(')').and_then(|line| line.split_once('(')).expect(line);
        let (result, name) = head.rsplit_once(' ').expect(line);
        Self { result, name, arguments: arguments.split("; ").filter(|argument| !argument.is_empty()).collect() }
    }

    /// One line with a declaration, and a function that makes the call.
    fn line(&self, number: usize) -> String {
        let (mut types, mut parameters, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        for (at, argument) in self.arguments.iter().enumerate() {
            let (ty, constant) = argument.split_once('=').map_or((*argument, None), |(ty, value)| (ty, Some(value)));
            types.push(ty.to_owned());
            parameters.push(format!("{ty} %a{at}"));
            arguments.push(constant.map_or(format!("{ty} %a{at}"), |constant| format!("{ty} {constant}")));
        }
        let [types, parameters, arguments] = [types, parameters, arguments].map(|list| list.join(", "));
        let callee = format!("{} @{}.{number}", self.result, self.name);
        let line = format!(
            "declare {callee}({types}) define void @f{number}({parameters}) {{ call {callee}({arguments}) ret void }}\n"
        );
        ALIASES.iter().fold(line, |line, (alias, ty)| line.replace(alias, ty))
    }

    /// The call with one argument more, fewer or changed, or with another result.
    fn changed(&self, random: &mut fastrand::Rng) -> Self {
        let types: Vec<&str> = STRANGERS.split("; ").collect();
        let arguments: Vec<&str> = STRANGERS.split("; ").chain(STRANGE_CONSTANTS.split("; ")).collect();
        let (ty, argument) = (random.choice(types).unwrap(), random.choice(arguments).unwrap());
        let mut call = self.clone();
        match (random.u8(..10), random.choice(0..self.arguments.len())) {
            (0, _) | (_, None) => call.arguments.push(argument),
            (1, Some(at)) => drop(call.arguments.remove(at)),
            (2 | 3, _) => call.result = ty,
            (_, Some(at)) => call.arguments[at] = argument,
        }
        call
    }
}

fn calls() -> impl Iterator<Item = Call> {
    CALLS.lines().filter(|line| !line.is_empty()).map(Call::parse)
}

fn lines(calls: impl Iterator<Item = Call>) -> Vec<String> {
    calls.enumerate().map(|(number, call)| call.line(number)).collect()
}

#[test]
fn each_call_becomes_instructions() {
    let lines = lines(calls());
    assert_eq!(compile(&lines.concat()).operands_of(Op::Function).count(), lines.len());
}

#[test]
fn a_changed_call_is_refused_or_valid() {
    let mut random = fastrand::Rng::with_seed(1);
    let lines = lines(calls().flat_map(|call| std::iter::repeat_n(call, 60)).map(|call| call.changed(&mut random)));
    let text = lines.concat();
    let reports = compile_with(&text, "").unwrap().reports;
    assert!(reports.iter().all(|report| report.code.name != "internal"));

    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let starts = reports.iter().filter_map(|report| Some(report.range.as_ref()?.start));
    let refused: HashSet<usize> = starts.map(|start| line_ends.partition_point(|&end| end < start)).collect();
    let accepted: Vec<String> = (0..).zip(lines).filter(|(at, _)| !refused.contains(at)).map(|(_, it)| it).collect();
    assert!(refused.len() > accepted.len() && accepted.len() > 100);
    assert_eq!(compile(&accepted.concat()).operands_of(Op::Function).count(), accepted.len());
}
