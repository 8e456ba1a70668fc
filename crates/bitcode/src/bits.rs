//! Numbers of fixed and variable width, from any bit of some bytes.

use std::hint::select_unpredictable;

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// A position in some bytes. Past their end it reads zeros, so that a record needs only one check, after it.
#[derive(Clone, Copy)]
pub(crate) struct Bits<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) at: usize,
}

impl<'a> Bits<'a> {
    pub(crate) fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at }
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let word = match self.bytes.get(self.at / 8..self.at / 8 + 8).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => u64::from_le_bytes(bytes),
            None => last_word(self.bytes, self.at / 8),
        };
        word >> (self.at % 8)
    }

    /// At most 32 bits.
    #[inline(always)]
    pub(crate) fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.at += width as usize;
        value
    }

    /// Chunks whose highest bit says that another follows. Bits past the 64th are lost.
    #[inline(always)]
    pub(crate) fn variable(&mut self, width: u32) -> u64 {
        self.field(Encoding::variable(width))
    }

    /// The common encodings share one path, since a jump by kind is mispredicted at most fields.
    #[inline(always)]
    pub(crate) fn field(&mut self, Encoding { literal, width, more, is_char6 }: Encoding) -> u64 {
        let mut chunk = self.fixed(width);
        let (mut value, mut shift) = (chunk & !more | literal, 0);
        while chunk & more != 0 {
            chunk = self.fixed(width);
            shift = (shift + width - 1).min(64);
            value |= (chunk & !more).unbounded_shl(shift);
        }
        if is_char6 { CHAR6[value as usize % 64].into() } else { value }
    }

    /// With `extend` the closure is not inlined, and the position goes through memory.
    #[inline(always)]
    pub(crate) fn array(&mut self, encoding: Encoding, length: usize, fields: &mut Vec<u64>) {
        fields.reserve(length);
        for _ in 0..length {
            fields.push(self.field(encoding));
        }
    }

    /// An array of numbers in chunks of six bits, which most of a function is. No jump depends on the length of one.
    #[inline(always)]
    pub(crate) fn plain_array(&mut self, length: usize, fields: &mut Vec<u64>) {
        const CHUNKS_OF_A_PEEK: usize = 9;
        let (mut at, mut value, mut shift) = (fields.len(), 0, 0);
        fields.resize(at + length, 0);
        let fields = &mut fields[..];
        loop {
            let mut word = self.peek();
            for _ in 0..CHUNKS_OF_A_PEEK {
                let Some(field) = fields.get_mut(at) else { return };
                *field = value | (word & 31).unbounded_shl(shift);
                let goes_on = word & 32 != 0;
                (value, shift) = select_unpredictable(goes_on, (*field, shift.saturating_add(5)), (0, 0));
                (at, word, self.at) = (at + usize::from(!goes_on), word >> 6, self.at + 6);
            }
        }
    }

    pub(crate) fn align(&mut self) {
        self.at = self.at.next_multiple_of(32);
    }
}

#[cold]
fn last_word(bytes: &[u8], from: usize) -> u64 {
    bytes.get(from..).unwrap_or_default().iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Encoding {
    /// The value of a field that takes no bits.
    pub(crate) literal: u64,
    pub(crate) width: u32,
    /// The bit of a chunk which says that another follows; 0 if none can.
    pub(crate) more: u64,
    pub(crate) is_char6: bool,
}

impl Encoding {
    #[inline(always)]
    pub(crate) fn variable(width: u32) -> Self {
        Self { width, more: 1 << (width - 1), ..Self::default() }
    }
}
