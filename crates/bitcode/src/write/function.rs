//! The block of one function.

use pointee_ir::debug::{Link, Record, RecordKind};
use pointee_ir::{Body, Definition, Flags, Foreign, Op, Type, Value};

use super::constants::{Constants, UNNUMBERED};
use super::numbers::{self, alignment, convention, operator, signed};
use super::plan::{Plan, location};
use super::stream::Block;
use super::types::callee_type;
use super::{Writer, debug_intrinsic_type};
use crate::format::{block, function, metadata, name};

const HAS_TYPE: u64 = 1 << 15;
const HAS_FAST_MATH: u64 = 1 << 17;

struct Encoder<'a> {
    writer: &'a Writer<'a>,
    plan: &'a Plan<'a>,
    body: &'a Body,
    /// For each value. That of a label is the number of its block.
    ids: Vec<u32>,
    /// That of the next instruction that has a result.
    next_id: u32,
    /// That of the constant `i32 1`.
    one: u32,
    fields: Vec<u64>,
    block: Block,
}

pub(super) fn encode(writer: &Writer<'_>, Definition { header, body }: &Definition, plan: &Plan<'_>) -> Block {
    let records = plan.debug.map_or(&[][..], |debug| &debug.records);
    let mut ids = vec![UNNUMBERED; body.value_count()];
    (writer.value_count..).zip(&mut ids[..header.parameters.len()]).for_each(|(next, id)| *id = next);

    let first_constant = writer.value_count + header.parameters.len() as u32;
    let mut constants = Constants::new(&writer.types, &writer.symbols, first_constant);
    let one = constants.plain(Op::Int(1), Type::I32);
    for call in body.instructions().filter(|&value| matches!(body.op(value), Op::Call)) {
        let callee = body.operands(call)[0];
        if matches!(body.op(callee), Op::Foreign(Foreign::InlineAsm)) {
            ids[callee.index()] = constants.assembly(body, callee, callee_type(body, call));
        }
    }
    let operands = body.instructions().flat_map(|value| body.operands(value));
    for &operand in operands.chain(records.iter().flat_map(|record| &record.values)) {
        if body.is_constant(operand) && !matches!(body.op(operand), Op::Literal(_)) {
            constants.add(body, operand, &mut ids);
        }
    }
    let results = body.instructions().filter(|&value| body.ty(value) != Type::VOID);
    (constants.next_id..).zip(results).for_each(|(id, value)| ids[value.index()] = id);
    (0..).zip(&body.layout).for_each(|(number, &block)| ids[body[block].label.index()] = number);

    let (next_id, fields, block) = (constants.next_id, Vec::new(), Block::default());
    let mut encoder = Encoder { writer, plan, body, ids, next_id, one, fields, block };
    encoder.block.record(function::BLOCK_COUNT, &[body.layout.len() as u64]);
    encoder.block.append(block::CONSTANTS, constants.block);
    encoder.described_values(records);
    let attachments = encoder.code(records);
    encoder.names(header.parameters.len());
    encoder.block.append(block::ATTACHMENTS, attachments);
    encoder.block
}

