//! The bitstream: nested blocks of records, which are lists of numbers. Nothing here knows what they mean.
//!
//! A reader steps over blocks, enters them on any thread, and reads a record again from its position, into one buffer. Only
//! to go through the records, `llvm-bitcode` 0.4 takes about twice the instructions, and `llvm-bitstream` five times.

use std::ops::Range;

use crate::bits::{Bits, Encoding};
use crate::fault::{Result, damage, ensure};
use crate::format::{block, info};

/// Blocks with a higher id are never entered, so they need no abbreviations.
const BLOCK_IDS: usize = 32;
/// LLVM's longest has about twenty. Literals take no bits, so a record could otherwise be far longer than the file.
const MAX_ABBREVIATED_FIELDS: u64 = 64;

/// How the records are written that name it.
struct Abbreviation {
    code: Encoding,
    fields: Vec<Encoding>,
    tail: Option<Tail>,
}

#[derive(Clone, Copy)]
enum Tail {
    Array(Encoding),
    Blob,
}

/// Where a block is, in bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub(crate) id: u64,
    /// That of the number which starts each entry.
    width: u32,
    start: usize,
    end: usize,
}

impl Span {
    pub(crate) fn bits(self) -> usize {
        self.end - self.start
    }
}

pub(crate) struct Record {
    pub(crate) code: u64,
    pub(crate) fields: Vec<u64>,
    /// Bytes of the stream.
    pub(crate) blob: Range<usize>,
    /// The bit at which it starts, for [`Stream::reread`].
    pub(crate) at: usize,
}

impl Default for Record {
    fn default() -> Self {
        const COMMON_FIELDS: usize = 16;
        Self { code: 0, fields: Vec::with_capacity(COMMON_FIELDS), blob: 0..0, at: 0 }
    }
}

impl Record {
    pub(crate) fn fields(&self) -> Fields<'_> {
        Fields(&self.fields)
    }
}

/// The fields of a record that are not yet taken.
#[derive(Clone, Copy)]
pub(crate) struct Fields<'a>(pub(crate) &'a [u64]);

impl<'a> Fields<'a> {
    #[inline]
    pub(crate) fn next(&mut self) -> Result<u64> {
        self.0.split_off_first().copied().ok_or_else(|| damage("a record is too short"))
    }

    /// A field that LLVM leaves out if it is 0, or that older versions lack.
    #[inline]
    pub(crate) fn optional(&mut self) -> u64 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u64; N]> {
        let taken = self.take(N as u64)?;
        Ok(std::array::from_fn(|at| taken[at]))
    }

    #[inline]
    pub(crate) fn take(&mut self, count: u64) -> Result<&'a [u64]> {
        let taken = usize::try_from(count).ok().and_then(|count| self.0.split_off(..count));
        taken.ok_or_else(|| damage("a record is too short"))
    }

    /// A field by its index; 0 if the record ends before it.
    pub(crate) fn get(self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn bytes(self) -> Vec<u8> {
        self.0.iter().map(|&field| field as u8).collect()
    }

    pub(crate) fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap_or_else(|error| pointee_ir::reading::name(error.as_bytes()).into_owned())
    }

    /// Steps over the two bounds of a range of integers of this width.
    pub(crate) fn skip_range(&mut self, bits: u64) -> Result {
        let words = if bits > 64 { self.next().map(|counts| (counts >> 32) + (counts & 0xffff_ffff))? } else { 2 };
        self.take(words).map(drop)
    }
}

pub(crate) enum Entry {
    Record,
    /// The cursor has stepped over it.
    Block(Span),
}

pub(crate) struct Stream {
    pub(crate) bytes: Vec<u8>,
    /// The abbreviations that every block of an id starts with.
    shared: [Vec<Abbreviation>; BLOCK_IDS],
}

/// A block that has been gone through, so that each of its records can be read again.
#[derive(Default)]
pub(crate) struct Visited {
    span: Span,
    own: Vec<Abbreviation>,
}

