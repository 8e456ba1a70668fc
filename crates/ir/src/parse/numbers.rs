//! The bits of integer literals.

use smallvec::{SmallVec, smallvec};

/// An integer token in `bits` bits, lowest word first. As in LLVM, one that is too large wraps.
pub(super) fn integer(spelling: &str, bits: u32) -> SmallVec<[u64; 2]> {
    let mut words: SmallVec<[u64; 2]> = smallvec![0; bits.div_ceil(64) as usize];
    let (digits, radix) = match spelling.as_bytes() {
        [b'u' | b's', ..] => (&spelling[3..], 16),
        _ => (spelling.trim_start_matches('-'), 10),
    };
    for digit in digits.chars() {
        multiply_add(&mut words, radix.into(), digit.to_digit(radix).unwrap_or(0).into());
    }
    if spelling.starts_with('-') {
        words.iter_mut().for_each(|word| *word = !*word);
        multiply_add(&mut words, 1, 1);
    } else if spelling.starts_with('s')
        && let Some(top) = words.iter().rposition(|&word| word != 0)
    {
        // LLVM takes the highest bit that is set for the sign.
        words[top] |= u64::MAX << words[top].ilog2();
        words[top + 1..].fill(u64::MAX);
    }
    if let Some(last) = words.last_mut() {
        *last &= u64::MAX >> (bits.wrapping_neg() % 64);
    }
    words
}

fn multiply_add(words: &mut [u64], factor: u64, mut carry: u64) {
    for word in words {
        (*word, carry) = word.carrying_mul(factor, carry);
    }
}
