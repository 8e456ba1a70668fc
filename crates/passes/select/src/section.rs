//! Finished SPIR-V words whose ids are still those of one fragment.

use smallvec::SmallVec;
use spirv::Op;

/// The most words that one instruction can have: its first word holds the count in 16 bits.
pub(crate) const MAX_INSTRUCTION_WORDS: usize = 0xffff;

/// An id of one [`Fragment`](crate::Fragment). Emission maps it to an id of the module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Id(pub(crate) u32);

impl Id {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One word of an instruction's operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Id(Id),
    Literal(u32),
}

pub(crate) type Words = SmallVec<[Word; 8]>;

/// The words of a literal string: UTF-8, ended and padded with NUL.
pub fn string_words(text: &str) -> impl Iterator<Item = u32> {
    let (whole, rest) = text.as_bytes().as_chunks();
    let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    whole.iter().copied().map(u32::from_le_bytes).chain([last])
}

/// As much of a name as `OpName` can hold.
pub fn debug_name(name: &str) -> &str {
    let name = name.split('\0').next().unwrap_or_default();
    &name[..name.floor_char_boundary(MAX_INSTRUCTION_WORDS)]
}

/// An allocator may leave a block as it is when asked to shrink it, so this makes a new one.
pub(crate) fn shrink<T>(all: &mut Vec<T>) {
    if all.capacity() - all.len() > all.len() / 8 {
        let mut exact = Vec::with_capacity(all.len());
        exact.append(all);
        *all = exact;
    }
}

/// A run of instructions, and which of their words are ids.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Section {
    words: Vec<u32>,
    /// One bit for each word of each full chunk of 64.
    id_bits: Vec<u64>,
    last_id_bits: u64,
}

impl Section {
    pub(crate) fn reserve(&mut self, words: usize) {
        self.words.reserve(words);
        self.id_bits.reserve(words / 64);
    }

    pub(crate) fn shrink(&mut self) {
        shrink(&mut self.words);
    }

    /// Appends an instruction whose operands are `leading` and then `rest`, unless it is too long.
    #[must_use]
    #[inline(always)]
    pub(crate) fn push(&mut self, opcode: Op, leading: &[Id], rest: &[Word]) -> bool {
        let count = 1 + leading.len() + rest.len();
        if count > MAX_INSTRUCTION_WORDS {
            return false;
        }
        self.words.reserve(count);
        self.words.push((count as u32) << 16 | opcode.0);
        self.words.extend(leading.iter().map(|id| id.0));
        self.mark_ids(((1 << leading.len()) - 1) << 1, 1 + leading.len());
        for chunk in rest.chunks(64) {
            let mut bits = 0;
            self.words.extend(chunk.iter().enumerate().map(|(at, &word)| {
                bits |= u64::from(matches!(word, Word::Id(_))) << (at % 64);
                let (Word::Id(Id(word)) | Word::Literal(word)) = word;
                word
            }));
            self.mark_ids(bits, chunk.len());
        }
        true
    }

    /// Takes a bit for each of the last `count` words, which are at most 64.
    #[inline(always)]
    fn mark_ids(&mut self, bits: u64, count: usize) {
        let taken = (self.words.len() - count) % 64;
        self.last_id_bits |= bits << taken;
        if taken + count >= 64 {
            self.id_bits.push(std::mem::replace(&mut self.last_id_bits, bits.unbounded_shr(64 - taken as u32)));
        }
    }

    /// Which of the 64 words of a chunk are ids.
    fn id_bits(&self, chunk: usize) -> u64 {
        self.id_bits.get(chunk).copied().unwrap_or(self.last_id_bits)
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Appends the words to `output`, each id replaced by its entry in `ids`.
    pub fn relocate_into(&self, output: &mut Vec<u32>, ids: &[u32]) {
        let start = output.len();
        output.extend_from_slice(&self.words);
        for (chunk, words) in output[start..].chunks_mut(64).enumerate() {
            let mut bits = self.id_bits(chunk);
            while bits != 0 {
                let word = &mut words[bits.trailing_zeros() as usize];
                *word = ids[*word as usize];
                bits &= bits - 1;
            }
        }
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let start = next;
            next += (self.words.get(start)? >> 16) as usize;
            Some(Instruction { words: &self.words[start..next], section: self, start })
        })
    }
}

/// One instruction of a [`Section`].
#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    /// The first word holds the opcode and the count.
    pub words: &'a [u32],
    section: &'a Section,
    start: usize,
}

impl Instruction<'_> {
    pub fn opcode(self) -> u32 {
        self.words[0] & 0xffff
    }

    /// The word at `index`, if it is an id.
    pub fn id(self, index: usize) -> Option<Id> {
        let (&word, at) = (self.words.get(index)?, self.start + index);
        (self.section.id_bits(at / 64) >> (at % 64) & 1 == 1).then_some(Id(word))
    }
}
