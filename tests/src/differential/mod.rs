//! Differential tests: a generated program must give the same output on the host, through LLVM, and on an OpenCL device,
//! through pointee. Or on the host again, after a round trip through SPIR-V.

pub mod command;
mod host;
mod round_trip;

use std::panic;

use crate::device::{self, Launch, Setup};
use crate::generate::{self, Program, Traps};
use crate::{Compiled, Result, compile_with, stdout_of, tool};

const TARGET: &str = r#"target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
target triple = "spirv64-unknown-unknown"
"#;

/// All that decides one program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    pub seed: u64,
    pub statements: usize,
    /// Whether the program knows one address space.
    pub is_flat: bool,
    /// Whether the module is lifted and run on the host, and not on the device.
    pub is_round_trip: bool,
}

/// The step at which a trial failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// LLVM could not optimise or run the program, or its optimiser changed the output.
    Unusable,
    /// pointee reported an error, panicked, or wrote an invalid module.
    NotCompiled,
    /// The driver refused the module or crashed. On a round trip, pointee could not lift it, or LLVM not run that.
    Rejected,
    Wrong,
}

#[derive(Debug)]
pub struct Failure {
    pub trial: Trial,
    pub verdict: Verdict,
    pub detail: String,
    /// The text of a case file that repeats the trial.
    pub case: String,
}

impl Trial {
    pub const STATEMENTS: usize = 12;

    pub fn new(seed: u64) -> Self {
        Self { seed, statements: Self::STATEMENTS, is_flat: false, is_round_trip: false }
    }

    /// pointee gets every third program after `opt -O2`. The host always runs the original.
    fn is_optimized(self) -> bool {
        self.seed.is_multiple_of(3)
    }

    fn program(self) -> Program {
        if self.is_flat {
            return generate::flat::program(self.seed, self.statements);
        }
        // The optimiser may drop the stores before a trap.
        generate::program(
            self.seed,
            self.statements,
            if self.is_optimized() { Traps::Nowhere } else { Traps::Anywhere },
        )
    }

    fn module(self, program: &Program) -> Result<String> {
        let text = format!("{TARGET}\n{}\n{}\n", program.definitions, program.declarations.join("\n"));
        if !self.is_optimized() {
            return Ok(text);
        }
        let optimized = stdout_of(tool("opt-22").args(["-O2", "-S"]), text.as_bytes())?;
        Ok(String::from_utf8_lossy(&optimized).into_owned())
    }

    fn failure(self, verdict: Verdict, detail: String, case: &str) -> Failure {
        Failure { trial: self, verdict, detail, case: case.to_owned() }
    }
}

/// A trial that has all but run on the device.
struct Ready<'a> {
    trial: Trial,
    program: &'a Program,
    expected: Vec<u8>,
    case: String,
    binary: Vec<u8>,
}

/// Runs trials with one process on the host and one for the device, and returns those that fail.
pub fn run(trials: &[Trial]) -> Vec<Failure> {
    let programs: Vec<_> = trials.iter().map(|trial| trial.program()).collect();
    let outputs = host::run(&programs.iter().collect::<Vec<_>>());
    let (mut ready, mut failures) = (Vec::new(), Vec::new());
    for ((&trial, program), expected) in trials.iter().zip(&programs).zip(outputs) {
        match prepare(trial, program, expected) {
            Ok(prepared) => ready.push(prepared),
            Err(failure) => failures.push(failure),
        }
    }
    let (lifted, ready): (Vec<_>, Vec<_>) = ready.into_iter().partition(|ready| ready.trial.is_round_trip);
    let launch = |ready: &Ready<'_>| Launch {
        binary: ready.binary.clone(),
        input: ready.program.input.clone(),
        output_length: ready.expected.len(),
        setup: Setup::default(),
    };
    let results = device::run_all(&ready.iter().map(launch).collect::<Vec<_>>());
    let results = results.into_iter().map(|result| result.map(|it| it.buffer).map_err(|it| it.to_string()));
    let results = results.chain(lifted.iter().map(|ready| round_trip::run(ready.program, &ready.binary)));
    failures.extend(ready.iter().chain(&lifted).zip(results).filter_map(|(ready, result)| match result {
        Ok(output) => ready.judge(&output),
        Err(detail) => Some(ready.trial.failure(Verdict::Rejected, detail, &ready.case)),
    }));
    failures.sort_by_key(|failure| (failure.trial.seed, failure.trial.statements));
    failures
}

