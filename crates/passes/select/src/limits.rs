//! The universal limits of SPIR-V (section 2.17 of its specification), which every consumer may assume.

use pointee_ir::{Code, Diagnostic, Place};

/// The most of something that a module may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub max: usize,
    what: &'static str,
    help: &'static str,
}

impl Limit {
    pub const WORDS: Self = Self::new(
        crate::MAX_INSTRUCTION_WORDS,
        "words in one instruction",
        "split the array, phi or list into shorter ones, or pass its data in a buffer",
    );
    pub const IDS: Self = Self::new(0x3f_ffff - 1, "ids in one module", "split the module");
    pub const GLOBAL_VARIABLES: Self = Self::new(65_535, "global variables", "group the variables in arrays");
    pub(crate) const STRUCT_DEPTH: Self = Self::new(255, "levels of nesting in a struct", "flatten the struct");
    pub(crate) const LOCAL_VARIABLES: Self =
        Self::new(524_287, "variables in one function", "group the variables in arrays");
    pub(crate) const MEMBERS: Self = Self::new(16_383, "members in one struct", "group the members in arrays");
    pub(crate) const PARAMETERS: Self = Self::new(255, "parameters", "pass some of them in a struct");
    pub(crate) const CASES: Self = Self::new(16_383, "cases in one switch", "split the switch, or use a table");
    pub(crate) const INDICES: Self = Self::new(255, "indices in one instruction", "index in several steps");
    pub(crate) const NAME: Self = Self::new(65_535, "bytes in a name", "shorten the name");

    const fn new(max: usize, what: &'static str, help: &'static str) -> Self {
        Self { max, what, help }
    }

    pub fn check(self, count: usize) -> Result<(), Refusal> {
        if count <= self.max {
            return Ok(());
        }
        let message = format!("SPIR-V allows {} {}, and this needs {count}", self.max, self.what);
        Err(Refusal::new(&Code::LIMIT, message, self.help))
    }
}

/// An error that has no place yet. It is boxed, because nearly every step of selection returns a `Result` of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(Box<Diagnostic>);

impl Refusal {
    #[cold]
    pub(crate) fn new(code: &'static Code, message: String, help: &str) -> Self {
        Self(Box::new(Diagnostic::new(code, Place::Module, message).with_help(help)))
    }

    pub fn unsupported(message: impl Into<String>, help: &'static str) -> Self {
        Self::new(&Code::UNSUPPORTED, message.into(), help)
    }

    /// For IR that the passes before selection must not leave.
    pub(crate) fn illegal(what: impl std::fmt::Display) -> Self {
        let help = "if no pass was added or disabled, please report this";
        Self::new(&Code::INTERNAL, format!("{what} reached instruction selection"), help)
    }

    pub fn at(self, place: Place) -> Diagnostic {
        Diagnostic { place, ..*self.0 }
    }
}
