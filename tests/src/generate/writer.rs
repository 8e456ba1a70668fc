//! The state of the generator: the text so far, and the values that the next instruction may use.

use std::collections::BTreeSet;
use std::fmt;

use fastrand::Rng;

use super::types::{Ty, list, pick};
use super::{Statement, Traps};

#[derive(Clone, Debug)]
pub(super) struct Value {
    pub(super) ty: Ty,
    /// A name or a constant.
    pub(super) text: String,
}

impl Value {
    pub(super) fn new(ty: &Ty, text: impl ToString) -> Self {
        Self { ty: ty.clone(), text: text.to_string() }
    }

    /// A constant with the same number in each lane.
    pub(super) fn splat(ty: &Ty, number: impl fmt::Display) -> Self {
        if ty == ty.scalar() {
            Self::new(ty, number)
        } else {
            Self::new(ty, format!("splat ({} {number})", ty.scalar()))
        }
    }
}

impl fmt::Display for Value {
    /// Prints the value as an operand with its type.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.text)
    }
}

pub(super) struct Block {
    label: String,
    lines: Vec<String>,
}

pub(super) struct Function {
    /// The last one is being written.
    blocks: Vec<Block>,
    /// The values that dominate the next instruction. None is undefined or poison.
    pub(super) scope: Vec<Value>,
    pub(super) is_kernel: bool,
}

impl Function {
    pub(super) fn new(is_kernel: bool, scope: Vec<Value>) -> Self {
        Self { blocks: vec![Block { label: "entry".to_owned(), lines: Vec::new() }], scope, is_kernel }
    }
}

pub(super) struct Writer {
    pub(super) rng: Rng,
    /// The kinds to choose from, each as often as it should occur.
    pub(super) statements: Vec<Statement>,
    pub(super) traps: Traps,
    pub(super) function: Function,
    /// Finished functions and variables.
    pub(super) definitions: Vec<String>,
    pub(super) declarations: BTreeSet<String>,
    /// What each word of the output observes.
    pub(super) observed: Vec<String>,
    /// How many branches, loops and calls surround the next instruction.
    pub(super) depth: usize,
    names: usize,
}

impl Writer {
    pub(super) fn new(rng: Rng, statements: Vec<Statement>, traps: Traps) -> Self {
        let (definitions, declarations, observed) = Default::default();
        Self {
            rng,
            statements,
            traps,
            function: Function::new(true, Vec::new()),
            definitions,
            declarations,
            observed,
            depth: 0,
            names: 0,
        }
    }

    pub(super) fn one_in(&mut self, count: u8) -> bool {
        self.rng.u8(..count) == 0
    }

    pub(super) fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        pick(&mut self.rng, choices)
    }

    /// A value in scope whose type passes a test.
    pub(super) fn find(&mut self, test: impl Fn(&Ty) -> bool) -> Option<Value> {
        let candidates: Vec<_> = self.function.scope.iter().filter(|value| test(&value.ty)).collect();
        self.rng.choice(candidates).cloned()
    }

    pub(super) fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Writes an instruction without a result.
    pub(super) fn line(&mut self, line: impl Into<String>) {
        self.function.blocks.last_mut().expect("a function has a block").lines.push(line.into());
    }

    /// Writes an instruction. Its result is not put in scope.
    pub(super) fn emit(&mut self, ty: &Ty, instruction: impl fmt::Display) -> Value {
        let value = Value::new(ty, self.name("%v"));
        self.line(format!("{} = {instruction}", value.text));
        value
    }

    pub(super) fn emit_in_entry(&mut self, ty: &Ty, instruction: String) -> Value {
        let value = Value::new(ty, self.name("%v"));
        self.prepend(0, format!("{} = {instruction}", value.text));
        value
    }

    /// Writes an instruction at the start of the block with this number.
    pub(super) fn prepend(&mut self, block: usize, line: String) {
        self.function.blocks[block].lines.insert(0, line);
    }

    /// Starts a block, and returns its number.
    pub(super) fn start_block(&mut self, label: &str) -> usize {
        self.function.blocks.push(Block { label: label.to_owned(), lines: Vec::new() });
        self.function.blocks.len() - 1
    }

    pub(super) fn label(&self) -> String {
        self.function.blocks.last().expect("a function has a block").label.clone()
    }

    pub(super) fn binary(&mut self, op: &str, left: &Value, right: &Value) -> Value {
        self.emit(&left.ty, format!("{op} {left}, {}", right.text))
    }

    /// `op` is the instruction with its predicate, such as `icmp eq`.
    pub(super) fn compare(&mut self, op: &str, left: &Value, right: &Value) -> Value {
        self.emit(&left.ty.with_scalar(Ty::Int(1)), format!("{op} {left}, {}", right.text))
    }

    pub(super) fn cast(&mut self, op: &str, value: &Value, to: &Ty) -> Value {
        self.emit(to, format!("{op} {value} to {to}"))
    }

    /// Truncates an integer, or widens it with `extension`.
    pub(super) fn resize(&mut self, extension: &str, value: &Value, to: &Ty) -> Value {
        if value.ty == *to {
            return value.clone();
        }
        self.cast(if to.bits() < value.ty.bits() { "trunc" } else { extension }, value, to)
    }

    pub(super) fn select(&mut self, condition: &Value, then: &Value, otherwise: &Value) -> Value {
        self.emit(&then.ty, format!("select {condition}, {then}, {otherwise}"))
    }

    /// Declares an intrinsic, and returns the text of a call. Its name ends in the `overloads`.
    pub(super) fn intrinsic_call(
        &mut self,
        result: &str,
        name: &str,
        overloads: &[&Ty],
        arguments: &[Value],
    ) -> String {
        let name = overloads.iter().fold(format!("@llvm.{name}"), |name, ty| format!("{name}.{}", ty.suffix()));
        self.declarations.insert(format!("declare {result} {name}({})", list(arguments.iter().map(|value| &value.ty))));
        format!("call {result} {name}({})", list(arguments))
    }

    pub(super) fn intrinsic(&mut self, result: &Ty, name: &str, overloads: &[&Ty], arguments: &[Value]) -> Value {
        let call = self.intrinsic_call(&result.to_string(), name, overloads, arguments);
        self.emit(result, call)
    }

    /// Ends the current function and goes on with `outer`. The blocks after the entry are sometimes shuffled.
    pub(super) fn finish_function(&mut self, header: &str, outer: Function) {
        let mut blocks = std::mem::replace(&mut self.function, outer).blocks;
        if self.one_in(4) {
            self.rng.shuffle(&mut blocks[1..]);
        }
        let body: String =
            blocks.iter().map(|block| format!("{}:\n  {}\n", block.label, block.lines.join("\n  "))).collect();
        self.definitions.push(format!("define {header} {{\n{body}}}\n"));
    }
}
