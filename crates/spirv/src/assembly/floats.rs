//! Float literals that `spirv-as` reads back to the same bits.

/// How many bits the exponent and the fraction of a float have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Format {
    exponent: u32,
    fraction: u32,
}

impl Format {
    pub(super) const HALF: Self = Self { exponent: 5, fraction: 10 };
    pub(super) const BFLOAT: Self = Self { exponent: 8, fraction: 7 };
    pub(super) const SINGLE: Self = Self { exponent: 8, fraction: 23 };
    pub(super) const DOUBLE: Self = Self { exponent: 11, fraction: 52 };

    /// Zeros and normal numbers are decimal. The others are hexadecimal, where an exponent one past the largest stands
    /// for an infinity or a NaN.
    pub(super) fn literal(self, bits: u64) -> String {
        let sign = if bits >> (self.exponent + self.fraction) & 1 == 1 { "-" } else { "" };
        let all_ones = (1 << self.exponent) - 1;
        let (field, fraction) = (bits >> self.fraction & all_ones, bits & self.fraction_mask());
        let exponent = field as i64 - (all_ones / 2) as i64;
        match (field, fraction) {
            (0, 0) => format!("{sign}0.0"),
            (0, _) => {
                let shift = self.fraction - fraction.ilog2();
                self.hexadecimal(sign, fraction << shift & self.fraction_mask(), exponent + 1 - i64::from(shift))
            }
            _ if field == all_ones => self.hexadecimal(sign, fraction, exponent),
            _ if self == Self::SINGLE => format!("{:?}", f32::from_bits(bits as u32)),
            // Every number of a narrower format is a `double`.
            _ => {
                let magnitude = f64::from_bits(((exponent + 1023) as u64) << 52 | fraction << (52 - self.fraction));
                format!("{sign}{magnitude:?}")
            }
        }
    }

    fn fraction_mask(self) -> u64 {
        (1 << self.fraction) - 1
    }

    fn hexadecimal(self, sign: &str, fraction: u64, exponent: i64) -> String {
        let digits = self.fraction.div_ceil(4) as usize;
        let fraction = format!(".{:0digits$x}", fraction << (digits as u32 * 4 - self.fraction));
        format!("{sign}0x1{}p{exponent:+}", fraction.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::Format;

    #[test]
    fn literals() {
        assert_eq!(Format::HALF.literal(0x3e00), "1.5");
        assert_eq!(Format::HALF.literal(0x8000), "-0.0");
        assert_eq!(Format::HALF.literal(0x0001), "0x1p-24");
        assert_eq!(Format::HALF.literal(0x7e00), "0x1.8p+16");
        assert_eq!(Format::BFLOAT.literal(0xc020), "-2.5");
        assert_eq!(Format::SINGLE.literal(0.1f32.to_bits().into()), "0.1");
        assert_eq!(Format::SINGLE.literal(0xff80_0000), "-0x1p+128");
        assert_eq!(Format::DOUBLE.literal(3), "0x1.8p-1073");
    }
}
