//! The kinds of diagnostic.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A kind of diagnostic, declared once by the crate that reports it. Its name is stable.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Code {
    pub name: &'static str,
    pub severity: Severity,
    /// One sentence, for the manual.
    pub summary: &'static str,
}

impl Code {
    pub const UNSUPPORTED: Self = Self::error("unsupported", "Valid LLVM IR that an OpenCL kernel cannot express.");
    pub const LIMIT: Self = Self::error("limit", "The input is past one of the stated limits.");
    pub const INTERNAL: Self = Self::error("internal", "A fault in pointee or in an added pass, not in the input.");

    pub const fn error(name: &'static str, summary: &'static str) -> Self {
        Self { name, severity: Severity::Error, summary }
    }

    pub const fn note(name: &'static str, summary: &'static str) -> Self {
        Self { name, severity: Severity::Note, summary }
    }

    pub const fn warning(name: &'static str, summary: &'static str) -> Self {
        Self { name, severity: Severity::Warning, summary }
    }
}