impl Encoder<'_> {
    /// The metadata that wraps the value of each record.
    fn described_values(&mut self, records: &[Record]) {
        let mut wrappers = Block::default();
        for value in records.iter().map(|record| record.values[0]) {
            wrappers.record(metadata::VALUE, &[self.writer.types.id(self.body.ty(value)), self.id(value)]);
        }
        self.block.append(block::METADATA, wrappers);
    }

    /// Gives the block of attachments.
    fn code(&mut self, records: &[Record]) -> Block {
        let (plan, table, mut attachments) = (self.plan, &self.writer.table, Block::default());
        if !plan.own.attachments.is_empty() {
            attachments.record(metadata::ATTACHMENT, &table.attachments(None, &plan.own.attachments));
        }
        let mut written_records = 0;
        for (index, value) in self.body.instructions().enumerate() {
            while let Some(record) = records.get(written_records).filter(|record| record.before == Some(value)) {
                self.debug_call(record, written_records);
                written_records += 1;
            }
            self.fields.clear();
            let code = self.instruction(value);
            self.block.record(code, &self.fields);
            self.next_id += u32::from(self.body.ty(value) != Type::VOID);
            self.location(plan.debug.and_then(|debug| debug.locations.get(&value).copied()));
            if let Some(extras) = plan.of_instructions.get(&value).filter(|extras| !extras.attachments.is_empty()) {
                let number = Some((index + written_records) as u64);
                attachments.record(metadata::ATTACHMENT, &table.attachments(number, &extras.attachments));
            }
        }
        attachments
    }

    /// LLVM 17 has no debug records, and later ones make them of these calls.
    fn debug_call(&mut self, record: &Record, index: usize) {
        let Writer { types, table, first_debug_intrinsic, .. } = self.writer;
        let callee = first_debug_intrinsic + u32::from(record.kind != RecordKind::Declare);
        let [variable, expression] = self.plan.records[index].map(|node| table.id(node));
        let operands = [callee.into(), table.len() + index as u64, variable, expression].map(|id| self.distance(id));
        self.block.record(function::CALL, &[&[0, HAS_TYPE, types.id(debug_intrinsic_type())][..], &operands].concat());
        self.location(record.location);
    }

    #[inline]
    fn location(&mut self, link: Link) {
        if let Some(it) = location(self.writer.module, link) {
            let [scope, inlined_at] = [it.scope, it.inlined_at].map(|link| self.writer.table.linked(link));
            self.block.record(function::LOCATION, &[it.line.into(), it.column.into(), scope, inlined_at, 0]);
        }
    }

    fn names(&mut self, parameters: usize) {
        let (body, mut names) = (self.body, Block::default());
        let labels = body.layout.iter().map(|&block| body[block].label);
        for value in (0..parameters).map(Value::new).chain(labels).chain(body.instructions()) {
            let code = if body.ty(value) == Type::LABEL { name::BLOCK } else { name::VALUE };
            body.name(value).into_iter().for_each(|text| names.text(code, &[self.id(value)], text));
        }
        self.block.append(block::NAMES, names);
    }

    #[inline]
    fn id(&self, value: Value) -> u64 {
        self.ids[value.index()].into()
    }

    /// LLVM subtracts in 32 bits.
    #[inline]
    fn distance(&self, id: u64) -> u64 {
        self.next_id.wrapping_sub(id as u32).into()
    }

    /// An operand whose type follows from the others.
    #[inline]
    fn push(&mut self, value: Value) {
        self.fields.push(self.distance(self.id(value)));
    }

    /// An operand that has its type if it is defined later.
    #[inline]
    fn push_typed(&mut self, value: Value) {
        self.push(value);
        if self.id(value) >= self.next_id.into() {
            self.push_type(self.body.ty(value));
        }
    }

    #[inline]
    fn push_type(&mut self, ty: Type) {
        self.fields.push(self.writer.types.id(ty));
    }

    /// Three operands, of which the second has a type that the first implies.
    fn push_three(&mut self, [first, second, third]: [Value; 3]) {
        self.push_typed(first);
        self.push(second);
        self.push_typed(third);
    }

    /// The operands that are values, and then any indices.
    fn push_all(&mut self, operands: &[Value]) {
        for &operand in operands {
            match self.body.op(operand) {
                Op::Literal(index) => self.fields.push(index.into()),
                _ => self.push_typed(operand),
            }
        }
    }

    /// Fills the fields, and gives the code.
    fn instruction(&mut self, value: Value) -> u64 {
        let (body, node) = (self.body, &self.body[value]);
        let (op, operands) = (node.op, body.operands(value));
        let is_volatile = node.flags.contains(Flags::VOLATILE).into();
        let code = match (op, operands) {
            (Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_), &[left, right]) => {
                self.push_typed(left);
                self.push(right);
                self.fields.push(operator(op, body.ty(left), node.ty));
                self.fields.extend(numbers::flags(op, node.flags));
                return if matches!(op, Op::Binary(_)) { function::BINARY } else { function::COMPARE };
            }
            (Op::FNeg, &[operand]) => {
                self.push_typed(operand);
                self.fields.extend([0].into_iter().chain(numbers::flags(op, node.flags)));
                return function::UNARY;
            }
            (Op::Cast(_), &[operand]) => {
                self.push_typed(operand);
                self.push_type(node.ty);
                self.fields.push(operator(op, body.ty(operand), node.ty));
                return function::CAST;
            }
            (Op::Select, &[condition, if_true, if_false]) => {
                self.push_three([if_true, if_false, condition]);
                return function::SELECT;
            }
            (Op::InsertElement | Op::ShuffleVector, &[first, second, third]) => {
                self.push_three([first, second, third]);
                return if op == Op::InsertElement { function::INSERT_ELEMENT } else { function::SHUFFLE };
            }
            (Op::Load(access), &[pointer]) => {
                self.push_typed(pointer);
                self.push_type(node.ty);
                self.fields.extend([alignment(access.align), is_volatile]);
                return function::LOAD;
            }
            (Op::Store(access), &[stored, pointer]) => {
                self.push_all(&[pointer, stored]);
                self.fields.extend([alignment(access.align), is_volatile]);
                return function::STORE;
            }
            (Op::Alloca { ty, align }, count) => {
                const STATES_TYPE: u64 = 1 << 6;
                let (count, count_type) =
                    count.first().map_or((self.one.into(), Type::I32), |&it| (self.id(it), body.ty(it)));
                self.push_type(ty);
                self.push_type(count_type);
                self.fields.extend([count, alignment(align) & 0x1f | STATES_TYPE | alignment(align) >> 5 << 8]);
                return function::ALLOCA;
            }
            (Op::Call, &[callee, ref arguments @ ..]) => return self.call(value, callee, arguments),
            (Op::Phi | Op::Branch | Op::Switch, _) => return self.with_labels(op, node.ty, operands),
            (Op::Gep(source), _) => {
                self.fields.push(node.flags.contains(Flags::INBOUNDS).into());
                self.push_type(source);
                function::GEP
            }
            (Op::ExtractElement, _) => function::EXTRACT_ELEMENT,
            (Op::ExtractValue, _) => function::EXTRACT_VALUE,
            (Op::InsertValue, _) => function::INSERT_VALUE,
            (Op::Return, _) => function::RETURN,
            (Op::Unreachable, _) => function::UNREACHABLE,
            _ => panic!("lifting makes no {op:?}"),
        };
        self.push_all(operands);
        code
    }

    fn with_labels(&mut self, op: Op, ty: Type, operands: &[Value]) -> u64 {
        match (op, operands) {
            (Op::Phi, _) => {
                self.push_type(ty);
                for &[value, label] in operands.as_chunks().0 {
                    self.fields.extend([signed(i64::from(self.next_id) - self.id(value) as i64), self.id(label)]);
                }
                function::PHI
            }
            (Op::Switch, [selector, rest @ ..]) => {
                self.push_type(self.body.ty(*selector));
                self.push(*selector);
                rest.iter().for_each(|&operand| self.fields.push(self.id(operand)));
                function::SWITCH
            }
            _ => {
                let (condition, labels) = operands.split_at(usize::from(operands.len() > 1));
                labels.iter().for_each(|&label| self.fields.push(self.id(label)));
                condition.iter().for_each(|&condition| self.push(condition));
                function::BRANCH
            }
        }
    }

    fn call(&mut self, value: Value, callee: Value, arguments: &[Value]) -> u64 {
        let (body, ty) = (self.body, callee_type(self.body, value));
        let flags = numbers::flags(Op::Call, body[value].flags);
        let convention = convention(body.callee(value).map_or("", |name| name.as_str()), false);
        self.fields.push(self.plan.of_instructions.get(&value).map_or(0, |extras| extras.attributes));
        self.fields.push(convention << 1 | HAS_TYPE | flags.map_or(0, |_| HAS_FAST_MATH));
        self.fields.extend(flags);
        self.push_type(ty);
        self.push_typed(callee);
        let (fixed, further) = arguments.split_at(ty.children().count() - 1);
        fixed.iter().for_each(|&argument| self.push(argument));
        self.push_all(further);
        function::CALL
    }
}