/// The failure of the same kind with the fewest statements that bisection finds.
pub fn shrink(mut failure: Failure) -> Failure {
    let mut passing = 0;
    while passing + 1 < failure.trial.statements {
        let trial = Trial { statements: passing.midpoint(failure.trial.statements), ..failure.trial };
        match run(&[trial]).pop().filter(|smaller| smaller.verdict == failure.verdict) {
            Some(smaller) => failure = smaller,
            None => passing = trial.statements,
        }
    }
    failure
}

fn prepare(trial: Trial, program: &Program, expected: Result<Vec<u8>>) -> std::result::Result<Ready<'_>, Failure> {
    let unusable = |detail| trial.failure(Verdict::Unusable, detail, &program.definitions);
    let expected = expected.map_err(unusable)?;
    let lines = |keyword, bytes| words(bytes).map(|word| format!("; {keyword} i64 {word:#x}\n")).collect::<String>();
    let case = format!(
        "; Generated from seed {}, with {} statements. The output is the host's.\n{}{}{}",
        trial.seed,
        trial.statements,
        lines("IN", &program.input),
        lines("OUT", &expected),
        trial.module(program).map_err(unusable)?,
    );
    let compiled = panic::catch_unwind(|| compile_with(&case, "").and_then(Compiled::into_module));
    match compiled.unwrap_or_else(|_| Err("pointee panicked".to_owned())) {
        Ok(module) => Ok(Ready { trial, program, expected, case, binary: module.binary() }),
        Err(detail) => Err(trial.failure(Verdict::NotCompiled, detail, &case)),
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
}

impl Ready<'_> {
    fn judge(&self, output: &[u8]) -> Option<Failure> {
        let mut pairs = words(output).zip(words(&self.expected)).enumerate();
        let (index, (found, expected)) = pairs.find(|(_, (found, expected))| found != expected)?;
        let detail =
            format!("word {index}, for `{}`, is {found:#x}; the host has {expected:#x}", self.program.observed[index]);
        Some(match self.is_changed_by_optimizing() {
            true => self.trial.failure(Verdict::Unusable, format!("LLVM disagrees with itself: {detail}"), &self.case),
            false => self.trial.failure(Verdict::Wrong, detail, &self.case),
        })
    }

    /// Whether the host has another output for the text that pointee got.
    fn is_changed_by_optimizing(&self) -> bool {
        // LLVM takes these only at the top of a module.
        let is_heading = |line: &str| line.starts_with("target ") || line.starts_with("source_filename ");
        let lines = self.case.split_inclusive('\n').filter(|line| !is_heading(line));
        let program = Program { definitions: lines.collect(), declarations: Vec::new(), ..self.program.clone() };
        self.trial.is_optimized() && host::run(&[&program]).remove(0).is_ok_and(|output| output != self.expected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_laid_to_whoever_made_it() {
        let trial = Trial::new(3);
        assert!(trial.is_optimized());
        let program = trial.program();
        let right = host::run(&[&program]).remove(0).unwrap();
        let other: Vec<u8> = right.iter().map(|byte| !byte).collect();
        let verdict = |of_original: &[u8], of_device: &[u8]| {
            prepare(trial, &program, Ok(of_original.to_vec())).unwrap().judge(of_device).map(|it| it.verdict)
        };
        assert_eq!(verdict(&right, &right), None);
        assert_eq!(verdict(&right, &other), Some(Verdict::Wrong));
        assert_eq!(verdict(&other, &right), Some(Verdict::Unusable));
    }
}
