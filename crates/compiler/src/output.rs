//! The result of a build, as plain data.

use crate::Report;

/// The diagnostics of a build and, if none is an error, the SPIR-V module.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    diagnostics: Vec<Report>,
    words: Option<Vec<u32>>,
}

impl Output {
    pub(crate) fn new(diagnostics: Vec<Report>, words: Vec<u32>) -> Self {
        let words = (!diagnostics.iter().any(Report::is_error)).then_some(words);
        Self { diagnostics, words }
    }

    /// In the order of the text.
    pub fn diagnostics(&self) -> &[Report] {
        &self.diagnostics
    }

    /// The module; `None` if a diagnostic is an error.
    pub fn words(&self) -> Option<&[u32]> {
        self.words.as_deref()
    }

    /// The module as a `.spv` file holds it: its words in little-endian order.
    pub fn binary(&self) -> Option<Vec<u8>> {
        self.words().map(|words| words.iter().map(|word| word.to_le_bytes()).collect::<Vec<_>>().into_flattened())
    }

    /// The module as text that `spirv-as` reads.
    pub fn assembly(&self) -> Option<String> {
        self.words().map(pointee_emit::assembly)
    }
}
