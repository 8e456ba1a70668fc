//! A SPIR-V module that has passed the checks that hold for every output.

use std::collections::HashSet;

use pointee_compiler::Output;
use spirv::Op;

use crate::{Result, stdout_of, tool, validation};

const HEADER_WORDS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Module(Output);

impl Module {
    /// Has both validators judge a build's module, and looks for a repeated pointer type, which they allow.
    pub fn checked(output: Output) -> Result<Self> {
        let binary = output.binary().ok_or_else(|| format!("the build failed: {:#?}", output.diagnostics()))?;
        stdout_of(tool("spirv-val").arg("-"), &binary)?;
        let module = Self(output);
        validation::check(module.words())?;
        let mut seen = HashSet::new();
        if let Some(repeated) = module.operands_of(Op::TypePointer).find(|operands| !seen.insert(&operands[1..])) {
            return Err(format!("OpTypePointer %{} repeats an earlier pointer type", repeated[0]));
        }
        Ok(module)
    }

    pub fn words(&self) -> &[u32] {
        self.0.words().expect("a checked build has a module")
    }

    pub fn binary(&self) -> Vec<u8> {
        self.0.binary().expect("a checked build has a module")
    }

    pub fn assembly(&self) -> String {
        self.0.assembly().expect("a checked build has a module")
    }

    /// The words after the first of each instruction with this opcode.
    pub fn operands_of(&self, op: Op) -> impl Iterator<Item = &[u32]> {
        let mut rest = &self.words()[HEADER_WORDS..];
        let instructions = std::iter::from_fn(move || rest.split_off(..(*rest.first()? >> 16) as usize));
        instructions.filter(move |words| words[0] & 0xFFFF == op.0).map(|words| &words[1..])
    }

    /// Counts `OpBitcast` and `OpConvertUToPtr` whose result is a pointer, in code and in constants.
    pub fn pointer_casts(&self) -> usize {
        const CASTS: [Op; 2] = [Op::Bitcast, Op::ConvertUToPtr];
        let pointers: HashSet<_> = self.operands_of(Op::TypePointer).map(|operands| operands[0]).collect();
        let in_code = CASTS.into_iter().flat_map(|op| self.operands_of(op));
        let in_constants =
            self.operands_of(Op::SpecConstantOp).filter(|operands| CASTS.iter().any(|&op| op.0 == operands[2]));
        in_code.chain(in_constants).filter(|operands| pointers.contains(&operands[0])).count()
    }
}
