//! The bits of float literals.

use crate::FloatKind;

/// A float token in the format `kind`. A number is rounded, and gives `None` if it overflows or vanishes. The bits of a
/// `double` must fit exactly.
pub(super) fn bits(spelling: &str, kind: FloatKind) -> Option<u128> {
    let format = Format::of(kind);
    if let Some(digits) = spelling.strip_prefix("f0x") {
        return u128::from_str_radix(digits, 16).ok().filter(|bits| bits.unbounded_shr(kind.bits()) == 0);
    }
    let magnitude = spelling.trim_start_matches(['+', '-']);
    let unsigned = match magnitude.as_bytes() {
        [b'0', b'x', rest @ ..] if !rest.contains(&b'.') => return old_hexadecimal(&spelling[2..], kind),
        [b'0', b'x', ..] => hexadecimal(&magnitude[2..], format)?,
        [b'0'..=b'9', ..] => decimal(magnitude, kind)?,
        _ => format.special(magnitude)?,
    };
    Some(format.stored(spelling.starts_with('-'), unsigned))
}

fn decimal(digits: &str, kind: FloatKind) -> Option<u128> {
    let bits = match kind {
        FloatKind::Single => digits.parse::<f32>().ok().filter(|number| number.is_finite())?.to_bits().into(),
        FloatKind::Double => return Some(digits.parse::<f64>().ok()?.to_bits().into()),
        // No kernel can have the wider formats, so the precision of a `double` does for them.
        _ => {
            let (significand, exponent) = parts(digits.parse::<f64>().ok().filter(|it| it.is_finite())?.to_bits());
            return Some(Format::of(kind).round(significand, exponent)?.0);
        }
    };
    let is_zero =
        || digits.bytes().take_while(|byte| !matches!(byte, b'e' | b'E')).all(|byte| matches!(byte, b'0' | b'.'));
    (bits != 0 || is_zero()).then_some(bits)
}

/// `1.8p+1`
fn hexadecimal(text: &str, format: Format) -> Option<u128> {
    let (digits, exponent) = text.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.')?;
    let fraction = fraction.trim_end_matches('0');
    let significand = u128::from_str_radix(&format!("0{whole}{fraction}"), 16).ok()?;
    Some(format.round(significand, i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64)?.0)
}

/// The bits of a `double`, or of the format that a letter names.
fn old_hexadecimal(digits: &str, kind: FloatKind) -> Option<u128> {
    let spelled_kind = match digits.as_bytes().first()? {
        b'H' => FloatKind::Half,
        b'R' => FloatKind::BFloat,
        b'K' => FloatKind::X86Fp80,
        b'L' => FloatKind::Fp128,
        b'M' => FloatKind::PpcFp128,
        _ => return from_double(u64::from_str_radix(digits, 16).ok()?, kind),
    };
    let bits = u128::from_str_radix(&digits[1..], 16).ok()?;
    match kind.bits() {
        _ if spelled_kind != kind => None,
        // The low half is written first.
        128 => Some(bits.rotate_left(64)),
        width => (bits >> width == 0).then_some(bits),
    }
}

fn from_double(bits: u64, kind: FloatKind) -> Option<u128> {
    let format = Some(Format::of(kind)).filter(|_| kind.bits() <= 64)?;
    let unsigned = if f64::from_bits(bits).is_finite() {
        let (significand, exponent) = parts(bits);
        format.round(significand, exponent).filter(|&(_, is_exact)| is_exact)?.0
    } else {
        let (payload, lost) = (u128::from(bits & ((1 << 52) - 1)), 52 - format.fraction);
        format.infinity() | Some(payload >> lost).filter(|narrow| narrow << lost == payload)?
    };
    Some(format.stored(bits >> 63 == 1, unsigned))
}

/// The magnitude of a finite `double`, as an integer and a power of two.
fn parts(bits: u64) -> (u128, i64) {
    let (exponent, fraction) = ((bits >> 52 & 0x7ff) as i64, bits & ((1 << 52) - 1));
    ((fraction | u64::from(exponent > 0) << 52).into(), exponent.max(1) - 1075)
}

/// The widths of a format's fields, without a leading one.
#[derive(Clone, Copy)]
struct Format {
    kind: FloatKind,
    exponent: u32,
    fraction: u32,
}

