//! The bits of integer and float literals.

use smallvec::{SmallVec, smallvec};

use crate::FloatKind;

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

/// A float token in the format `kind`; `None` unless that holds it exactly.
pub(super) fn float(spelling: &str, kind: FloatKind) -> Option<u128> {
    let Some(hexadecimal) = spelling.strip_prefix("0x") else {
        return from_double(spelling.parse::<f64>().ok()?.to_bits(), kind);
    };
    let spelled_kind = match hexadecimal.as_bytes().first()? {
        b'H' => FloatKind::Half,
        b'R' => FloatKind::BFloat,
        b'K' => FloatKind::X86Fp80,
        b'L' => FloatKind::Fp128,
        b'M' => FloatKind::PpcFp128,
        _ => return from_double(u64::from_str_radix(hexadecimal, 16).ok()?, kind),
    };
    let bits = u128::from_str_radix(&hexadecimal[1..], 16).ok()?;
    match kind.bits() {
        _ if spelled_kind != kind => None,
        // The low half is written first.
        128 => Some(bits.rotate_left(64)),
        width => (bits >> width == 0).then_some(bits),
    }
}

fn from_double(bits: u64, kind: FloatKind) -> Option<u128> {
    let (exponent_bits, fraction_bits) = match kind {
        FloatKind::Double => return Some(bits.into()),
        FloatKind::Single => (8, 23),
        FloatKind::Half => (5, 10),
        FloatKind::BFloat => (8, 7),
        _ => return None,
    };
    let (exponent, fraction) = ((bits >> 52 & 0x7ff) as i32, bits & ((1 << 52) - 1));
    let highest = (1 << exponent_bits) - 1;
    let rebiased = exponent - 1023 + highest / 2;
    let (exponent, fraction, extra_shift) = match (exponent, fraction) {
        (0, 0) => (0, 0, 0),
        (0x7ff, _) => (highest, fraction, 0),
        _ if rebiased >= highest => return None,
        _ if rebiased > 0 => (rebiased, fraction, 0),
        _ => (0, fraction | 1 << 52, (1 - rebiased) as u32),
    };
    let shift = 52 - fraction_bits + extra_shift;
    let narrow = fraction.checked_shr(shift).filter(|narrow| narrow << shift == fraction)?;
    Some((((bits >> 63) << exponent_bits | exponent as u64) << fraction_bits | narrow).into())
}
