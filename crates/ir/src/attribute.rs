//! LLVM's keyword attributes, for every reader: the name and the number in bitcode of each, where it may stand, and
//! whether the model keeps it.
//!
//! Only a hint may be dropped: the code computes the same without it. Any other attribute needs a flag, so that a later
//! stage lowers or refuses it. What a call says of its callee as a whole repeats the callee's attributes, and is dropped.

use crate::{AttributeFlags, Type, TypeKind};

/// A row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attribute {
    usage: u8,
    /// What the model keeps of it; empty for a hint that is dropped.
    pub flag: AttributeFlags,
}

const FUNCTION: u8 = 1;
const PARAMETER: u8 = 2;
const RESULT: u8 = 4;
const VALUE: u8 = PARAMETER | RESULT;
const OF_INTEGERS: u8 = 8;
const OF_POINTERS: u8 = 16;
const OF_FLOATS: u8 = 32;

/// Where an attribute stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Function,
    Parameter,
    Result,
}

impl Attribute {
    /// What both attributes ask of their place.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        const SITES: u8 = FUNCTION | VALUE;
        Self { usage: self.usage & other.usage | (self.usage | other.usage) & !SITES, flag: self.flag | other.flag }
    }

    pub fn may_stand(self, site: Site) -> bool {
        let needed = match site {
            Site::Function => FUNCTION,
            Site::Parameter => PARAMETER,
            Site::Result => RESULT,
        };
        self.usage & needed != 0
    }

    /// The values that it is for, if one of this type is not among them.
    pub fn unmet_class(self, ty: Type) -> Option<&'static str> {
        let classes = [
            (OF_INTEGERS, "integers", ty.scalar().is_int()),
            (OF_POINTERS, "pointers", ty.scalar().is_pointer() || matches!(ty.kind(), TypeKind::Target { .. })),
            (OF_FLOATS, "floating-point values", ty.scalar().is_float() || ty.is_aggregate()),
        ];
        classes.into_iter().find(|&(class, _, fits)| self.usage & class != 0 && !fits).map(|(_, name, _)| name)
    }
}

macro_rules! attributes {
    (@flag HINT) => { AttributeFlags::empty() };
    (@flag $flag:ident) => { AttributeFlags::$flag };
    ($($name:literal = $number:literal: $usage:expr => $flag:ident;)*) => {
        impl Attribute {
            /// The attribute that LLVM spells so. A reader must refuse one that the table lacks.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self { usage: $usage, flag: attributes!(@flag $flag) }),)*
                    _ => None,
                }
            }

            /// The attribute that has this number in bitcode, and its name.
            pub fn numbered(number: u64) -> Option<(&'static str, Self)> {
                match number {
                    $($number => Some(($name, Self { usage: $usage, flag: attributes!(@flag $flag) })),)*
                    _ => None,
                }
            }
        }
    };
}

