//! Decodes one item into a definition.
//!
//! Values are added to the body in the order in which the parser meets them in the text, and constants are shared where
//! the parser shares them. Later stages then do the same with both, down to the ids of the SPIR-V.

mod calls;
mod constants;
mod exceptions;
mod function;
mod instructions;
mod memory;
mod records;
mod values;

use std::sync::Arc;

use pointee_ir::reading::Operation;
use pointee_ir::{Annotation, Body, Definition, DefinitionKind, Header, Op, Type, Value};
pub(crate) use records::FunctionDebug;
use records::Recorder;
use rustc_hash::FxHashMap;

use crate::constants::Constants;
use crate::debug::{Nodes, Numbering};
use crate::fault::{Budget, Result, ensure};
use crate::metadata::Scope;
use crate::metadata_table::Table;
use crate::module::Module;

/// A variable, alias or declaration.
pub(crate) fn bodiless(module: &Module, index: u64, budget: &mut Budget) -> Result<Definition> {
    let global = &module.globals[index as usize];
    let mut header = global.header.clone();
    header.metadata = Scope::of(module).attachments(attachments(module, index), budget)?;
    let mut decoder = Decoder::new(module, &global.header, budget);
    if let Some(id) = global.initializer {
        let initializer = decoder.constant(id, 0)?;
        let is_address = decoder.body.ty(initializer) == global.address;
        ensure!(is_address || header.kind != DefinitionKind::Alias, "an alias is not in the space of its target");
        decoder.body.initializer = Some(initializer);
    }
    decoder.finish(header)
}

/// Also tells whether it has any debug information.
pub(crate) fn function(module: &Module, index: usize) -> Result<(Definition, bool)> {
    let (header, mut budget) = (&module.globals[index].header, function_budget(module, index));
    let mut decoder = Decoder::new(module, header, &mut budget);
    decoder.function(module.globals[index].body.unwrap_or_default())?;
    let metadata = Scope { module, own: Some(&decoder.metadata) }.attachments(&decoder.attachments, decoder.budget)?;
    // Only `!dbg` is left out.
    let has_debug = decoder.has_debug || 2 * metadata.len() < decoder.attachments.len();
    Ok((decoder.finish(Header { metadata, ..header.clone() })?, has_debug))
}

/// A function is decoded again for this. One that has an error keeps nothing that names a value.
pub(crate) fn debug(module: &Module, index: usize, shared: &Nodes) -> FunctionDebug {
    let (global, mut budget) = (&module.globals[index], function_budget(module, index));
    let mut decoder = Decoder::new(module, &global.header, &mut budget);
    decoder.recorder = Some(Box::new(Recorder::new(Numbering::of_function(module, index), shared)));
    let is_whole = global.body.is_none_or(|span| decoder.function(span).is_ok());
    let own = if global.body.is_some() { &decoder.attachments } else { attachments(module, index as u64) };
    let is_debug = |kind| module.metadata_kind(kind).is_ok_and(|kind| kind.as_str() == "dbg");
    let nodes = own.as_chunks().0.iter().filter(|&&[kind, _]| is_debug(kind)).map(|&[_, node]| node);
    decoder.recorder.filter(|_| is_whole).map(|recorder| recorder.finish(nodes)).unwrap_or_default()
}

fn attachments(module: &Module, index: u64) -> &[u64] {
    module.metadata.attachments.get(&index).map_or(&[], Vec::as_slice)
}

fn function_budget(module: &Module, index: usize) -> Budget {
    Budget::new(module.stream.bits(), module.body_count, module.globals[index].body.map_or(0, |span| span.bits()))
}

pub(crate) fn add_parameters(body: &mut Body, header: &Header) {
    let signature = header.signature().filter(|_| header.kind == DefinitionKind::Function);
    body.add_parameters(signature.map_or(&[], |(_, parameters)| parameters));
}

struct Decoder<'a> {
    module: &'a Module,
    header: &'a Header,
    budget: &'a mut Budget,
    body: Body,
    operands: Vec<Value>,
    /// The constants without operands.
    shared: FxHashMap<(Op, Type), Value>,
    /// The constant vectors that are only numbers, by their id.
    vectors: FxHashMap<u64, Value>,

    /// The function's values, whose ids follow the module's: its parameters, its constants and its instructions' results.
    /// A constant is here once it has been used, if it has no operands.
    locals: Vec<Option<Value>>,
    constants: Constants,
    metadata: Table,
    /// The values that were used before their definition, which then fills them in.
    early: FxHashMap<u64, Value>,
    /// For each block, once it has been mentioned.
    labels: Vec<Option<Value>>,
    /// Each instruction in order, for attachments. A call of `llvm.dbg.*` counts, but is no value.
    instructions: Vec<Option<Value>>,
    annotations: Vec<(Value, Annotation)>,
    /// Those of the instruction that is being decoded.
    pending_annotations: Vec<Annotation>,
    alias_scopes: pointee_ir::reading::Scopes,
    /// The function's own, as kinds and nodes in turn.
    attachments: Vec<u64>,
    /// Whether it has met a location or a debug record.
    has_debug: bool,
    recorder: Option<Box<Recorder<'a>>>,
}

impl<'a> Decoder<'a> {
    fn new(module: &'a Module, header: &'a Header, budget: &'a mut Budget) -> Self {
        let mut body = Body::default();
        add_parameters(&mut body, header);
        Self {
            module,
            header,
            budget,
            locals: body.values().map(Some).collect(),
            body,
            operands: Vec::new(),
            shared: FxHashMap::default(),
            vectors: FxHashMap::default(),
            constants: Constants::default(),
            metadata: Table::default(),
            early: FxHashMap::default(),
            labels: Vec::new(),
            instructions: Vec::new(),
            annotations: Vec::new(),
            pending_annotations: Vec::new(),
            alias_scopes: Default::default(),
            attachments: Vec::new(),
            has_debug: false,
            recorder: None,
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope { module: self.module, own: Some(&self.metadata) }
    }

    /// Pays for each use of a type with a long spelling. Few modules have one.
    fn pay_for_types(&mut self) -> Result {
        let (body, long) = (&self.body, &self.module.types.long);
        let of_value = |value| {
            let named = if let Op::Gep(ty) | Op::Alloca { ty, .. } = body.op(value) { Some(ty) } else { None };
            body.operands(value).iter().map(|&operand| body.ty(operand)).chain([body.ty(value)]).chain(named)
        };
        let used = body.values().take_while(|_| !long.is_empty()).flat_map(of_value).chain([self.header.ty]);
        used.filter_map(|ty| long.get(&ty)).try_for_each(|&bytes| self.budget.spend_on_text(bytes))
    }

    fn finish(mut self, header: Header) -> Result<Definition> {
        self.pay_for_types()?;
        self.annotations.sort_by_key(|(value, _)| *value);
        self.annotations.into_iter().for_each(|(value, annotation)| self.body.annotate(value, annotation));
        Ok(Definition { header: Arc::new(header), body: self.body })
    }
}
