//! The SPIR-V instruction for each instruction of typed IR. Every choice here is valid in SPIR-V 1.0, so that a
//! fragment does not depend on the version that the rest of the module needs.

use pointee_ir::{Access, Cast, Flags, FloatKind, Op, Space, Type, TypeKind, Value};
use smallvec::smallvec;
use spirv::{MemoryAccess, Op as Spv};

use crate::selector::{Selected, Selector};
use crate::{Id, Limit, Refusal, Shared, Word, Words, opcodes};

/// An opcode, and its operands after the result type and id.
pub(crate) type Lowered = (Spv, Words);

impl Selector<'_> {
    pub(crate) fn instruction(&mut self, value: Value) -> Selected<()> {
        let ty = self.body.ty(value);
        let (opcode, operands) = self.lower(value)?;
        if ty == Type::VOID && !matches!(opcode, Spv::FunctionCall | Spv::FunctionPointerCallINTEL | Spv::ExtInst) {
            return self.push(opcode, &[], &operands);
        }
        let leading = [self.type_id(ty), self.local_id(value)];
        self.push(opcode, &leading, &operands)?;
        self.annotate(value, leading[1], opcode)
    }

    /// Selects what a value needs before its own instruction, and returns that one.
    pub(crate) fn lower(&mut self, value: Value) -> Selected<Lowered> {
        let operands = self.body.operands(value);
        match self.body.op(value) {
            Op::Binary(binary) => self.operator(value, opcodes::binary(binary)),
            Op::FNeg => self.operator(value, Spv::FNegate),
            Op::ICmp(predicate) => self.operator(value, opcodes::int_comparison(predicate)),
            Op::FCmp(predicate) => {
                let opcode =
                    opcodes::float_comparison(predicate).ok_or_else(|| Refusal::illegal("a constant `fcmp`"))?;
                self.operator(value, opcode)
            }
            Op::Cast(cast) => self.cast(value, cast),
            Op::Select => self.select(value),
            Op::Phi => self.phi(value),
            Op::ExtractElement => self.lane(operands, Spv::CompositeExtract, Spv::VectorExtractDynamic),
            Op::InsertElement => self.lane(operands, Spv::CompositeInsert, Spv::VectorInsertDynamic),
            Op::ShuffleVector => self.shuffle(value),
            Op::ExtractValue => {
                Limit::INDICES.check(operands.len() - 1).and(self.plain(Spv::CompositeExtract, operands))
            }
            Op::InsertValue => {
                Limit::INDICES.check(operands.len() - 2)?;
                let mut words = self.words(operands)?;
                words.swap(0, 1);
                Ok((Spv::CompositeInsert, words))
            }
            Op::Alloca { .. } => self.alloca(value),
            Op::Gep(_) => self.access_chain(value),
            Op::Load(access) => self.memory_access(value, Spv::Load, operands, access),
            Op::Store(access) => {
                self.check_writable(operands[1])?;
                self.memory_access(value, Spv::Store, &[operands[1], operands[0]], access)
            }
            Op::Call => self.call(value),
            Op::Return => self.plain(if operands.is_empty() { Spv::Return } else { Spv::ReturnValue }, operands),
            Op::Branch => match *operands {
                // From SPIR-V 1.6 on, the two targets of a conditional branch must differ.
                [_, if_true, if_false] if if_true != if_false => self.plain(Spv::BranchConditional, operands),
                _ => self.plain(Spv::Branch, &operands[operands.len() - 1..]),
            },
            Op::Switch => self.switch(operands),
            Op::Unreachable => self.plain(Spv::Unreachable, &[]),
            Op::Spirv(opcode @ Spv::CooperativeMatrixLengthKHR) => {
                Ok((opcode, smallvec![Word::Id(self.type_id(self.body.ty(operands[0])))]))
            }
            Op::Spirv(Spv::VariableLengthArrayINTEL) => self.variable_length_array(value),
            Op::Spirv(opcode) => self.spirv(opcode, operands),
            Op::OpenCl(number) => {
                let set = self.import_id(Shared::OpenClStd, Type::METADATA);
                let mut words = self.words(operands)?;
                words.insert_from_slice(0, &[Word::Id(set), Word::Literal(number as u32)]);
                Ok((Spv::ExtInst, words))
            }
            Op::ReadBuiltin(builtin) => {
                let address = self.body.ty(value).pointer_to(Space::INPUT);
                Ok((Spv::Load, smallvec![Word::Id(self.import_id(Shared::Builtin(builtin, address), address))]))
            }
            other => Err(Refusal::illegal(format_args!("the instruction {other:?}"))),
        }
    }

    #[inline]
    pub(crate) fn words(&mut self, values: &[Value]) -> Selected<Words> {
        let mut words = Words::new();
        for &value in values {
            words.push(self.word(value)?);
        }
        Ok(words)
    }

    fn plain(&mut self, opcode: Spv, operands: &[Value]) -> Selected<Lowered> {
        Ok((opcode, self.words(operands)?))
    }

    /// A step on the way to `value`: an instruction, or a constant expression if `value` is one.
    fn step(&mut self, value: Value, opcode: Spv, ty: Type, operands: &[Word]) -> Selected<Word> {
        let make = if self.body.is_constant(value) { Self::expression } else { Self::push_helper };
        make(self, opcode, ty, operands).map(Word::Id)
    }

    /// Arithmetic or a comparison, whose operands have one type.
    fn operator(&mut self, value: Value, opcode: Spv) -> Selected<Lowered> {
        let operands = self.body.operands(value);
        let (ty, words) = (self.body.ty(operands[0]), self.words(operands)?);
        match *ty.scalar().kind() {
            TypeKind::Int(1) => {
                Ok((opcodes::logical(opcode).ok_or_else(|| Refusal::illegal("arithmetic on `i1`"))?, words))
            }
            // `OpPtrEqual` needs SPIR-V 1.4, and no instruction orders pointers.
            TypeKind::Pointer { .. } => {
                let address = pointee_ir::pointer_width(self.db).int();
                Ok((opcode, self.convert_each(value, Spv::ConvertPtrToU, address, &words)?))
            }
            // SPV_KHR_bfloat16 has conversions and no arithmetic. `float` is wide enough to round only once.
            TypeKind::Float(FloatKind::BFloat) => {
                let wide = ty.with_scalar(Type::FLOAT);
                let words = self.convert_each(value, Spv::FConvert, wide, &words)?;
                if self.body.ty(value) != ty {
                    return Ok((opcode, words));
                }
                Ok((Spv::FConvert, smallvec![self.step(value, opcode, wide, &words)?]))
            }
            _ => Ok((opcode, words)),
        }
    }

    fn convert_each(&mut self, value: Value, opcode: Spv, ty: Type, words: &[Word]) -> Selected<Words> {
        words.iter().map(|&word| self.step(value, opcode, ty, &[word])).collect()
    }

    fn cast(&mut self, value: Value, cast: Cast) -> Selected<Lowered> {
        let operand = self.body.operands(value)[0];
        let (from, to) = (self.body.ty(operand), self.body.ty(value));
        let (opcode, word) = (opcodes::cast(cast, to.space()), self.word(operand)?);
        if let (Cast::AddrSpace, Some(source), Some(space)) = (cast, from.space(), to.space()) {
            check_generic_cast(source, space)?;
            if let Some(pointee) = from.pointee().filter(|&pointee| Some(pointee) != to.pointee()) {
                return Ok((Spv::Bitcast, smallvec![self.step(value, opcode, pointee.pointer_to(space), &[word])?]));
            }
        }
        Ok((opcode, smallvec![word]))
    }

    fn select(&mut self, value: Value) -> Selected<Lowered> {
        let (operands, ty) = (self.body.operands(value), self.body.ty(value));
        if matches!(ty.kind(), TypeKind::Target { .. }) {
            return Err(Refusal::illegal(format_args!("a `select` of `{ty}`")));
        }
        let mut words = self.words(operands)?;
        // Before SPIR-V 1.4, the condition has as many lanes as the result.
        if let (Some(lanes), None) = (ty.lanes(), self.body.ty(operands[0]).lanes()) {
            let splat = Words::from_elem(words[0], lanes as usize);
            words[0] = self.step(value, Spv::CompositeConstruct, ty.with_scalar(Type::I1), &splat)?;
        }
        Ok((Spv::Select, words))
    }

    /// LLVM lists a predecessor once for each edge, and SPIR-V once.
    fn phi(&mut self, value: Value) -> Selected<Lowered> {
        if matches!(self.body.ty(value).kind(), TypeKind::Target { name, .. } if name.as_str() == "spirv.SampledImage")
        {
            let help = "pass the image and the sampler apart, and join them where they are read";
            return Err(Refusal::unsupported("a sampled image cannot leave its block in SPIR-V", help));
        }
        let operands = self.body.operands(value);
        let mut edges: smallvec::SmallVec<[&[Value]; 4]> = operands.chunks(2).collect();
        edges.sort_by_key(|edge| edge[1]);
        edges.dedup_by_key(|edge| edge[1]);
        Ok((Spv::Phi, edges.into_iter().flatten().map(|&operand| self.word(operand)).collect::<Selected<_>>()?))
    }

    /// Reads or replaces a lane. The vector is the first operand and the index the last.
    fn lane(&mut self, operands: &[Value], fixed: Spv, dynamic: Spv) -> Selected<Lowered> {
        let (rest, index) = operands.split_at(operands.len() - 1);
        let lanes = self.body.ty(operands[0]).lanes().unwrap_or(0);
        let Some(index) = self.body.as_int(index[0]).filter(|&index| index < lanes.into()) else {
            return self.plain(dynamic, operands);
        };
        let mut words = self.words(rest)?;
        words.reverse();
        words.push(Word::Literal(index as u32));
        Ok((fixed, words))
    }

    fn shuffle(&mut self, value: Value) -> Selected<Lowered> {
        const UNDEFINED: u32 = u32::MAX;
        let (body, operands) = (self.body, self.body.operands(value));
        let mask = operands[2];
        let component = |lane: usize| match body.op(mask) {
            Op::Aggregate => body.as_int(body.operands(mask)[lane]).map_or(UNDEFINED, |index| index as u32),
            Op::Null => 0,
            _ => UNDEFINED,
        };
        let mut words = self.words(&operands[..2])?;
        words.extend((0..body.ty(value).lanes().unwrap_or(0) as usize).map(component).map(Word::Literal));
        Ok((Spv::VectorShuffle, words))
    }

    fn alloca(&mut self, value: Value) -> Selected<Lowered> {
        if self.body.ty(value).space() != Some(Space::PRIVATE) {
            let help = "use address space 0, or a global variable";
            return Err(Refusal::unsupported("a function's variables must be in the private address space", help));
        }
        Ok((Spv::Variable, smallvec![Word::Literal(spirv::StorageClass::Function as u32)]))
    }

    fn access_chain(&mut self, value: Value) -> Selected<Lowered> {
        let (body, operands) = (self.body, self.body.operands(value));
        Limit::INDICES.check(operands.len().saturating_sub(2))?;
        let is_in_bounds = body[value].flags.contains(Flags::INBOUNDS);
        let (opcode, indices) = match *operands {
            [_, step, _, ..] if body.as_int(step) == Some(0) && !body.is_constant(value) => {
                (if is_in_bounds { Spv::InBoundsAccessChain } else { Spv::AccessChain }, &operands[2..])
            }
            _ => (if is_in_bounds { Spv::InBoundsPtrAccessChain } else { Spv::PtrAccessChain }, &operands[1..]),
        };
        let mut words = self.words(indices)?;
        if words.is_empty() {
            words.push(Word::Id(self.number(Type::I32, 0)));
        }
        words.insert(0, self.word(operands[0])?);
        Ok((opcode, words))
    }

    fn memory_access(&mut self, value: Value, opcode: Spv, operands: &[Value], access: Access) -> Selected<Lowered> {
        let alignment = crate::decorations::alignment(access.align);
        let mut mask = MemoryAccess::empty();
        mask.set(MemoryAccess::VOLATILE, self.body[value].flags.contains(Flags::VOLATILE));
        mask.set(MemoryAccess::ALIGNED, alignment.is_some());
        mask.set(MemoryAccess::NONTEMPORAL, self.attachment(self.body[value].origin, "nontemporal").is_some());
        let mut words = self.words(operands)?;
        if !mask.is_empty() {
            words.push(Word::Literal(mask.bits()));
            words.extend(alignment.map(Word::Literal));
        }
        Ok((opcode, words))
    }

    fn check_writable(&self, pointer: Value) -> Selected<()> {
        match self.body.ty(pointer).space() {
            Some(Space::CONSTANT | Space::INPUT | Space::CODE) => Err(Refusal::unsupported(
                "this address space is read-only, so it allows no stores and no atomic operations",
                "put the data in the global address space (1)",
            )),
            _ => Ok(()),
        }
    }

    fn spirv(&mut self, opcode: Spv, operands: &[Value]) -> Selected<Lowered> {
        let writes =
            opcodes::is_atomic(opcode) || matches!(opcode, Spv::Store | Spv::CopyMemory | Spv::CopyMemorySized);
        if let (true, Some(&pointer)) = (writes, operands.first()) {
            self.check_writable(pointer)?;
        }
        let invoked = INVOKE_OPERANDS.iter().find(|row| row.0 == opcode).map(|row| row.1);
        let words = operands.iter().enumerate().map(|(at, &operand)| match self.body.op(operand) {
            Op::Global(name) if invoked == Some(at) => Ok(Word::Id(self.symbol_id(name, Type::METADATA))),
            _ => self.word(operand),
        });
        Ok((opcode, words.collect::<Selected<_>>()?))
    }

    /// The operands are a length, and a value of the type that it counts.
    fn variable_length_array(&mut self, value: Value) -> Selected<Lowered> {
        let (opcode, operands) = (Spv::VariableLengthArrayINTEL, self.body.operands(value));
        let (length, array) = (self.word(operands[0])?, self.body.ty(operands[1]).pointer_to(Space::PRIVATE));
        if array == self.body.ty(value) {
            return Ok((opcode, smallvec![length]));
        }
        Ok((Spv::Bitcast, smallvec![self.step(value, opcode, array, &[length])?]))
    }

    fn call(&mut self, value: Value) -> Selected<Lowered> {
        let (body, operands) = (self.body, self.body.operands(value));
        let is_function = |&name: &_| pointee_ir::header(self.db, name).is_none_or(|found| found.signature().is_some());
        let (opcode, callee) = match body.callee(value).filter(is_function) {
            Some(name) => (Spv::FunctionCall, self.symbol_id(name, Type::METADATA)),
            None => (Spv::FunctionPointerCallINTEL, self.function_pointer(value)?),
        };
        let mut words = self.words(&operands[1..])?;
        words.insert(0, Word::Id(callee));
        Ok((opcode, words))
    }

    /// The callee of an indirect call, as a pointer to the function type of that call.
    fn function_pointer(&mut self, call: Value) -> Selected<Id> {
        let (body, operands) = (self.body, self.body.operands(call));
        let parameters: Vec<Type> = operands[1..].iter().map(|&argument| body.ty(argument)).collect();
        let (callee, given) = (self.id(operands[0])?, body.ty(operands[0]));
        let wanted = Type::function(body.ty(call), &parameters).pointer_to(given.space().unwrap_or(Space::PRIVATE));
        if given == wanted { Ok(callee) } else { self.push_helper(Spv::Bitcast, wanted, &[Word::Id(callee)]) }
    }

    fn switch(&mut self, operands: &[Value]) -> Selected<Lowered> {
        Limit::CASES.check(operands.len() / 2 - 1)?;
        let is_wide = self.body.ty(operands[0]) == Type::I64;
        let mut words = self.words(&operands[..2])?;
        for case in operands[2..].chunks(2) {
            let number = self.body.as_int(case[0]).ok_or_else(|| Refusal::illegal("a case that is no integer"))?;
            words.push(Word::Literal(number as u32));
            words.extend(is_wide.then_some(Word::Literal((number >> 32) as u32)));
            words.push(self.word(case[1])?);
        }
        Ok((Spv::Switch, words))
    }
}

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

fn check_generic_cast(from: Space, to: Space) -> Selected<()> {
    use spirv::StorageClass::{CrossWorkgroup, Function, Generic, Workgroup};
    match [from, to].map(pointee_types::storage_class) {
        [Some(Generic), Some(Function | CrossWorkgroup | Workgroup)]
        | [Some(Function | CrossWorkgroup | Workgroup), Some(Generic)] => Ok(()),
        _ => Err(Refusal::unsupported(
            format!("OpenCL cannot cast a pointer from address space {} to {}", from.0, to.0),
            "the generic space (4) covers only the private (0), global (1) and local (3) ones",
        )),
    }
}