attributes! {
    // How a value is passed.
    "signext" = 24: VALUE | OF_INTEGERS => SIGNEXT;
    "zeroext" = 34: VALUE | OF_INTEGERS => ZEROEXT;
    "byref" = 69: PARAMETER | OF_POINTERS => BYREF;
    "byval" = 3: PARAMETER | OF_POINTERS => BYVAL;
    "elementtype" = 77: PARAMETER | OF_POINTERS => ELEMENTTYPE;
    "inalloca" = 38: PARAMETER | OF_POINTERS => INALLOCA;
    "sret" = 29: PARAMETER | OF_POINTERS => SRET;
    "preallocated" = 65: FUNCTION | PARAMETER | OF_POINTERS => PREALLOCATED;

    // Functions that are not entered and left as others are.
    "naked" = 7: FUNCTION => NAKED;
    "presplitcoroutine" = 83: FUNCTION => PRESPLITCOROUTINE;
    "returns_twice" = 23: FUNCTION => RETURNS_TWICE;

    // Hints that SPIR-V can pass on.
    "alwaysinline" = 2: FUNCTION => ALWAYSINLINE;
    "convergent" = 43: FUNCTION => CONVERGENT;
    "noinline" = 14: FUNCTION => NOINLINE;
    "optnone" = 37: FUNCTION => OPTNONE;
    "noalias" = 9: VALUE | OF_POINTERS => NOALIAS;
    "nocapture" = 11: PARAMETER | OF_POINTERS => NOCAPTURE;
    "readnone" = 20: FUNCTION | PARAMETER | OF_POINTERS => READNONE;
    "readonly" = 21: FUNCTION | PARAMETER | OF_POINTERS => READONLY;

    // Hints whose argument the model keeps.
    "align" = 1: FUNCTION | VALUE | OF_POINTERS => HINT;
    "captures" = 102: PARAMETER | OF_POINTERS => HINT;
    "dereferenceable" = 41: VALUE | OF_POINTERS => HINT;
    "memory" = 86: FUNCTION => HINT;

    // Promises about a value.
    "allocalign" = 80: PARAMETER | OF_INTEGERS => HINT;
    "allocptr" = 81: PARAMETER | OF_POINTERS => HINT;
    "dead_on_return" = 103: PARAMETER | OF_POINTERS => HINT;
    "dead_on_unwind" = 91: PARAMETER | OF_POINTERS => HINT;
    "initializes" = 94: PARAMETER | OF_POINTERS => HINT;
    "writable" = 89: PARAMETER | OF_POINTERS => HINT;
    "dereferenceable_or_null" = 42: VALUE | OF_POINTERS => HINT;
    "nonnull" = 39: VALUE | OF_POINTERS => HINT;
    "immarg" = 60: PARAMETER => HINT;
    "returned" = 22: PARAMETER => HINT;
    "nofpclass" = 87: VALUE | OF_FLOATS => HINT;
    "nofree" = 62: FUNCTION | PARAMETER => HINT;
    "noundef" = 68: VALUE => HINT;
    "range" = 92: VALUE | OF_INTEGERS => HINT;
    "writeonly" = 52: FUNCTION | PARAMETER | OF_POINTERS => HINT;

    // Promises about a function.
    "allockind" = 82: FUNCTION => HINT;
    "allocsize" = 51: FUNCTION => HINT;
    "argmemonly" = 45: FUNCTION => HINT;
    "coro_elide_safe" = 98: FUNCTION => HINT;
    "coro_only_destroy_when_complete" = 90: FUNCTION => HINT;
    "inaccessiblemem_or_argmemonly" = 50: FUNCTION => HINT;
    "inaccessiblememonly" = 49: FUNCTION => HINT;
    "mustprogress" = 70: FUNCTION => HINT;
    "nocallback" = 71: FUNCTION => HINT;
    "nocreateundeforpoison" = 105: FUNCTION => HINT;
    "nodivergencesource" = 100: FUNCTION => HINT;
    "norecurse" = 48: FUNCTION => HINT;
    "noreturn" = 17: FUNCTION => HINT;
    "nosync" = 63: FUNCTION => HINT;
    "nounwind" = 18: FUNCTION => HINT;
    "speculatable" = 53: FUNCTION => HINT;
    "vscale_range" = 74: FUNCTION => HINT;
    "willreturn" = 61: FUNCTION => HINT;

    // Advice to an optimiser. A driver takes every call for convergent, no object lies at null, and constrained
    // operations state their rounding themselves. Flushing denormals is permitted, and never required.
    "builtin" = 35: FUNCTION => HINT;
    "cold" = 36: FUNCTION => HINT;
    "denormal_fpenv" = 106: FUNCTION => HINT;
    "flatten" = 108: FUNCTION => HINT;
    "hot" = 72: FUNCTION => HINT;
    "inlinehint" = 4: FUNCTION => HINT;
    "minsize" = 6: FUNCTION => HINT;
    "nobuiltin" = 10: FUNCTION => HINT;
    "noduplicate" = 12: FUNCTION => HINT;
    "noimplicitfloat" = 13: FUNCTION => HINT;
    "noipa" = 109: FUNCTION => HINT;
    "nomerge" = 66: FUNCTION => HINT;
    "nooutline" = 107: FUNCTION => HINT;
    "null_pointer_is_valid" = 67: FUNCTION => HINT;
    "optdebug" = 88: FUNCTION => HINT;
    "optforfuzzing" = 57: FUNCTION => HINT;
    "optsize" = 19: FUNCTION => HINT;
    "strictfp" = 54: FUNCTION => HINT;

    // Registers, stack frames and symbols of a machine, which the driver chooses alike on both sides of a call.
    "alignstack" = 25: FUNCTION | VALUE => HINT;
    "inreg" = 5: VALUE => HINT;
    "noext" = 99: VALUE | OF_INTEGERS => HINT;
    "nest" = 8: PARAMETER | OF_POINTERS => HINT;
    "swifterror" = 47: PARAMETER | OF_POINTERS => HINT;
    "swiftasync" = 75: PARAMETER => HINT;
    "swiftself" = 46: PARAMETER => HINT;
    "fn_ret_thunk_extern" = 84: FUNCTION => HINT;
    "hybrid_patchable" = 95: FUNCTION => HINT;
    "jumptable" = 40: FUNCTION => HINT;
    "nonlazybind" = 15: FUNCTION => HINT;
    "noredzone" = 16: FUNCTION => HINT;
    "uwtable" = 33: FUNCTION => HINT;

    // Profiling, and checks that a correct program passes.
    "disable_sanitizer_instrumentation" = 78: FUNCTION => HINT;
    "nocf_check" = 56: FUNCTION => HINT;
    "noprofile" = 73: FUNCTION => HINT;
    "nosanitize_bounds" = 79: FUNCTION => HINT;
    "nosanitize_coverage" = 76: FUNCTION => HINT;
    "safestack" = 44: FUNCTION => HINT;
    "sanitize_address" = 30: FUNCTION => HINT;
    "sanitize_alloc_token" = 104: FUNCTION => HINT;
    "sanitize_hwaddress" = 55: FUNCTION => HINT;
    "sanitize_memory" = 32: FUNCTION => HINT;
    "sanitize_memtag" = 64: FUNCTION => HINT;
    "sanitize_numerical_stability" = 93: FUNCTION => HINT;
    "sanitize_realtime" = 96: FUNCTION => HINT;
    "sanitize_realtime_blocking" = 97: FUNCTION => HINT;
    "sanitize_thread" = 31: FUNCTION => HINT;
    "sanitize_type" = 101: FUNCTION => HINT;
    "shadowcallstack" = 58: FUNCTION => HINT;
    "skipprofile" = 85: FUNCTION => HINT;
    "speculative_load_hardening" = 59: FUNCTION => HINT;
    "ssp" = 26: FUNCTION => HINT;
    "sspreq" = 27: FUNCTION => HINT;
    "sspstrong" = 28: FUNCTION => HINT;
}
