//! The arena that holds a function's code or a variable's initializer.
//!
//! Parameters, labels, constants and instructions are all [`Value`]s, and each has its type in the one table. A pass
//! edits a copy and only ever adds values, so a value keeps its number through the pipeline. The arena therefore holds
//! dead values too: walk [`Body::instructions`] and their operands, not [`Body::values`], to see what is live.
//!
//! Constants may be shared between uses, and the operands of a constant come before it in the arena.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::shared_vec::{SharedVec, copy_with_room, trim};
use crate::{Annotation, Blob, Block, Flags, Op, ParameterAttributes, Symbol, Type, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub ty: Type,
    pub op: Op,
    pub flags: Flags,
    /// The parsed value that this one was made for, which has the position and the name. A parsed value is its own.
    pub origin: Value,
    first_operand: u32,
    operand_count: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BlockData {
    pub label: Value,
    /// Phis come first and a terminator last.
    pub instructions: Vec<Value>,
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Body {
    nodes: SharedVec<Node>,
    operands: Vec<Value>,
    blocks: Vec<BlockData>,
    /// The live blocks, the entry first. After the `reachability` pass a block comes after all that dominate it, and
    /// every pass keeps that so.
    pub layout: Vec<Block>,
    /// A variable's initializer, or an alias's target.
    pub initializer: Option<Value>,
    extras: Arc<Extras>,
}

/// A body is copied in order to add to it, so the copy has room for that.
impl Clone for Body {
    fn clone(&self) -> Self {
        Self {
            nodes: self.nodes.clone(),
            operands: copy_with_room(&self.operands, self.operands.len() / 5),
            blocks: self.blocks.clone(),
            layout: self.layout.clone(),
            initializer: self.initializer,
            extras: self.extras.clone(),
        }
    }
}

/// What passes seldom change, and so share.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Extras {
    blobs: Vec<Arc<[u8]>>,
    /// Sorted by value.
    annotations: Vec<(Value, Annotation)>,
    /// Sorted by value; each is a range of `name_text`.
    names: Vec<(Value, u32, u32)>,
    name_text: String,
}

impl Body {
    /// The number of values, live or dead: the length of a side table.
    #[inline]
    pub fn value_count(&self) -> usize {
        self.nodes.len()
    }

    /// The number of blocks, live or dead.
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// All values, dead ones too.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> + use<> {
        (0..self.nodes.len()).map(Value::new)
    }

    /// The node of each of the [values](Self::values). It is the quickest way to search a body.
    #[inline]
    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter()
    }

    /// The constants, live or dead, each after its operands.
    #[inline]
    pub fn constants(&self) -> impl Iterator<Item = (Value, &Node)> {
        let all = self.nodes().enumerate().map(|(at, node)| (Value::new(at), node));
        all.filter(|(_, node)| node.flags.contains(Flags::CONSTANT))
    }

    /// The functions and variables that the body names, live or dead.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.nodes().filter_map(|node| if let Op::Global(name) = node.op { Some(name) } else { None })
    }

    /// The live instructions, in the order of the layout.
    pub fn instructions(&self) -> impl DoubleEndedIterator<Item = Value> {
        self.layout.iter().flat_map(|&block| self[block].instructions.iter().copied())
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self[value].ty
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self[value].op
    }

    #[inline]
    pub fn operands(&self, value: Value) -> &[Value] {
        let node = &self[value];
        &self.operands[node.first_operand as usize..][..node.operand_count as usize]
    }

    #[inline]
    pub fn operands_mut(&mut self, value: Value) -> &mut [Value] {
        let node = self[value];
        &mut self.operands[node.first_operand as usize..][..node.operand_count as usize]
    }

    /// The operands of all values, live or dead, and some that they once had.
    pub fn all_operands(&self) -> &[Value] {
        &self.operands
    }

    pub(crate) fn all_operands_mut(&mut self) -> &mut [Value] {
        &mut self.operands
    }

    pub fn set_operands(&mut self, value: Value, operands: &[Value]) {
        let node = &mut self.nodes[value.index()];
        if operands.len() > node.operand_count as usize {
            node.first_operand = self.operands.len() as u32;
            self.operands.extend_from_slice(operands);
        } else {
            self.operands[node.first_operand as usize..][..operands.len()].copy_from_slice(operands);
        }
        node.operand_count = operands.len() as u32;
    }

    /// Adds a value that is its own origin and is in no block.
    #[inline(always)]
    pub fn add(&mut self, op: Op, ty: Type, flags: Flags, operands: &[Value]) -> Value {
        let origin = Value::new(self.nodes.len());
        let (first_operand, operand_count) = (self.operands.len() as u32, operands.len() as u32);
        // For so few, a loop beats a call of `memcpy`.
        operands.iter().for_each(|&operand| self.operands.push(operand));
        self.nodes.push(Node { ty, op, flags, origin, first_operand, operand_count });
        origin
    }

    /// Gives an empty body the parameters of its function.
    pub fn add_parameters(&mut self, types: &[Type]) {
        (0..).zip(types).for_each(|(index, &ty)| _ = self.add(Op::Parameter(index), ty, Flags::empty(), &[]));
    }

    /// Adds a parameter after the `count` that a defined function has. The value that had its number gets a new one.
    pub fn add_parameter(&mut self, count: usize, ty: Type) -> Value {
        let parameter = Value::new(count);
        // A constant must stay before those that hold it.
        let moves = |&value: &Value| value == parameter || self.is_constant(parameter) && self.is_constant(value);
        let mut new: Vec<Value> = self.values().collect();
        for value in Vec::from_iter(self.values().filter(moves)) {
            let mut node = self[value];
            node.flags.set(Flags::PRINCIPAL, self.source_value(value).is_some());
            new[value.index()] = Value::new(self.nodes.len());
            self.nodes.push(node);
            for annotation in Vec::from_iter(self.annotations(value).cloned()) {
                self.annotate(new[value.index()], annotation);
            }
        }
        let placed = self.blocks.iter_mut().flat_map(|block| block.instructions.iter_mut().chain([&mut block.label]));
        placed.chain(&mut self.operands).for_each(|value| *value = new[value.index()]);
        let origin = self.instructions().next_back().map_or(parameter, |last| self[last].origin);
        let op = Op::Parameter(count as u32);
        self[parameter] = Node { ty, op, flags: Flags::empty(), origin, first_operand: 0, operand_count: 0 };
        parameter
    }

    /// Adds an empty block that is not in the layout.
    pub fn add_block(&mut self) -> Block {
        let block = Block::new(self.blocks.len());
        let label = self.add(Op::Label(block), Type::LABEL, Flags::empty(), &[]);
        self.blocks.push(BlockData { label, instructions: Vec::new() });
        block
    }

    pub fn reserve(&mut self, values: usize, operands: usize) {
        self.nodes.reserve(values);
        self.operands.reserve_exact(operands);
    }

    /// Frees spare room, before the body is cached.
    pub fn shrink(&mut self) {
        self.nodes.seal();
        trim(&mut self.operands, 0);
    }

    /// Frees the spare room that the passes are unlikely to fill.
    pub(crate) fn trim(&mut self) {
        self.nodes.trim();
        let room = self.operands.len() / 4;
        trim(&mut self.operands, room);
    }

    #[inline]
    pub fn is_constant(&self, value: Value) -> bool {
        self[value].flags.contains(Flags::CONSTANT)
    }

    /// An integer constant or a literal, zero-extended.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<u64> {
        match self.op(value) {
            Op::Int(bits) => Some(bits),
            Op::Literal(word) => Some(word.into()),
            _ => None,
        }
    }

    /// An integer constant of at most 64 bits, sign-extended.
    pub fn as_signed(&self, value: Value) -> Option<i64> {
        let Op::Int(bits) = self.op(value) else { return None };
        let unused = 64u32.checked_sub(self.ty(value).bits()?)?;
        Some((bits << unused) as i64 >> unused)
    }

    #[inline]
    pub fn as_block(&self, label: Value) -> Option<Block> {
        if let Op::Label(block) = self.op(label) { Some(block) } else { None }
    }

    /// The symbol that a direct call calls.
    #[inline(always)]
    pub fn callee(&self, value: Value) -> Option<Symbol> {
        let Op::Call = self[value].op else { return None };
        if let Op::Global(symbol) = self[*self.operands(value).first()?].op { Some(symbol) } else { None }
    }

    /// The targets of a block's terminator, once for each edge.
    pub fn successors(&self, block: Block) -> impl DoubleEndedIterator<Item = Block> {
        let terminator = self[block].instructions.last().filter(|&&last| self.op(last).is_terminator());
        terminator.into_iter().flat_map(|&last| self.operands(last)).filter_map(|&operand| self.as_block(operand))
    }

    #[inline]
    pub fn phis(&self, block: Block) -> &[Value] {
        let instructions = &self[block].instructions;
        &instructions[..instructions.iter().take_while(|&&value| matches!(self.op(value), Op::Phi)).count()]
    }

    pub fn add_blob(&mut self, bytes: impl Into<Arc<[u8]>>) -> Blob {
        let blobs = &mut Arc::make_mut(&mut self.extras).blobs;
        blobs.push(bytes.into());
        Blob::new(blobs.len() - 1)
    }

    /// Cheap when values are annotated in their order.
    pub fn annotate(&mut self, value: Value, annotation: Annotation) {
        let annotations = &mut Arc::make_mut(&mut self.extras).annotations;
        annotations.insert(annotations.partition_point(|(other, _)| *other <= value), (value, annotation));
    }

    pub fn retain_annotations(&mut self, mut keep: impl FnMut(Value, &Annotation) -> bool) {
        Arc::make_mut(&mut self.extras).annotations.retain(|(value, annotation)| keep(*value, annotation));
    }

    /// The annotations of this very value. Those of the source are on its origin.
    #[inline]
    pub fn annotations(&self, value: Value) -> impl Iterator<Item = &Annotation> {
        let all = &self.extras.annotations;
        let from = all.partition_point(|(other, _)| *other < value);
        all[from..].iter().take_while(move |(other, _)| *other == value).map(|(_, annotation)| annotation)
    }

    /// The annotations of all values, live or dead.
    pub fn all_annotations(&self) -> &[(Value, Annotation)] {
        &self.extras.annotations
    }

    /// Likewise, to change them.
    pub fn annotations_mut(&mut self) -> impl Iterator<Item = (Value, &mut Annotation)> {
        Arc::make_mut(&mut self.extras).annotations.iter_mut().map(|(value, annotation)| (*value, annotation))
    }

    /// The attributes that the source gave to an argument of a call.
    pub fn argument_attributes(&self, call: Value, index: usize) -> ParameterAttributes {
        let found = self.annotations(self[call].origin).find_map(|annotation| match *annotation {
            Annotation::Argument(at, attributes) if at as usize == index => Some(attributes),
            _ => None,
        });
        found.unwrap_or_default()
    }

    /// Names parsed values. Numbers are not names: they stay in the source map, so that renumbering changes nothing.
    pub fn set_names<'a>(&mut self, names: impl IntoIterator<Item = (Value, &'a str)>) {
        let extras = Arc::make_mut(&mut self.extras);
        for (value, name) in names {
            let start = extras.name_text.len() as u32;
            extras.name_text.push_str(name);
            extras.names.push((value, start, extras.name_text.len() as u32));
        }
        extras.names.sort_unstable();
    }

    #[inline]
    pub fn name(&self, value: Value) -> Option<&str> {
        let Extras { names, name_text, .. } = &*self.extras;
        names.first()?;
        let at = names.binary_search_by_key(&self.source_value(value)?, |name| name.0).ok()?;
        Some(&name_text[names[at].1 as usize..names[at].2 as usize])
    }

    /// The parsed value that this one stands for; `None` for a helper that a pass made.
    #[inline]
    pub fn source_value(&self, value: Value) -> Option<Value> {
        let node = &self[value];
        (node.origin == value || node.flags.contains(Flags::PRINCIPAL)).then_some(node.origin)
    }
}

impl Index<Value> for Body {
    type Output = Node;

    #[inline]
    fn index(&self, value: Value) -> &Node {
        &self.nodes[value.index()]
    }
}

impl IndexMut<Value> for Body {
    #[inline]
    fn index_mut(&mut self, value: Value) -> &mut Node {
        &mut self.nodes[value.index()]
    }
}

impl Index<Block> for Body {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block.index()]
    }
}

impl IndexMut<Block> for Body {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block.index()]
    }
}

impl Index<Blob> for Body {
    type Output = [u8];

    fn index(&self, blob: Blob) -> &[u8] {
        &self.extras.blobs[blob.index()]
    }
}
