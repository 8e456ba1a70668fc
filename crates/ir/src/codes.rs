//! The diagnostics of the parser and the verifier.

use crate::Code;

pub(crate) const SYNTAX: Code = Code::error("syntax", "The text is not LLVM IR.");
pub(crate) const UNDEFINED: Code = Code::error("undefined", "A name or number is used but never defined.");
pub(crate) const REDEFINED: Code = Code::error("redefined", "A name or number is defined more than once.");
pub(crate) const TYPE: Code = Code::error("type", "A type is not allowed here, or differs from the one required.");
pub(crate) const DOMINANCE: Code = Code::error("dominance", "A value is used where it may not have been computed.");
pub(crate) const CONTROL_FLOW: Code = Code::error("control-flow", "Blocks, branches and phis do not fit together.");
pub(crate) const INVALID: Code = Code::error("invalid", "The IR breaks another of LLVM's rules.");
pub(crate) const EMPTY_MODULE: Code = Code::warning("empty-module", "The module has no function and no variable.");

/// Every code that this crate declares.
pub const CODES: &[&Code] = &[
    &SYNTAX,
    &UNDEFINED,
    &REDEFINED,
    &TYPE,
    &DOMINANCE,
    &CONTROL_FLOW,
    &INVALID,
    &EMPTY_MODULE,
    &Code::UNSUPPORTED,
    &Code::LIMIT,
    &Code::INTERNAL,
];
