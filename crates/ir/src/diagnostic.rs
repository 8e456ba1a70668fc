//! Diagnostics as values. They name a place and hold no position, so moving code does not change them.

use std::ops::Range;

use crate::{Symbol, Value};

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

/// What a diagnostic is about. [`locate`](crate::locate) finds it in the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// The module as a whole.
    Module,
    /// The `target datalayout` that counts.
    DataLayout,
    /// The module's `module asm`.
    Assembly,
    /// The named metadata of this name.
    NamedMetadata(Symbol),
    /// The name of a function, variable or alias.
    Definition(Symbol),
    /// A parsed value of a definition: an origin.
    Value(Symbol, Value),
    /// Bytes of the whole text. No cached result of an item may hold this, because an edit above the item moves it.
    Text(Range<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: &'static Code,
    pub place: Place,
    /// What is wrong, in lower case and without a full stop.
    pub message: String,
    /// What the user can do about it.
    pub help: Option<String>,
    pub related: Vec<(Place, String)>,
}

impl Diagnostic {
    pub fn new(code: &'static Code, place: Place, message: impl Into<String>) -> Self {
        Self { code, place, message: message.into(), help: None, related: Vec::new() }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn with_related(mut self, place: Place, message: impl Into<String>) -> Self {
        self.related.push((place, message.into()));
        self
    }

    pub fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }
}
