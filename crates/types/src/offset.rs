//! Offsets as deduction sees them: without the values of their indices.

/// `constant + i·strides[0] + j·strides[1] + …` bytes, for unknown `i`, `j`, ….
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Offset {
    pub constant: i64,
    /// Descending, and then zeros.
    strides: [u32; 3],
}

impl Offset {
    pub const ZERO: Self = Self::of(0);

    pub const fn of(constant: i64) -> Self {
        Self { constant, strides: [0; 3] }
    }

    pub fn strides(&self) -> impl Iterator<Item = u64> + Clone + use<> {
        self.strides.into_iter().take_while(|&stride| stride != 0).map(u64::from)
    }

    /// A stride that does not fit gives way to a divisor, which describes the same offsets and more.
    pub fn with_stride(self, stride: u64) -> Self {
        let stride = u32::try_from(stride).unwrap_or(1 << stride.trailing_zeros().min(31));
        if self.strides.contains(&stride) || stride == 0 {
            return self;
        }
        let [a, b, c] = self.strides;
        let mut all = [a, b, c, stride];
        all.sort_unstable_by(|left, right| right.cmp(left));
        Self { strides: [all[0], all[1], gcd(all[2].into(), all[3].into()) as u32], ..self }
    }

    /// The largest number that divides every value of the offset; 0 for [`Offset::ZERO`].
    pub fn divisor(&self) -> u64 {
        self.strides().fold(self.constant.unsigned_abs(), gcd)
    }
}

impl std::ops::Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        other.strides().fold(Self { constant: self.constant.wrapping_add(other.constant), ..self }, Self::with_stride)
    }
}

pub fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
