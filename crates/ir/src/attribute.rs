//! LLVM's keyword attributes, for every reader: where each may stand, and whether the model keeps it.
//!
//! Only a hint may be dropped: the code computes the same without it. Any other attribute needs a flag, so that a later
//! stage lowers or refuses it. What a call says of its callee as a whole repeats the callee's attributes, and is dropped.

use crate::AttributeFlags;

/// A row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute {
    pub(crate) usage: u8,
    /// What the model keeps of it; empty for a hint that is dropped.
    pub flag: AttributeFlags,
}

pub(crate) const FUNCTION: u8 = 1;
pub(crate) const PARAMETER: u8 = 2;
pub(crate) const RESULT: u8 = 4;
const VALUE: u8 = PARAMETER | RESULT;
pub(crate) const OF_INTEGERS: u8 = 8;
pub(crate) const OF_POINTERS: u8 = 16;
pub(crate) const OF_FLOATS: u8 = 32;

macro_rules! attributes {
    (@flag HINT) => { AttributeFlags::empty() };
    (@flag $flag:ident) => { AttributeFlags::$flag };
    ($($name:literal: $usage:expr => $flag:ident;)*) => {
        impl Attribute {
            /// The attribute that LLVM spells so. A reader must refuse one that the table lacks.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self { usage: $usage, flag: attributes!(@flag $flag) }),)*
                    _ => None,
                }
            }
        }
    };
}