impl Stream {
    pub(crate) fn new(bytes: Vec<u8>) -> Self {
        Self { bytes, shared: Default::default() }
    }

    pub(crate) fn bits(&self) -> usize {
        self.bytes.len() * 8
    }

    /// The outermost blocks, which follow the magic number. Whatever follows them is padding.
    pub(crate) fn outer_blocks(&self) -> impl Iterator<Item = Result<Span>> {
        let mut cursor = self.enter(Span { id: u64::MAX, width: 2, start: 32, end: self.bits() });
        std::iter::from_fn(move || (cursor.bits.fixed(2) == 1).then(|| cursor.inner_block()))
    }

    pub(crate) fn enter(&self, span: Span) -> Cursor<'_> {
        Cursor { bits: Bits::new(&self.bytes, span.start), span, shared: self.shared(span), own: Vec::new() }
    }

    fn shared(&self, span: Span) -> &[Abbreviation] {
        usize::try_from(span.id).ok().and_then(|id| self.shared.get(id)).map_or(&[], Vec::as_slice)
    }

    /// Visits the records of a block, if there is one, and none of the blocks in it.
    pub(crate) fn each(&self, span: Option<Span>, mut visit: impl FnMut(&Record) -> Result) -> Result<Visited> {
        let Some(span) = span else { return Ok(Visited::default()) };
        let (mut cursor, mut record) = (self.enter(span), Record::default());
        while let Some(entry) = cursor.next(&mut record)? {
            if let Entry::Record = entry {
                visit(&record)?;
            }
        }
        Ok(cursor.finish())
    }

    pub(crate) fn reread(&self, block: &Visited, at: usize) -> Result<Record> {
        let (mut bits, mut record) = (Bits::new(&self.bytes, at), Record::default());
        let kind = bits.fixed(block.span.width);
        read_record(&mut bits, block.span.end, kind, [self.shared(block.span), &block.own], &mut record)?;
        Ok(record)
    }

    /// Learns the abbreviations that an info block gives to other blocks.
    pub(crate) fn learn(&mut self, span: Span) -> Result {
        debug_assert_eq!(span.id, block::INFO);
        let (mut cursor, mut record) = (self.enter(span), Record::default());
        let (mut learnt, mut target) = (Vec::new(), usize::MAX);
        loop {
            let entry = cursor.next(&mut record)?;
            learnt.extend(cursor.own.drain(..).map(|abbreviation| (target, abbreviation)));
            match entry {
                Some(Entry::Record) if record.code == info::BLOCK => target = record.fields().next()? as usize,
                Some(_) => {}
                None => break,
            }
        }
        for (target, abbreviation) in learnt {
            if let Some(shared) = self.shared.get_mut(target) {
                shared.push(abbreviation);
            }
        }
        Ok(())
    }
}

/// Goes through the entries of one block.
pub(crate) struct Cursor<'a> {
    bits: Bits<'a>,
    span: Span,
    shared: &'a [Abbreviation],
    own: Vec<Abbreviation>,
}

