//! The SPIR-V instruction for each instruction of typed IR. Every choice here is valid in SPIR-V 1.0, so that a
//! fragment does not depend on the version that the rest of the module needs.

use pointee_ir::{Cast, FloatKind, Op, Space, Type, TypeKind, Value};
use pointee_target::extensions::{INTEL_BFLOAT16_ARITHMETIC, KHR_FMA};
use pointee_target::handles;
use smallvec::{SmallVec, smallvec};
use spirv::Op as Spv;

use crate::selector::{Selected, Selector};
use crate::untyped::is_untyped;
use crate::{Limit, Refusal, Shared, Word, Words, opcodes};

impl Selector<'_> {
    pub(crate) fn instruction(&mut self, value: Value) -> Selected<()> {
        let (ty, node, mut words) = (self.result_type(value), &self.body[value], Words::new());
        let opcode = match self.has_cache_controls {
            true => self.lower_with_cache_controls(value, &mut words)?,
            false => self.lower(value, &mut words)?,
        };
        let is_joined = |&operand: &Value| matches!(self.body[operand].op, Op::Spirv(Spv::SampledImage));
        if passes_operands_on(opcode) && self.body.operands(value).iter().any(is_joined) {
            return Err(escaping_sampled_image());
        }
        if matches!(node.op, Op::Spirv(Spv::SampledImage)) {
            self.note_unplaced_decorations(value);
            return Ok(());
        }
        if ty == Type::VOID && !is_call(opcode) {
            self.note_unplaced_decorations(value);
            return self.push(opcode, &[], &words);
        }
        let leading = [self.type_id(ty), self.local_id(value)];
        self.push(opcode, &leading, &words)?;
        self.annotate(value, leading[1], opcode)
    }

    /// Selects what a value needs before its own instruction, and gives the opcode of that one. Its operands after the
    /// result type and id go to `words`, which starts empty.
    pub(crate) fn lower(&mut self, value: Value, words: &mut Words) -> Selected<Spv> {
        let operands = self.body.operands(value);
        let (opcode, operands) = match self.body[value].op {
            Op::Binary(binary) => return self.operator(value, opcodes::binary(binary), words),
            Op::FNeg => return self.operator(value, Spv::FNegate, words),
            Op::ICmp(predicate) => return self.operator(value, opcodes::int_comparison(predicate), words),
            Op::FCmp(predicate) => {
                let opcode =
                    opcodes::float_comparison(predicate).ok_or_else(|| Refusal::illegal("a constant `fcmp`"))?;
                return self.operator(value, opcode, words);
            }
            Op::Cast(cast) => return self.cast(value, cast, words),
            Op::Select => return self.select(value, words),
            Op::Phi => return self.phi(value, words),
            Op::ExtractElement => {
                return self.lane(operands, [Spv::CompositeExtract, Spv::VectorExtractDynamic], words);
            }
            Op::InsertElement => return self.lane(operands, [Spv::CompositeInsert, Spv::VectorInsertDynamic], words),
            Op::ShuffleVector => return self.shuffle(value, words),
            Op::ExtractValue => Limit::INDICES.check(operands.len() - 1).map(|()| (Spv::CompositeExtract, operands))?,
            Op::InsertValue => {
                Limit::INDICES.check(operands.len() - 2)?;
                self.add_words(operands, words)?;
                words.swap(0, 1);
                return Ok(Spv::CompositeInsert);
            }
            Op::Alloca { ty, .. } => return self.alloca(value, ty, words),
            Op::Gep(source) => return self.access_chain(value, source, words),
            Op::Expect(_) if is_untyped(self.body.ty(value)) => (Spv::Bitcast, operands),
            Op::Load(access) => return self.memory_access(value, operands, access, words).map(|()| Spv::Load),
            Op::Store(access) => {
                self.check_writable(operands[1])?;
                return self.memory_access(value, &[operands[1], operands[0]], access, words).map(|()| Spv::Store);
            }
            Op::Call => return self.call(value, words),
            Op::Return => (if operands.is_empty() { Spv::Return } else { Spv::ReturnValue }, operands),
            Op::Branch => match *operands {
                // From SPIR-V 1.6 on, the two targets of a conditional branch must differ.
                [_, if_true, if_false] if if_true != if_false => (Spv::BranchConditional, operands),
                _ => (Spv::Branch, &operands[operands.len() - 1..]),
            },
            Op::Switch => return self.switch(operands, words),
            Op::Unreachable => (Spv::Unreachable, operands),
            Op::Spirv(opcode) => return self.spirv(value, opcode, words),
            Op::OpenCl(spirv::OpenclStd100Op::fma) if self.target.requests(&KHR_FMA) => (Spv::FmaKHR, operands),
            Op::OpenCl(number) => {
                if opcodes::writes_through_pointer(number) {
                    operands.iter().try_for_each(|&operand| self.check_writable(operand))?;
                }
                words.push(Word::Id(self.import_id(Shared::OpenClStd, Type::METADATA)));
                words.push(Word::Literal(number.0));
                (Spv::ExtInst, operands)
            }
            Op::ReadBuiltin(builtin) => {
                let address = self.body.ty(value).pointer_to(Space::INPUT);
                words.push(Word::Id(self.import_id(Shared::Builtin(builtin, address), address)));
                return Ok(Spv::Load);
            }
            other => return Err(Refusal::illegal(format_args!("the instruction {other:?}"))),
        };
        self.add_words(operands, words).map(|()| opcode)
    }

    #[inline(always)]
    pub(crate) fn add_words(&mut self, values: &[Value], words: &mut Words) -> Selected<()> {
        for &value in values {
            words.push(self.word(value)?);
        }
        Ok(())
    }

    /// A step on the way to `value`: an instruction, or a constant expression if `value` is one.
    pub(crate) fn step(&mut self, value: Value, opcode: Spv, ty: Type, operands: &[Word]) -> Selected<Word> {
        let make = if self.body.is_constant(value) { Self::expression } else { Self::push_helper };
        make(self, opcode, ty, operands).map(Word::Id)
    }

    /// Arithmetic or a comparison, whose operands have one type.
    #[inline]
    fn operator(&mut self, value: Value, opcode: Spv, words: &mut Words) -> Selected<Spv> {
        let operands = self.body.operands(value);
        let ty = self.body.ty(operands[0]);
        self.add_words(operands, words)?;
        match *ty.scalar().kind() {
            TypeKind::Int(1) => opcodes::logical(opcode).ok_or_else(|| Refusal::illegal("arithmetic on `i1`")),
            // `OpPtrEqual` needs SPIR-V 1.4, and no instruction orders pointers.
            TypeKind::Pointer { .. } => {
                let address = self.view.pointer_width().int();
                self.convert_each(value, Spv::ConvertPtrToU, address, words).map(|()| opcode)
            }
            TypeKind::Float(FloatKind::BFloat) if self.target.requests(&INTEL_BFLOAT16_ARITHMETIC) => {
                self.require(spirv::Capability::BFloat16ArithmeticINTEL, "arithmetic on `bfloat`");
                Ok(opcode)
            }
            // SPV_KHR_bfloat16 has conversions and no arithmetic. `float` is wide enough to round only once.
            TypeKind::Float(FloatKind::BFloat) => {
                let wide = ty.with_scalar(Type::FLOAT);
                self.convert_each(value, Spv::FConvert, wide, words)?;
                if self.body.ty(value) != ty {
                    return Ok(opcode);
                }
                self.note_contraction(value, opcode);
                *words = smallvec![self.step(value, opcode, wide, words)?];
                Ok(Spv::FConvert)
            }
            _ => Ok(opcode),
        }
    }

    fn convert_each(&mut self, value: Value, opcode: Spv, ty: Type, words: &mut [Word]) -> Selected<()> {
        words.iter_mut().try_for_each(|word| self.step(value, opcode, ty, &[*word]).map(|converted| *word = converted))
    }

    fn cast(&mut self, value: Value, cast: Cast, words: &mut Words) -> Selected<Spv> {
        let operand = self.body.operands(value)[0];
        let (from, to) = (self.body.ty(operand), self.body.ty(value));
        let opcode = opcodes::cast(cast, to.space());
        words.push(self.word(operand)?);
        if let (Cast::AddrSpace, Some(source), Some(space)) = (cast, from.space(), to.space()) {
            check_generic_cast(source, space)?;
            if let Some(pointee) = from.pointee().filter(|&pointee| Some(pointee) != to.pointee()) {
                return self.convert_each(value, opcode, pointee.pointer_to(space), words).map(|()| Spv::Bitcast);
            }
        }
        Ok(opcode)
    }

    fn select(&mut self, value: Value, words: &mut Words) -> Selected<Spv> {
        let (operands, ty) = (self.body.operands(value), self.body.ty(value));
        if matches!(ty.kind(), TypeKind::Target { .. }) {
            return Err(Refusal::illegal(format_args!("a `select` of `{ty}`")));
        }
        self.add_words(operands, words)?;
        // Before SPIR-V 1.4, the condition has as many lanes as the result.
        if let (Some(lanes), None) = (ty.lanes(), self.body.ty(operands[0]).lanes()) {
            let splat = Words::from_elem(words[0], lanes as usize);
            words[0] = self.step(value, Spv::CompositeConstruct, ty.with_scalar(Type::I1), &splat)?;
        }
        Ok(Spv::Select)
    }

    /// LLVM lists a predecessor once for each edge, and SPIR-V once.
    fn phi(&mut self, value: Value, words: &mut Words) -> Selected<Spv> {
        if matches!(self.body.ty(value).kind(), TypeKind::Target { name, .. } if name.as_str() == handles::SAMPLED_IMAGE)
        {
            return Err(escaping_sampled_image());
        }
        let mut edges = SmallVec::<[[Value; 2]; 4]>::from_slice(self.body.operands(value).as_chunks().0);
        edges.sort_unstable_by_key(|&[incoming, label]| (label, incoming));
        edges.dedup_by_key(|&mut [_, label]| label);
        self.add_words(edges.as_flattened(), words).map(|()| Spv::Phi)
    }

    /// Reads or replaces a lane. The vector is the first operand and the index the last.
    fn lane(&mut self, operands: &[Value], [fixed, dynamic]: [Spv; 2], words: &mut Words) -> Selected<Spv> {
        let (rest, index) = operands.split_at(operands.len() - 1);
        let lanes = self.body.ty(operands[0]).lanes().unwrap_or(0);
        let Some(index) = self.body.as_int(index[0]).filter(|&index| index < lanes.into()) else {
            return self.add_words(operands, words).map(|()| dynamic);
        };
        self.add_words(rest, words)?;
        words.swap(0, rest.len() - 1);
        words.push(Word::Literal(index as u32));
        Ok(fixed)
    }

    fn shuffle(&mut self, value: Value, words: &mut Words) -> Selected<Spv> {
        const UNDEFINED: u32 = u32::MAX;
        let (body, operands) = (self.body, self.body.operands(value));
        let mask = operands[2];
        let component = |lane: usize| match body.op(mask) {
            Op::Aggregate => body.as_int(body.operands(mask)[lane]).map_or(UNDEFINED, |index| index as u32),
            Op::Null => 0,
            _ => UNDEFINED,
        };
        self.add_words(&operands[..2], words)?;
        words.extend((0..body.ty(value).lanes().unwrap_or(0) as usize).map(component).map(Word::Literal));
        Ok(Spv::VectorShuffle)
    }

    fn switch(&mut self, operands: &[Value], words: &mut Words) -> Selected<Spv> {
        Limit::CASES.check(operands.len() / 2 - 1)?;
        let is_wide = self.body.ty(operands[0]) == Type::I64;
        self.add_words(&operands[..2], words)?;
        // Intel's drivers crash on a selector of less than a byte.
        if self.body.ty(operands[0]).bits() == Some(4) {
            words[0] = Word::Id(self.push_helper(Spv::UConvert, Type::I32, &words[..1])?);
        }
        for case in operands[2..].chunks(2) {
            let number = self.body.as_int(case[0]).ok_or_else(|| Refusal::illegal("a case that is no integer"))?;
            words.push(Word::Literal(number as u32));
            words.extend(is_wide.then_some(Word::Literal((number >> 32) as u32)));
            words.push(self.word(case[1])?);
        }
        Ok(Spv::Switch)
    }
}

