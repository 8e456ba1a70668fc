//! Resolves listed metadata to that of the model.

use std::borrow::Cow;
use std::ops::Range;

use pointee_ir::{Metadata, Op, Symbol, limits, reading};
use smallvec::SmallVec;

use crate::constants::Form;
use crate::fault::{Budget, Result, damage, past_limit};
use crate::format::metadata;
use crate::metadata_table::{Entry, Table};
use crate::module::Module;
use crate::stream::Record;

/// The metadata that one place can name. That of a function is numbered after the module's.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) module: &'a Module,
    pub(crate) own: Option<&'a Table>,
}

impl<'a> Scope<'a> {
    pub(crate) fn of(module: &'a Module) -> Self {
        Self { module, own: None }
    }

    fn find(self, id: u64) -> Option<(&'a Table, &'a Entry)> {
        let shared = &self.module.metadata;
        let (table, index) = match (id as usize).checked_sub(shared.entries.len()) {
            Some(index) => (self.own?, index),
            None => (shared, id as usize),
        };
        Some((table, table.entries.get(index)?))
    }

    pub(crate) fn entry(self, id: u64) -> Result<&'a Entry> {
        self.find(id).map(|(_, entry)| entry).ok_or_else(|| damage("a metadata node is not defined"))
    }

    pub(crate) fn record(self, id: u64) -> Result<Record> {
        match self.find(id) {
            Some((table, &Entry::Node(_, at))) => self.module.stream.reread(&table.block, at),
            _ => Err(damage("a metadata node is not defined")),
        }
    }

    pub(crate) fn text(self, bytes: &Range<usize>) -> Cow<'a, str> {
        reading::name(&self.module.stream.bytes[bytes.clone()])
    }

    /// What the model says of one of the module's values.
    pub(crate) fn constant(self, id: u64) -> Metadata {
        match self.module.constant(id).map(|constant| (constant.ty, constant.form)) {
            Some((ty, Form::Plain(Op::Int(bits) | Op::Float(bits)))) => Metadata::Number(ty, bits),
            Some((ty, Form::Plain(Op::Undef | Op::Poison))) => Metadata::Number(ty, 0),
            Some((_, Form::Plain(Op::Global(name)))) => Metadata::Global(name),
            _ => Metadata::Other,
        }
    }

    pub(crate) fn resolve(self, id: u64, budget: &mut Budget) -> Result<Metadata> {
        Resolver { scope: self, path: SmallVec::new(), members_left: limits::METADATA_MEMBERS, budget }.resolve(id)
    }

    /// The nodes of the domain and of the scope for each member of a list of alias scopes.
    pub(crate) fn alias_scopes(self, list: u64, budget: &mut Budget) -> Option<Vec<[u64; 2]>> {
        let mut members = |id| {
            let is_tuple = matches!(self.entry(id).ok()?, Entry::Node(metadata::TUPLE | metadata::DISTINCT_TUPLE, _));
            let members = self.record(id).ok().filter(|_| is_tuple)?.fields;
            budget.spend(members.len()).ok().map(|()| members)
        };
        let scopes = members(list).filter(|scopes| scopes.len() <= reading::MAX_SCOPES)?;
        let pair = |scope: &u64| {
            let scope = scope.checked_sub(1)?;
            Some([members(scope)?.get(1)?.checked_sub(1)?, scope])
        };
        scopes.iter().map(pair).collect()
    }

    /// Attachments, from kinds and nodes in turn, without `!dbg`.
    pub(crate) fn attachments(self, pairs: &[u64], budget: &mut Budget) -> Result<Vec<(Symbol, Metadata)>> {
        let mut all = Vec::with_capacity(pairs.len() / 2);
        for &[kind, node] in pairs.as_chunks().0 {
            let kind = self.module.metadata_kind(kind)?;
            if kind.as_str() != "dbg" {
                all.push((kind, self.resolve(node, budget)?));
            }
        }
        Ok(all)
    }
}

struct Resolver<'a> {
    scope: Scope<'a>,
    path: SmallVec<[u64; 4]>,
    members_left: usize,
    budget: &'a mut Budget,
}

impl Resolver<'_> {
    fn resolve(&mut self, id: u64) -> Result<Metadata> {
        Ok(match *self.scope.entry(id)? {
            Entry::String(ref bytes, ref symbol) => {
                self.budget.spend_on_text(bytes.len())?;
                Metadata::String(*symbol.get_or_init(|| Symbol::new(&self.scope.text(bytes))))
            }
            Entry::Value(_, value) => self.scope.constant(value),
            Entry::Node(metadata::TUPLE | metadata::DISTINCT_TUPLE, _) if !self.path.contains(&id) => self.tuple(id)?,
            Entry::Node(..) => Metadata::Other,
        })
    }

    fn tuple(&mut self, id: u64) -> Result<Metadata> {
        let members = self.scope.record(id)?.fields;
        self.budget.spend(1 + members.len())?;
        let (depth, most) = (limits::NESTING, limits::METADATA_MEMBERS);
        let left = self.members_left.checked_sub(members.len()).filter(|_| self.path.len() < depth as usize);
        self.members_left = left.ok_or_else(|| {
            past_limit(format!("metadata nests more than {depth} deep or has more than {most} members"))
        })?;
        self.path.push(id);
        // A member is its id plus one, and 0 is null.
        let mut resolved = Vec::with_capacity(members.len());
        for member in members {
            resolved.push(member.checked_sub(1).map_or(Ok(Metadata::Other), |id| self.resolve(id))?);
        }
        self.path.pop();
        Ok(Metadata::Tuple(resolved.into()))
    }
}
