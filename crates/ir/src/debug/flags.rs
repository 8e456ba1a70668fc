//! The flags of debug nodes, with the bits that LLVM gives them.

bitflags::bitflags! {
    /// `DIFlag…`. Some are values of a field of two bits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct NodeFlags: u32 {
        const PRIVATE = 1;
        const PROTECTED = 2;
        const PUBLIC = 3;
        const FWD_DECL = 1 << 2;
        const APPLE_BLOCK = 1 << 3;
        const VIRTUAL = 1 << 5;
        /// Both bits together mean neither.
        const INDIRECT_VIRTUAL_BASE = 1 << 2 | 1 << 5;
        const ARTIFICIAL = 1 << 6;
        const EXPLICIT = 1 << 7;
        const PROTOTYPED = 1 << 8;
        const OBJC_CLASS_COMPLETE = 1 << 9;
        const OBJECT_POINTER = 1 << 10;
        const VECTOR = 1 << 11;
        const STATIC_MEMBER = 1 << 12;
        const LVALUE_REFERENCE = 1 << 13;
        const RVALUE_REFERENCE = 1 << 14;
        const EXPORT_SYMBOLS = 1 << 15;
        const SINGLE_INHERITANCE = 1 << 16;
        const MULTIPLE_INHERITANCE = 2 << 16;
        const VIRTUAL_INHERITANCE = 3 << 16;
        const INTRODUCED_VIRTUAL = 1 << 18;
        const BIT_FIELD = 1 << 19;
        const NO_RETURN = 1 << 20;
        const TYPE_PASS_BY_VALUE = 1 << 22;
        const TYPE_PASS_BY_REFERENCE = 1 << 23;
        const ENUM_CLASS = 1 << 24;
        const THUNK = 1 << 25;
        const NON_TRIVIAL = 1 << 26;
        const BIG_ENDIAN = 1 << 27;
        const LITTLE_ENDIAN = 1 << 28;
        const ALL_CALLS_DESCRIBED = 1 << 29;
        const NAME_IS_SIMPLIFIED = 1 << 30;
    }

    /// `DISPFlag…`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct SubprogramFlags: u32 {
        const VIRTUAL = 1;
        const PURE_VIRTUAL = 2;
        const LOCAL_TO_UNIT = 1 << 2;
        const DEFINITION = 1 << 3;
        const OPTIMIZED = 1 << 4;
        const PURE = 1 << 5;
        const ELEMENTAL = 1 << 6;
        const RECURSIVE = 1 << 7;
        const MAIN_SUBPROGRAM = 1 << 8;
        const DELETED = 1 << 9;
        const OBJC_DIRECT = 1 << 11;
    }
}
