//! A function's block: its instructions in order, and the tables around them.

use pointee_ir::{Annotation, Op, ScopeRole, Type, Value};

use super::values::mistyped;
use super::{Decoder, Operation};
use crate::constants::Constants;
use crate::fault::{Result, damage, ensure};
use crate::format::{block, function, metadata, name};
use crate::metadata::Scope;
use crate::metadata_table::Table;
use crate::stream::{Entry, Record, Span};

/// About what clang's output needs, so that the tables seldom grow.
const BITS_OF_A_VALUE: usize = 32;
const OPERANDS: usize = 32;

impl Decoder<'_> {
    pub(super) fn function(&mut self, span: Span) -> Result {
        let values = span.bits() / BITS_OF_A_VALUE;
        self.body.reserve(values, 2 * values);
        self.locals.reserve(values);
        self.instructions.reserve(values);
        self.operands.reserve(OPERANDS);
        let (mut cursor, mut record) = (self.module.stream.enter(span), Record::default());
        // The instructions of the block that is not yet terminated, and the ids of the inner blocks so far, as bits.
        let (mut open, mut seen) = (Vec::with_capacity(values), 0);
        while let Some(entry) = cursor.next(&mut record)? {
            let mut fields = record.fields();
            match (entry, record.code) {
                (Entry::Block(inner), _) => self.inner_block(inner, &mut seen)?,
                (_, function::BLOCK_COUNT) => {
                    let count = fields.next()?;
                    ensure!(
                        self.labels.is_empty() && count <= span.bits() as u64 / 2,
                        "a function cannot have {count} blocks"
                    );
                    self.labels.resize(count as usize, None);
                }
                (_, function::LOCATION | function::SAME_LOCATION) => self.location(record.code, fields),
                (_, function::DEBUG_VALUE..=function::DEBUG_DECLARE_VALUE) => self.debug_record(record.code, fields)?,
                (_, function::BUNDLE) => {
                    self.pending_annotations.push(Annotation::Bundle(self.module.bundle_tag(fields.next()?)?));
                }
                (_, function::BLOCK_ADDRESS_USERS) => {}
                _ => self.statement(&record, &mut open)?,
            }
        }
        ensure!(!self.labels.is_empty() && self.body.layout.len() == self.labels.len(), "a block has no terminator");
        ensure!(self.early.is_empty(), "a value is not defined");
        Ok(())
    }

    #[inline]
    fn statement(&mut self, record: &Record, open: &mut Vec<Value>) -> Result {
        let label = self.label(self.body.layout.len() as u64)?;
        self.operands.clear();
        let Some(operation) = self.instruction(record.code, record.fields())? else {
            self.pending_annotations.clear();
            self.instructions.push(None);
            return Ok(());
        };
        let is_terminator = operation.op.is_terminator();
        let value = self.define(operation)?;
        if !self.pending_annotations.is_empty() {
            // A bundle comes before its call here, and after it in the text.
            self.pending_annotations.sort_by_key(|annotation| matches!(annotation, Annotation::Bundle(_)));
            self.annotations.extend(self.pending_annotations.drain(..).map(|annotation| (value, annotation)));
        }
        self.instructions.push(Some(value));
        self.recorder.iter_mut().for_each(|recorder| recorder.reach(value));
        open.push(value);
        if is_terminator && let Op::Label(block) = self.body.op(label) {
            self.body[block].instructions = open.clone();
            self.body.layout.push(block);
            open.clear();
        }
        Ok(())
    }

    #[inline]
    fn define(&mut self, Operation { op, ty, flags }: Operation) -> Result<Value> {
        if ty == Type::VOID {
            return Ok(self.body.add(op, ty, flags, &self.operands));
        }
        let early = if self.early.is_empty() { None } else { self.early.remove(&self.next_id()) };
        let value = match early {
            Some(value) if self.body.ty(value) != ty => return Err(mistyped(ty)),
            Some(value) => {
                (self.body[value].op, self.body[value].flags) = (op, flags);
                self.body.set_operands(value, &self.operands);
                value
            }
            None => self.body.add(op, ty, flags, &self.operands),
        };
        self.locals.push(Some(value));
        Ok(value)
    }

    fn inner_block(&mut self, span: Span, seen: &mut u64) -> Result {
        let (stream, types) = (&self.module.stream, &self.module.types);
        if !matches!(span.id, block::CONSTANTS | block::METADATA | block::ATTACHMENTS | block::NAMES) {
            return Ok(());
        }
        let is_late = matches!(span.id, block::CONSTANTS | block::METADATA) && !self.instructions.is_empty();
        ensure!(*seen >> span.id & 1 == 0 && !is_late, "block {} of a function is out of place", span.id);
        *seen |= 1 << span.id;
        match span.id {
            block::CONSTANTS => {
                self.constants = Constants::read(stream, Some(span), types)?;
                self.locals.resize(self.locals.len() + self.constants.all.len(), None);
                self.shared.reserve(self.constants.all.len() + OPERANDS / 2);
            }
            block::METADATA => {
                self.metadata = Table::read(stream, Some(span), types)?;
                let scope = Scope { module: self.module, own: Some(&self.metadata) };
                self.recorder.iter_mut().for_each(|recorder| recorder.convert(scope));
            }
            block::ATTACHMENTS => drop(stream.each(Some(span), |record| self.attach(record))?),
            _ => self.names(span)?,
        }
        Ok(())
    }

    /// Kinds and nodes in turn, after the number of an instruction unless they are the function's own.
    fn attach(&mut self, record: &Record) -> Result {
        let mut fields = record.fields();
        if record.code != metadata::ATTACHMENT {
            return Ok(());
        } else if fields.0.len().is_multiple_of(2) {
            self.attachments.extend(fields.0);
            return Ok(());
        }
        let instruction = self.instructions.get(fields.next()? as usize);
        let Some(value) = *instruction.ok_or_else(|| damage("an attachment has no instruction"))? else {
            return Ok(());
        };
        for &[kind, node] in fields.0.as_chunks().0 {
            let scope = Scope { module: self.module, own: Some(&self.metadata) };
            if let Some(kind) = self.module.kept_metadata_kind(kind)? {
                self.annotations.push((value, Annotation::Metadata(kind, scope.resolve(node, self.budget)?)));
            } else if let Some(role) = ScopeRole::of(self.module.metadata_kind(kind)?.as_str()) {
                let scopes = self.alias_scopes.annotation(role, node, || scope.alias_scopes(node, self.budget));
                self.annotations.extend(scopes.map(|scopes| (value, scopes)));
            }
        }
        Ok(())
    }

    fn names(&mut self, span: Span) -> Result {
        let mut names = Vec::new();
        self.module.stream.each(Some(span), |record| {
            let mut fields = record.fields();
            let named = match record.code {
                name::VALUE => self.locals.get((fields.next()? as usize).wrapping_sub(self.module.value_count())),
                name::BLOCK => self.labels.get(fields.next()? as usize),
                _ => return Ok(()),
            };
            let value = named.copied().flatten().filter(|&value| !self.body.is_constant(value) && !fields.is_empty());
            names.push((value.ok_or_else(|| damage("a name belongs to no value"))?, fields.text()));
            Ok(())
        })?;
        names.sort_unstable_by_key(|(value, _)| *value);
        self.body.set_names(names.iter().map(|(value, name)| (*value, name.as_str())));
        Ok(())
    }
}