attributes! {
    // How a value is passed.
    "signext": VALUE | OF_INTEGERS => SIGNEXT;
    "zeroext": VALUE | OF_INTEGERS => ZEROEXT;
    "byref": PARAMETER | OF_POINTERS => BYREF;
    "byval": PARAMETER | OF_POINTERS => BYVAL;
    "elementtype": PARAMETER | OF_POINTERS => ELEMENTTYPE;
    "inalloca": PARAMETER | OF_POINTERS => INALLOCA;
    "sret": PARAMETER | OF_POINTERS => SRET;
    "preallocated": FUNCTION | PARAMETER | OF_POINTERS => PREALLOCATED;

    // Functions that are not entered and left as others are.
    "naked": FUNCTION => NAKED;
    "presplitcoroutine": FUNCTION => PRESPLITCOROUTINE;
    "returns_twice": FUNCTION => RETURNS_TWICE;

    // Hints that SPIR-V can pass on.
    "alwaysinline": FUNCTION => ALWAYSINLINE;
    "convergent": FUNCTION => CONVERGENT;
    "noinline": FUNCTION => NOINLINE;
    "optnone": FUNCTION => OPTNONE;
    "noalias": VALUE | OF_POINTERS => NOALIAS;
    "nocapture": PARAMETER | OF_POINTERS => NOCAPTURE;
    "readnone": FUNCTION | PARAMETER | OF_POINTERS => READNONE;
    "readonly": FUNCTION | PARAMETER | OF_POINTERS => READONLY;

    // Hints whose argument the model keeps.
    "align": FUNCTION | VALUE | OF_POINTERS => HINT;
    "captures": PARAMETER | OF_POINTERS => HINT;
    "dereferenceable": VALUE | OF_POINTERS => HINT;
    "memory": FUNCTION => HINT;

    // Promises about a value.
    "allocalign": PARAMETER | OF_INTEGERS => HINT;
    "allocptr": PARAMETER | OF_POINTERS => HINT;
    "dead_on_return": PARAMETER | OF_POINTERS => HINT;
    "dead_on_unwind": PARAMETER | OF_POINTERS => HINT;
    "initializes": PARAMETER | OF_POINTERS => HINT;
    "writable": PARAMETER | OF_POINTERS => HINT;
    "dereferenceable_or_null": VALUE | OF_POINTERS => HINT;
    "nonnull": VALUE | OF_POINTERS => HINT;
    "immarg": PARAMETER => HINT;
    "returned": PARAMETER => HINT;
    "nofpclass": VALUE | OF_FLOATS => HINT;
    "nofree": FUNCTION | PARAMETER => HINT;
    "noundef": VALUE => HINT;
    "range": VALUE | OF_INTEGERS => HINT;
    "writeonly": FUNCTION | PARAMETER | OF_POINTERS => HINT;

    // Promises about a function.
    "allockind": FUNCTION => HINT;
    "allocsize": FUNCTION => HINT;
    "argmemonly": FUNCTION => HINT;
    "coro_elide_safe": FUNCTION => HINT;
    "coro_only_destroy_when_complete": FUNCTION => HINT;
    "inaccessiblemem_or_argmemonly": FUNCTION => HINT;
    "inaccessiblememonly": FUNCTION => HINT;
    "mustprogress": FUNCTION => HINT;
    "nocallback": FUNCTION => HINT;
    "nocreateundeforpoison": FUNCTION => HINT;
    "nodivergencesource": FUNCTION => HINT;
    "norecurse": FUNCTION => HINT;
    "noreturn": FUNCTION => HINT;
    "nosync": FUNCTION => HINT;
    "nounwind": FUNCTION => HINT;
    "speculatable": FUNCTION => HINT;
    "vscale_range": FUNCTION => HINT;
    "willreturn": FUNCTION => HINT;

    // Advice to an optimiser. A driver takes every call for convergent, no object lies at null, and constrained
    // operations state their rounding themselves.
    "builtin": FUNCTION => HINT;
    "cold": FUNCTION => HINT;
    "hot": FUNCTION => HINT;
    "inlinehint": FUNCTION => HINT;
    "minsize": FUNCTION => HINT;
    "nobuiltin": FUNCTION => HINT;
    "noduplicate": FUNCTION => HINT;
    "noimplicitfloat": FUNCTION => HINT;
    "nomerge": FUNCTION => HINT;
    "null_pointer_is_valid": FUNCTION => HINT;
    "optdebug": FUNCTION => HINT;
    "optforfuzzing": FUNCTION => HINT;
    "optsize": FUNCTION => HINT;
    "strictfp": FUNCTION => HINT;

    // Registers, stack frames and symbols of a machine, which the driver chooses alike on both sides of a call.
    "alignstack": FUNCTION | VALUE => HINT;
    "inreg": VALUE => HINT;
    "noext": VALUE | OF_INTEGERS => HINT;
    "nest": PARAMETER | OF_POINTERS => HINT;
    "swifterror": PARAMETER | OF_POINTERS => HINT;
    "swiftasync": PARAMETER => HINT;
    "swiftself": PARAMETER => HINT;
    "fn_ret_thunk_extern": FUNCTION => HINT;
    "hybrid_patchable": FUNCTION => HINT;
    "jumptable": FUNCTION => HINT;
    "nonlazybind": FUNCTION => HINT;
    "noredzone": FUNCTION => HINT;
    "uwtable": FUNCTION => HINT;

    // Profiling, and checks that a correct program passes.
    "disable_sanitizer_instrumentation": FUNCTION => HINT;
    "nocf_check": FUNCTION => HINT;
    "noprofile": FUNCTION => HINT;
    "nosanitize_bounds": FUNCTION => HINT;
    "nosanitize_coverage": FUNCTION => HINT;
    "safestack": FUNCTION => HINT;
    "sanitize_address": FUNCTION => HINT;
    "sanitize_alloc_token": FUNCTION => HINT;
    "sanitize_hwaddress": FUNCTION => HINT;
    "sanitize_memory": FUNCTION => HINT;
    "sanitize_memtag": FUNCTION => HINT;
    "sanitize_numerical_stability": FUNCTION => HINT;
    "sanitize_realtime": FUNCTION => HINT;
    "sanitize_realtime_blocking": FUNCTION => HINT;
    "sanitize_thread": FUNCTION => HINT;
    "sanitize_type": FUNCTION => HINT;
    "shadowcallstack": FUNCTION => HINT;
    "skipprofile": FUNCTION => HINT;
    "speculative_load_hardening": FUNCTION => HINT;
    "ssp": FUNCTION => HINT;
    "sspreq": FUNCTION => HINT;
    "sspstrong": FUNCTION => HINT;
}
