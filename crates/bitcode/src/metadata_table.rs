//! The metadata of the module or of a function, listed until something asks for it.

use std::ops::Range;
use std::sync::OnceLock;

use pointee_ir::{Symbol, Type};
use rustc_hash::FxHashMap;

use crate::bits::Bits;
use crate::fault::{Result, damage, ensure};
use crate::format::metadata;
use crate::stream::{Record, Span, Stream, Visited};
use crate::types::Types;

#[derive(Default)]
pub(crate) struct Table {
    pub(crate) block: Visited,
    pub(crate) entries: Vec<Entry>,
    /// The members of named metadata.
    pub(crate) named: FxHashMap<Symbol, Vec<u64>>,
    /// Kinds and nodes in turn, for each variable or declaration that has attachments.
    pub(crate) attachments: FxHashMap<u64, Vec<u64>>,
}

pub(crate) enum Entry {
    /// Bytes of the stream, and their symbol once an item has used it.
    String(Range<usize>, OnceLock<Symbol>),
    Value(Type, u64),
    /// The code of its record, and the bit at which that starts.
    Node(u64, usize),
}

impl Table {
    pub(crate) fn read(stream: &Stream, span: Option<Span>, types: &Types) -> Result<Self> {
        let (mut table, mut name) = (Self::default(), None);
        let block = stream.each(span, |record| {
            let mut fields = record.fields();
            match record.code {
                metadata::STRINGS => table.add_strings(stream, record)?,
                metadata::VALUE => table.entries.push(Entry::Value(types.of_value(fields.next()?)?, fields.next()?)),
                metadata::NAME => name = Some(Symbol::new(&fields.text())),
                metadata::NAMED => {
                    let name = name.take().ok_or_else(|| damage("named metadata has no name"))?;
                    table.named.entry(name).or_default().extend(fields.0);
                }
                metadata::GLOBAL_ATTACHMENT => table.attachments.entry(fields.next()?).or_default().extend(fields.0),
                metadata::KIND | metadata::INDEX_OFFSET | metadata::INDEX => {}
                // Any kind that LLVM has added so far is a node.
                code => table.entries.push(Entry::Node(code, record.at)),
            }
            Ok(())
        })?;
        Ok(Self { block, ..table })
    }

    /// The blob has the lengths, as a bitstream of its own, and then the characters.
    fn add_strings(&mut self, stream: &Stream, record: &Record) -> Result {
        let ([count, offset], blob) = (record.fields().array()?, record.blob.clone());
        ensure!(offset <= blob.len() as u64 && count <= offset * 8 / 6, "the strings of metadata are cut off");
        let mut start = blob.start + offset as usize;
        let mut lengths = Bits::new(&stream.bytes[blob.start..start], 0);
        for _ in 0..count {
            let length = lengths.variable(6);
            ensure!(length <= (blob.end - start) as u64, "the strings of metadata are cut off");
            self.entries.push(Entry::String(start..start + length as usize, OnceLock::new()));
            start += length as usize;
        }
        Ok(())
    }
}
