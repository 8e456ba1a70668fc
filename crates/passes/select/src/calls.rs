//! Calls of functions, and the SPIR-V instructions that calls of builtins became.

use pointee_ir::{Op, Space, Type, Value};
use spirv::Op as Spv;

use crate::selector::{Selected, Selector};
use crate::{Id, Word, Words, opcodes};

/// The instructions that take a function itself, and the index of that operand.
const INVOKE_OPERANDS: &[(Spv, usize)] = &[
    (Spv::EnqueueKernel, 6),
    (Spv::GetKernelNDrangeSubGroupCount, 1),
    (Spv::GetKernelNDrangeMaxSubGroupSize, 1),
    (Spv::GetKernelWorkGroupSize, 0),
    (Spv::GetKernelPreferredWorkGroupSizeMultiple, 0),
    (Spv::GetKernelLocalSizeForSubgroupCount, 1),
    (Spv::GetKernelMaxNumSubgroups, 0),
];

impl Selector<'_> {
    pub(crate) fn call(&mut self, value: Value, words: &mut Words) -> Selected<Spv> {
        let (opcode, callee) = match self.body.callee(value).filter(|&name| self.is_function(name)) {
            Some(name) => (Spv::FunctionCall, self.symbol_id(name, Type::METADATA)),
            None => {
                // The callee may be any function.
                self.fragment.forbids_contraction = true;
                (Spv::FunctionPointerCallINTEL, self.function_pointer(value)?)
            }
        };
        words.push(Word::Id(callee));
        self.add_words(&self.body.operands(value)[1..], words).map(|()| opcode)
    }

    /// The callee of an indirect call, as a pointer to the function type of that call.
    fn function_pointer(&mut self, call: Value) -> Selected<Id> {
        let (body, operands) = (self.body, self.body.operands(call));
        let parameters: Vec<Type> = operands[1..].iter().map(|&argument| body.ty(argument)).collect();
        let (callee, given) = (self.id(operands[0])?, body.ty(operands[0]));
        let wanted = Type::function(body.ty(call), &parameters).pointer_to(given.space().unwrap_or(Space::PRIVATE));
        if given == wanted { Ok(callee) } else { self.push_helper(Spv::Bitcast, wanted, &[Word::Id(callee)]) }
    }

    pub(crate) fn spirv(&mut self, value: Value, opcode: Spv, words: &mut Words) -> Selected<Spv> {
        let operands = self.body.operands(value);
        match (opcode, operands.first()) {
            (Spv::VariableLengthArrayINTEL, _) => return self.variable_length_array(value, words),
            (Spv::Variable, _) => return self.specialized_array(value, words),
            (Spv::AsmCallINTEL, _) => return self.assembly_call(value, words),
            (Spv::MaskedGatherINTEL | Spv::MaskedScatterINTEL, _) => return self.masked_access(value, opcode, words),
            (Spv::CooperativeMatrixLengthKHR | Spv::UntypedAccessChainKHR, Some(&matrix)) => {
                words.push(Word::Id(self.type_id(self.body.ty(matrix))));
                return self.add_words(&operands[1..], words).map(|()| opcode);
            }
            // Drivers make this a call of `get_fence`, which they have only for a pointer to bytes.
            (Spv::GenericPtrMemSemantics, Some(&pointer))
                if self.body.ty(pointer).pointee().is_some_and(|it| it != Type::I8) =>
            {
                let (pointer, bytes) = (self.word(pointer)?, Type::I8.pointer_to(Space::GENERIC));
                words.push(self.step(value, Spv::Bitcast, bytes, &[pointer])?);
                return Ok(opcode);
            }
            (_, Some(&pointer)) if opcodes::writes_through_first(opcode) => self.check_writable(pointer)?,
            _ => {}
        }
        let invoked = INVOKE_OPERANDS.iter().find(|row| row.0 == opcode).map(|row| row.1);
        for (at, &operand) in operands.iter().enumerate() {
            words.push(match self.body[operand].op {
                Op::Global(name) if invoked == Some(at) => Word::Id(self.symbol_id(name, Type::METADATA)),
                Op::Spirv(Spv::SampledImage) => Word::Id(self.sampled_image(operand)?),
                _ if let Some(word) = self.fitted(opcode, operands, at) => {
                    Word::Id(self.number(Type::I32, word.into()))
                }
                _ => self.word(operand)?,
            });
        }
        Ok(opcode)
    }

    /// Each use joins the image and the sampler. `OpSampledImage` serves only its own block, and drivers take one that
    /// nothing uses for an import.
    fn sampled_image(&mut self, value: Value) -> Selected<Id> {
        let mut words = Words::new();
        self.add_words(self.body.operands(value), &mut words)?;
        self.push_helper(Spv::SampledImage, self.body.ty(value), &words)
    }
}