impl Cursor<'_> {
    /// `None` at the end of the block.
    #[inline]
    pub(crate) fn next(&mut self, record: &mut Record) -> Result<Option<Entry>> {
        loop {
            record.at = self.bits.at;
            match self.bits.fixed(self.span.width) {
                0 => {
                    self.bits.align();
                    ensure!(self.bits.at == self.span.end, "a block does not have the length that it states");
                    return Ok(None);
                }
                1 => return self.inner_block().map(|span| Some(Entry::Block(span))),
                2 => self.define_abbreviation()?,
                kind => {
                    read_record(&mut self.bits, self.span.end, kind, [self.shared, &self.own], record)?;
                    return Ok(Some(Entry::Record));
                }
            }
        }
    }

    pub(crate) fn finish(self) -> Visited {
        Visited { span: self.span, own: self.own }
    }

    fn inner_block(&mut self) -> Result<Span> {
        let (id, width) = (self.bits.variable(8), self.bits.variable(4));
        self.bits.align();
        let length = (self.bits.fixed(32) as usize).saturating_mul(32);
        let (start, end) = (self.bits.at, self.bits.at.saturating_add(length));
        ensure!(end <= self.span.end, "a block is cut off");
        ensure!((2..=32).contains(&width), "the entries of a block have an impossible width");
        self.bits.at = end;
        Ok(Span { id, width: width as u32, start, end })
    }

    fn define_abbreviation(&mut self) -> Result {
        let count = self.bits.variable(5);
        ensure!(count <= MAX_ABBREVIATED_FIELDS, "an abbreviation has {count} fields");
        let (mut fields, mut tail, mut is_array) = (Vec::new(), None, false);
        for _ in 0..count {
            ensure!(tail.is_none(), "an abbreviation goes on after its array or blob");
            let encoding = match if self.bits.fixed(1) == 1 { None } else { Some(self.bits.fixed(3)) } {
                None => Encoding { literal: self.bits.variable(8), ..Encoding::default() },
                Some(kind @ (1 | 2)) => match (kind, self.bits.variable(5)) {
                    (_, width @ 0) | (1, width @ ..=32) => Encoding { width: width as u32, ..Encoding::default() },
                    (_, width @ 2..=32) => Encoding::variable(width as u32),
                    (_, width) => return Err(damage(format_args!("an abbreviation has a field of {width} bits"))),
                },
                Some(3) if !is_array => {
                    is_array = true;
                    continue;
                }
                Some(4) => Encoding { width: 6, is_char6: true, ..Encoding::default() },
                Some(5) if !is_array => {
                    tail = Some(Tail::Blob);
                    continue;
                }
                Some(_) => return Err(damage("an abbreviation has an impossible encoding")),
            };
            if is_array { tail = Some(Tail::Array(encoding)) } else { fields.push(encoding) }
        }
        ensure!(!fields.is_empty() && (!is_array || tail.is_some()), "an abbreviation is incomplete");
        ensure!(self.bits.at <= self.span.end, "an abbreviation is cut off");
        self.own.push(Abbreviation { code: fields.remove(0), fields, tail });
        Ok(())
    }
}

/// Goes on after the number that starts the entry.
#[inline(always)]
fn read_record(
    position: &mut Bits<'_>,
    end: usize,
    kind: u64,
    [shared, own]: [&[Abbreviation]; 2],
    record: &mut Record,
) -> Result {
    // A copy can stay in registers.
    let mut bits = *position;
    record.fields.clear();
    record.blob = 0..0;
    if let Some(index) = (kind as usize).checked_sub(4) {
        let abbreviation = shared.get(index).or_else(|| own.get(index - shared.len()));
        let abbreviation = abbreviation.ok_or_else(|| damage("a record names an abbreviation that is not defined"))?;
        record.code = bits.field(abbreviation.code);
        for &encoding in &abbreviation.fields {
            record.fields.push(bits.field(encoding));
        }
        match abbreviation.tail {
            None => {}
            Some(Tail::Array(encoding)) => {
                let length = length(&mut bits, end)?;
                ensure!(length == 0 || encoding.width > 0, "an array's elements take no bits");
                bits.array(encoding, length, &mut record.fields);
            }
            Some(Tail::Blob) => {
                let length = length(&mut bits, end)?;
                bits.align();
                record.blob = bits.at / 8..bits.at / 8 + length;
                bits.at = bits.at.saturating_add(length.saturating_mul(8));
                bits.align();
            }
        }
    } else {
        record.code = bits.variable(6);
        let length = length(&mut bits, end)?;
        bits.plain_array(length, &mut record.fields);
    }
    ensure!(bits.at <= end, "a record is cut off");
    *position = bits;
    Ok(())
}

/// A count of things that take at least a bit each.
#[inline(always)]
fn length(bits: &mut Bits<'_>, end: usize) -> Result<usize> {
    let length = bits.variable(6);
    ensure!(length <= end.saturating_sub(bits.at) as u64, "a record is longer than its block");
    Ok(length as usize)
}