fn check_generic_cast(from: Space, to: Space) -> Selected<()> {
    use spirv::storage_class::{CrossWorkgroup, Function, Generic, Workgroup};
    match [from, to].map(pointee_types::storage_class) {
        [Some(one), Some(other)] | [Some(other), Some(one)]
            if one == Generic && [Function, CrossWorkgroup, Workgroup].contains(&other) =>
        {
            Ok(())
        }
        _ => Err(Refusal::unsupported(
            format!("OpenCL cannot cast a pointer from address space {} to {}", from.0, to.0),
            "the generic space (4) covers only the private (0), global (1) and local (3) ones",
        )),
    }
}

/// Whether an instruction has a result even if that is `void`.
fn is_call(opcode: Spv) -> bool {
    matches!(opcode, Spv::FunctionCall | Spv::FunctionPointerCallINTEL | Spv::ExtInst | Spv::AsmCallINTEL)
}

fn passes_operands_on(opcode: Spv) -> bool {
    matches!(
        opcode,
        Spv::Store
            | Spv::FunctionCall
            | Spv::FunctionPointerCallINTEL
            | Spv::ReturnValue
            | Spv::CompositeInsert
            | Spv::CompositeConstruct
    )
}

/// Only the image instructions of its own block may use the result of `OpSampledImage`.
fn escaping_sampled_image() -> Refusal {
    let help = "pass the image and the sampler apart, and join them where they are read";
    Refusal::unsupported("a sampled image cannot leave its block in SPIR-V, or be stored or passed on", help)
}
