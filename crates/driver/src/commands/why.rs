//! `pointee why`.

use std::fmt::Write;
use std::ops::Range;

use clap::Args;
use pointee_compiler::{CastReason, Chain, Compiler, Explanation, PointerType};
use pointee_ir::Identifier;
use serde_json::{Value, json};

use super::session::Session;
use crate::failure::{Failure, Status, USAGE, failure};
use crate::input::Input;
use crate::load::{Inputs, Optimization};
use crate::options::{CompileOptions, Format, ReportOptions};
use crate::report::Source;

#[derive(Args)]
pub(crate) struct Why {
    /// LLVM IR, as text or bitcode; `-` is standard input
    #[arg(value_name = "IN")]
    input: Input,

    /// `%value`, `@function %value` if several functions have it, or `@variable`
    #[arg(value_name = "NAME", required = true, num_args = 1..=2)]
    names: Vec<String>,

    #[command(flatten)]
    optimization: Optimization,

    #[command(flatten)]
    compile: CompileOptions,

    #[command(flatten)]
    report: ReportOptions,
}

impl Why {
    pub(crate) fn run(self) -> Status {
        Session::run(self.report, |session| {
            let compiler = session.load(&Inputs::one(self.input.clone(), self.optimization), &self.compile)?;
            session.reports = compiler.diagnostics();
            let explanation = match self.explain(&compiler) {
                // The value may be in a function that has an error, so that is the thing to tell.
                Err(_) if session.reports.iter().any(|report| report.is_error()) => return Ok(()),
                explanation => explanation?,
            };
            let name = session.name.clone();
            let source = Source::with_offsets(&name, compiler.text(), offsets(&explanation));
            match self.report.format {
                Format::Text => session.answer_text(&as_text(&source, &explanation))?,
                Format::Json => session.answer_json("explanation", as_json(&source, &explanation)),
            }
            Ok(())
        })
    }

    fn explain(&self, compiler: &Compiler) -> Result<Explanation, Failure> {
        let (function, value) = match &self.names[..] {
            [function, value] => (Some(function), value),
            names => (None, &names[0]),
        };
        let owner = |pointer: &PointerType| format!("@{}", Identifier(&pointer.definition));
        let is_named = |given: &str, spelling: &str| given == spelling || given == &spelling[1..];
        let mut found = compiler.pointer_types();
        found.retain(|each| is_named(value, &each.value) && function.is_none_or(|name| is_named(name, &owner(each))));

        let missing = || {
            let message = format!("`{}` is not a pointer of this module", self.names.join(" "));
            failure(&USAGE, message, "`pointee types` lists the pointers; code that is never reached has none")
        };
        match &found[..] {
            [] => Err(missing()),
            [only] => compiler.explain(&only.definition, &only.value).ok_or_else(missing),
            [first, second, ..] => {
                let message = format!("{} functions have a pointer `{value}`", found.len());
                let help = format!("name one before the value, such as `{}` or `{}`", owner(first), owner(second));
                Err(failure(&USAGE, message, help))
            }
        }
    }
}

fn offsets(explanation: &Explanation) -> impl Iterator<Item = usize> {
    let Explanation { pointer, evidence, casts, .. } = explanation;
    let chains = evidence.iter().chain(casts.iter().flat_map(|reason| reason.served.iter().chain([&reason.unserved])));
    let steps = chains.flat_map(|chain| &chain.steps).map(|step| step.range.start);
    steps.chain(casts.iter().map(|reason| reason.cast.range.start)).chain([pointer.range.start])
}

fn as_text(source: &Source<'_>, explanation: &Explanation) -> String {
    let Explanation { pointer, evidence, casts, .. } = explanation;
    let mut text = format!("{}: {}\n", pointer.value, pointer.ty);
    pointer.structs.iter().for_each(|definition| _ = writeln!(text, "  where {definition}"));
    text += if evidence.is_empty() { "\nNothing says what it points to.\n" } else { "\nEvidence:\n" };
    evidence.iter().for_each(|chain| write_chain(&mut text, source, chain));

    for CastReason { cast, served, unserved, .. } in casts {
        let _ = writeln!(text, "\nA cast from `{}` to `{}` remains:", cast.from, cast.to);
        write_line(&mut text, source, &cast.range);
        text += "These uses disagree:\n";
        served.iter().chain([unserved]).for_each(|chain| write_chain(&mut text, source, chain));
    }
    text
}

fn write_chain(text: &mut String, source: &Source<'_>, chain: &Chain) {
    for (at, step) in chain.steps.iter().enumerate() {
        let _ = writeln!(text, "{} {}", if at == 0 { "- it" } else { "  which" }, step.message);
        write_line(text, source, &step.range);
    }
}

fn write_line(text: &mut String, source: &Source<'_>, range: &Range<usize>) {
    let (position, excerpt) = (source.position(range.start), source.excerpt(range).text);
    // A control character from the file must not reach the terminal.
    let line = excerpt.trim().replace(char::is_control, " ");
    let _ = writeln!(text, "      {}:{}:{}: {line}", source.name, position.line, position.column);
}

fn as_json(source: &Source<'_>, explanation: &Explanation) -> Value {
    let located = |range: &Range<usize>| {
        let position = source.position(range.start);
        json!({ "line": position.line, "column": position.column, "source": source.excerpt(range).text })
    };
    let chain = |chain: &Chain| {
        let steps = chain.steps.iter().map(|step| {
            let mut value = located(&step.range);
            value["message"] = step.message.as_str().into();
            value
        });
        json!({ "type": chain.ty, "steps": steps.collect::<Value>() })
    };
    let cast = |reason: &CastReason| {
        let mut value = located(&reason.cast.range);
        value["from"] = reason.cast.from.as_str().into();
        value["to"] = reason.cast.to.as_str().into();
        value["served"] = reason.served.as_ref().map(chain).into();
        value["unserved"] = chain(&reason.unserved);
        value
    };
    let mut value = super::types::as_json(source, &explanation.pointer);
    value["evidence"] = explanation.evidence.iter().map(chain).collect();
    value["casts"] = explanation.casts.iter().map(cast).collect();
    value
}
