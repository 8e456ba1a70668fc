//! The versions of SPIR-V.

use std::fmt;
use std::str::FromStr;

/// A SPIR-V version, 1.0 to 1.6, by its minor number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version(pub u8);

impl Version {
    pub const LATEST: Self = Self(6);
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = (0..=Self::LATEST.0).map(Self).find(|version| version.to_string() == text);
        found.ok_or_else(|| format!("`{text}` is not a SPIR-V version: they go from 1.0 to {}", Self::LATEST))
    }
}