impl Format {
    fn of(kind: FloatKind) -> Self {
        let (exponent, fraction) = match kind {
            FloatKind::Half => (5, 10),
            FloatKind::BFloat => (8, 7),
            FloatKind::Single => (8, 23),
            // It is the sum of two, of which the second is then zero.
            FloatKind::Double | FloatKind::PpcFp128 => (11, 52),
            FloatKind::X86Fp80 => (15, 63),
            FloatKind::Fp128 => (15, 112),
        };
        Self { kind, exponent, fraction }
    }

    fn infinity(self) -> u128 {
        ((1 << self.exponent) - 1) << self.fraction
    }

    /// `inf`, `qnan`, `nan(0x1)` or `snan(0x1)`.
    fn special(self, name: &str) -> Option<u128> {
        let quiet = 1 << (self.fraction - 1);
        let payload = |text: &str| {
            let digits = text.strip_prefix("(0x")?.strip_suffix(')')?;
            u128::from_str_radix(digits, 16).ok().filter(|&payload| payload < quiet)
        };
        let fraction = match name {
            "inf" => 0,
            "qnan" => quiet,
            _ if name.starts_with('s') => payload(name.strip_prefix("snan")?).filter(|&payload| payload != 0)?,
            _ => quiet | payload(name.strip_prefix("nan")?)?,
        };
        Some(self.infinity() | fraction)
    }

    /// The nearest value to `significand * 2^exponent`, with ties to even, and whether it is exact.
    fn round(self, significand: u128, exponent: i64) -> Option<(u128, bool)> {
        let Some(top) = significand.checked_ilog2() else { return Some((0, true)) };
        let least = 2 - (1 << (self.exponent - 1));
        let scale = (exponent + i64::from(top)).max(least);
        let lost = scale - i64::from(self.fraction) - exponent;
        if scale > 1 - least || lost > 128 {
            return None;
        }
        let (kept, rest) = match u32::try_from(lost) {
            Ok(lost) => (significand.unbounded_shr(lost), significand.unbounded_shl(128 - lost)),
            Err(_) => (significand << -lost, 0),
        };
        let rounds_up = rest > 1 << 127 || rest == 1 << 127 && kept & 1 == 1;
        // The leading one, and a carry out of the fraction, add to the exponent.
        let bits = (((scale - least) as u128) << self.fraction) + kept + u128::from(rounds_up);
        (bits != 0 && bits < self.infinity()).then_some((bits, rest == 0))
    }

    /// Adds the sign, and the leading one that only x86 stores.
    fn stored(self, is_negative: bool, unsigned: u128) -> u128 {
        let signed = unsigned | u128::from(is_negative) << (self.exponent + self.fraction);
        if self.kind != FloatKind::X86Fp80 {
            return signed;
        }
        signed >> 63 << 64 | u128::from(unsigned >> 63 != 0) << 63 | signed & ((1 << 63) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_have_the_bits_that_llvm_gives_them() {
        use FloatKind::*;
        for (spelling, kind, expected) in [
            ("0.1", Half, Some(0x2e66)),
            ("65519.0", Half, Some(0x7bff)),
            ("65520.0", Half, None),
            ("2049.0", Half, Some(0x6800)),
            ("2051.0", Half, Some(0x6802)),
            ("6.0e-8", Half, Some(1)),
            ("1.0e-9", Half, None),
            ("-0.0", BFloat, Some(0x8000)),
            ("1.0e-45", Single, Some(1)),
            ("1.0e-50", Single, None),
            ("1.0e39", Single, None),
            ("0x3FB99999A0000000", Single, Some(0x3dcc_cccd)),
            ("0x3FB999999999999A", Single, None),
            ("0x36A0000000000000", Single, Some(1)),
            ("0x0000000000000001", Double, Some(1)),
            ("0xFFF0000020000000", Single, Some(0xff80_0001)),
            ("-0x1.8p+1", Half, Some(0xc200)),
            ("0x1.p-1074", Double, Some(1)),
            ("-nan(0x1)", Half, Some(0xfe01)),
            ("+snan(0x2)", Half, Some(0x7c02)),
            ("+snan(0x0)", Half, None),
            ("f0x12345", Half, None),
            ("-3.0", X86Fp80, Some(0xc000_c000_0000_0000_0000)),
            ("+inf", Fp128, Some(0x7fff << 112)),
        ] {
            assert_eq!(bits(spelling, kind), expected, "{spelling}");
        }
    }
}
