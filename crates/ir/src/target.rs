//! What the user asks of the output.

use std::fmt;

/// A SPIR-V version, 1.0 to 1.6, by its minor number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version(pub u8);

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", self.0)
    }
}

/// The settings of a build. The default allows everything and asks for the lowest version that suffices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The highest version that the output may have.
    pub max_version: Option<Version>,
}

impl Target {
    pub fn allows_version(&self, version: Version) -> bool {
        self.max_version.is_none_or(|max| version <= max)
    }

    /// Whether the output may use the SPIR-V extension of this name.
    pub fn allows_extension(&self, _name: &str) -> bool {
        true
    }
}
