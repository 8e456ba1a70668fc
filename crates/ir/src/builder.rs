//! Building instructions and constants.

use std::ops::{Deref, DerefMut};

use crate::{
    Access, Align, Binary, Block, Body, Cast, Flags, FloatPredicate, IntPredicate, Op, Type, TypeKind, Value, Values,
};

/// Appends instructions to a block, or makes constant expressions if it has none. It derefs to the [`Body`].
pub struct Builder<'a> {
    body: &'a mut Body,
    block: Option<Block>,
    /// The origin of every value that is built.
    pub origin: Value,
}

impl<'a> Builder<'a> {
    /// Appends to `block`, after any terminator that it has.
    pub fn new(body: &'a mut Body, block: Block, origin: Value) -> Self {
        Self { body, block: Some(block), origin }
    }

    /// Builds constant expressions in place of instructions, as an initializer needs.
    pub fn constants(body: &'a mut Body, origin: Value) -> Self {
        Self { body, block: None, origin }
    }

    /// The current block. A builder of constants has none and must not ask.
    pub fn block(&self) -> Block {
        self.block.expect("a builder of constants has no block")
    }

    pub fn label(&self, block: Block) -> Value {
        self.body[block].label
    }

    /// A block for [`Builder::start_block`].
    pub fn new_block(&mut self) -> Block {
        let block = self.body.add_block();
        let label = self.label(block);
        self.body[label].origin = self.origin;
        block
    }

    /// Appends a block to the layout and continues there. Start a block after those that dominate it.
    pub fn start_block(&mut self, block: Block) {
        self.body.layout.push(block);
        self.block = Some(block);
    }

    #[inline]
    pub(crate) fn place(&mut self, value: Value) {
        match self.block {
            Some(block) => self.body[block].instructions.push(value),
            None => self.body[value].flags |= Flags::CONSTANT,
        }
    }

    pub fn push(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.push_with(op, ty, Flags::empty(), operands)
    }

    pub fn push_with(&mut self, op: Op, ty: Type, flags: Flags, operands: &[Value]) -> Value {
        let value = self.body.add(op, ty, flags - Flags::CONSTANT - Flags::PRINCIPAL, operands);
        self.body[value].origin = self.origin;
        self.place(value);
        value
    }

    pub fn constant(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let value = self.body.add(op, ty, Flags::CONSTANT, operands);
        self.body[value].origin = self.origin;
        value
    }

    pub fn literal(&mut self, word: u32) -> Value {
        self.constant(Op::Literal(word), Type::METADATA, &[])
    }

    /// An integer, cut to the width of `ty` or zero-extended to it, in each lane if `ty` is a vector.
    pub fn int(&mut self, ty: Type, bits: u64) -> Value {
        let unused = 64u32.saturating_sub(ty.scalar().bits().unwrap_or(64));
        self.splat_constant(Op::Int(bits << unused >> unused), ty)
    }

    /// The float with these bits, in each lane if `ty` is a vector.
    pub fn float_bits(&mut self, ty: Type, bits: u64) -> Value {
        self.splat_constant(Op::Float(bits), ty)
    }

    fn splat_constant(&mut self, op: Op, ty: Type) -> Value {
        let scalar = self.constant(op, ty.scalar(), &[]);
        match ty.lanes() {
            Some(lanes) => self.constant(Op::Aggregate, ty, &Values::from_elem(scalar, lanes as usize)),
            None => scalar,
        }
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        let op = match ty.kind() {
            TypeKind::Int(_) => Op::Int(0),
            TypeKind::Float(_) => Op::Float(0),
            _ => Op::Null,
        };
        self.constant(op, ty, &[])
    }

    pub fn undef(&mut self, ty: Type) -> Value {
        self.constant(Op::Undef, ty, &[])
    }

    pub fn binary(&mut self, binary: Binary, left: Value, right: Value) -> Value {
        self.push(Op::Binary(binary), self.ty(left), &[left, right])
    }

    pub fn cast(&mut self, cast: Cast, value: Value, ty: Type) -> Value {
        self.push(Op::Cast(cast), ty, &[value])
    }

    /// `value` itself if it has the type.
    pub fn bitcast(&mut self, value: Value, ty: Type) -> Value {
        if self.ty(value) == ty { value } else { self.cast(Cast::Bitcast, value, ty) }
    }

    /// Truncates an integer to `ty`, or widens it with `extension`, or leaves it.
    pub fn resize(&mut self, extension: Cast, value: Value, ty: Type) -> Value {
        match self.ty(value).scalar().bits().cmp(&ty.scalar().bits()) {
            std::cmp::Ordering::Less => self.cast(extension, value, ty),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.cast(Cast::Trunc, value, ty),
        }
    }

    pub fn icmp(&mut self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        self.push(Op::ICmp(predicate), self.ty(left).with_scalar(Type::I1), &[left, right])
    }

    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        self.push(Op::FCmp(predicate), self.ty(left).with_scalar(Type::I1), &[left, right])
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.push(Op::Select, self.ty(if_true), &[condition, if_true, if_false])
    }

    /// A member of an aggregate or a lane of a vector. The index must be in range.
    pub fn extract(&mut self, whole: Value, index: u32) -> Value {
        let ty = self.ty(whole);
        let member = ty.member(index.into()).expect("the index is in range");
        let (op, index) = self.member_access(ty, index, Op::ExtractValue, Op::ExtractElement);
        self.push(op, member, &[whole, index])
    }

    /// An aggregate or vector with one member changed.
    pub fn insert(&mut self, whole: Value, member: Value, index: u32) -> Value {
        let ty = self.ty(whole);
        let (op, index) = self.member_access(ty, index, Op::InsertValue, Op::InsertElement);
        self.push(op, ty, &[whole, member, index])
    }

    fn member_access(&mut self, ty: Type, index: u32, of_aggregate: Op, of_vector: Op) -> (Op, Value) {
        if ty.is_aggregate() {
            (of_aggregate, self.literal(index))
        } else {
            (of_vector, self.int(Type::I32, index.into()))
        }
    }

    /// An aggregate or vector of these members.
    pub fn compose(&mut self, ty: Type, members: &[Value]) -> Value {
        let start = self.undef(ty);
        (0..).zip(members).fold(start, |whole, (index, &member)| self.insert(whole, member, index))
    }

    pub fn load(&mut self, ty: Type, pointer: Value, align: Align) -> Value {
        self.push(Op::Load(Access::aligned(align)), ty, &[pointer])
    }

    pub fn store(&mut self, value: Value, pointer: Value, align: Align) -> Value {
        self.push(Op::Store(Access::aligned(align)), Type::VOID, &[value, pointer])
    }

    /// `pointer`, with the demand that it points to `pointee`. See [`Op::Expect`].
    pub fn expect(&mut self, pointer: Value, pointee: Type) -> Value {
        self.push(Op::Expect(pointee), self.ty(pointer), &[pointer])
    }

    pub fn jump(&mut self, to: Block) {
        self.push(Op::Branch, Type::VOID, &[self.label(to)]);
    }

    pub fn branch(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.push(Op::Branch, Type::VOID, &[condition, self.label(if_true), self.label(if_false)]);
    }
}

impl Deref for Builder<'_> {
    type Target = Body;

    fn deref(&self) -> &Body {
        self.body
    }
}

impl DerefMut for Builder<'_> {
    fn deref_mut(&mut self) -> &mut Body {
        self.body
    }
}
