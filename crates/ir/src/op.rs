//! What a value is. Each variant lists its operands in square brackets.

use crate::{Blob, Block, Foreign, Symbol, Type};

/// Declares an enum whose variants LLVM spells as keywords.
macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $keyword:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub fn keyword(self) -> &'static str {
                match self {
                    $(Self::$variant => $keyword,)*
                }
            }

            pub fn from_keyword(keyword: &str) -> Option<Self> {
                match keyword {
                    $($keyword => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use keywords;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The parameter with this index.
    Parameter(u32),
    Label(Block),

    /// An integer, zero-extended. One that needs more than 64 bits is `Bytes`.
    Int(u64),
    /// The bits of a float of at most 64 bits, in its own format.
    Float(u64),
    /// An array of `i8`, or the little-endian bytes of a wide integer or float.
    Bytes(Blob),
    /// `null`, `none` and `zeroinitializer`. A zero integer or float is always `Int` or `Float`.
    Null,
    Undef,
    Poison,
    /// A constant struct, array or fixed vector; also a `splat`. \[members…\]
    Aggregate,
    /// The address of a function, variable or alias.
    Global(Symbol),

    /// \[left, right\]
    Binary(Binary),
    /// \[value\]
    FNeg,
    /// \[value\]
    Cast(Cast),
    /// \[left, right\]
    ICmp(IntPredicate),
    /// \[left, right\]
    FCmp(FloatPredicate),
    /// \[condition, if true, if false\]
    Select,
    /// \[value, label, value, label…\], with one pair for each edge.
    Phi,
    /// \[value\]
    Freeze,

    /// \[vector, index\]
    ExtractElement,
    /// \[vector, element, index\]
    InsertElement,
    /// \[left, right, constant mask\]
    ShuffleVector,
    /// \[aggregate, literals…\]
    ExtractValue,
    /// \[aggregate, member, literals…\]
    InsertValue,

    /// \[\] or \[count\]
    Alloca {
        ty: Type,
        align: Align,
    },
    /// The type is the source element type. \[pointer, indices…\]
    Gep(Type),
    /// \[pointer\]
    Load(Access),
    /// \[value, pointer\]
    Store(Access),
    /// \[pointer, value\]
    AtomicRmw(Rmw, Access),
    /// The second ordering is that of a failure. \[pointer, expected, new\]
    CmpXchg(Access, Ordering),
    Fence(Ordering, SyncScope),

    /// \[callee, arguments…\]
    Call,
    /// \[\] or \[value\]
    Return,
    /// \[label\] or \[condition, if true, if false\]
    Branch,
    /// \[value, default label, constant, label, constant, label…\]
    Switch,
    Unreachable,

    /// LLVM that has no meaning in a kernel. It is parsed, verified and printed, and then refused.
    Foreign(Foreign),

    /// An operand that is a bare word: an index of `extractvalue`, or a literal or enumerant of SPIR-V.
    Literal(u32),
    /// A SPIR-V instruction with its operands in SPIR-V's order, less the result type and id. With
    /// [`Flags::CONSTANT`] it is one of the module's constants, such as `OpConstantSampler`.
    Spirv(spirv::Op),
    /// An instruction of the `OpenCL.std` set, likewise.
    OpenCl(spirv::OpenclStd100Op),
    /// Reads a built-in input variable that has the type of the result.
    ReadBuiltin(spirv::BuiltIn),
    /// The address of a nameless variable in the constant space. It is itself a constant. \[initializer\]
    ConstantData,
    /// Its operand, which must point to this type. This is how a builtin's type relations reach deduction, which removes
    /// the instruction. \[pointer\]
    Expect(Type),
}

impl Op {
    /// The flags that a reader keeps on it, apart from those of an access to memory.
    #[inline]
    pub fn allowed_flags(self) -> Flags {
        const WRAPS: Flags = Flags::NUW.union(Flags::NSW);
        match self {
            Self::Binary(Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl) | Self::Cast(Cast::Trunc) => WRAPS,
            Self::Binary(Binary::UDiv | Binary::SDiv | Binary::LShr | Binary::AShr) => Flags::EXACT,
            Self::Binary(Binary::Or) => Flags::DISJOINT,
            Self::Binary(Binary::FAdd | Binary::FSub | Binary::FMul | Binary::FDiv | Binary::FRem) => Flags::FAST,
            Self::FNeg | Self::FCmp(_) | Self::Select | Self::Cast(Cast::FpTrunc | Cast::FpExt) => Flags::FAST,
            Self::Call | Self::Phi => Flags::FAST,
            Self::Cast(Cast::ZExt | Cast::UiToFp) => Flags::NNEG,
            Self::ICmp(_) => Flags::SAMESIGN,
            Self::Gep(_) => Flags::INBOUNDS | Flags::NUSW | Flags::NUW,
            _ => Flags::empty(),
        }
    }

    /// Whether it only takes and gives numbers, as most instructions do.
    #[inline]
    pub fn is_arithmetic(self) -> bool {
        matches!(self, Self::Binary(_) | Self::FNeg | Self::FCmp(_))
    }

    pub fn is_terminator(self) -> bool {
        match self {
            Self::Return | Self::Branch | Self::Switch | Self::Unreachable => true,
            Self::Foreign(foreign) => foreign.is_terminator(),
            _ => false,
        }
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const NUW = 1;
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const SAMESIGN = 1 << 5;
        const INBOUNDS = 1 << 6;
        const NUSW = 1 << 7;
        const VOLATILE = 1 << 8;
        const WEAK = 1 << 9;

        const NNAN = 1 << 10;
        const NINF = 1 << 11;
        const NSZ = 1 << 12;
        const ARCP = 1 << 13;
        const CONTRACT = 1 << 14;
        const AFN = 1 << 15;
        const REASSOC = 1 << 16;
        const FAST = 0x7f << 10;

        /// A constant or constant expression. It is in no block.
        const CONSTANT = 1 << 17;
        /// The pointer operands of this SPIR-V instruction may point to anything.
        const ANY_POINTEE = 1 << 18;
        /// The pointer operands and result of this SPIR-V instruction all point to one type.
        const SAME_POINTEE = 1 << 19;
        /// The value is the one that its origin names, and not a helper made on the way to it.
        const PRINCIPAL = 1 << 20;
    }
}

/// An alignment: a power of two, or unstated, which means that of the type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Align(u8);

impl Align {
    pub const UNSTATED: Self = Self(0);

    /// The largest power of two that divides `bytes`.
    pub fn new(bytes: u64) -> Self {
        Self(bytes.trailing_zeros().min(32) as u8 + 1)
    }

    pub fn bytes(self) -> Option<u64> {
        self.0.checked_sub(1).map(|exponent| 1 << exponent)
    }
}

/// How a load, store or atomic instruction touches memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Align,
    /// `None` unless the access is atomic.
    pub ordering: Option<Ordering>,
    pub scope: SyncScope,
}

impl Access {
    pub fn aligned(align: Align) -> Self {
        Self { align, ..Self::default() }
    }
}

/// The threads that an atomic instruction synchronises with. A name that pointee does not know is the widest scope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum SyncScope {
    SingleThread,
    Subgroup,
    Workgroup,
    Device,
    #[default]
    System,
}

impl SyncScope {
    pub fn named(name: &str) -> Self {
        match name {
            "singlethread" | "work_item" => Self::SingleThread,
            "subgroup" | "sub_group" | "wavefront" => Self::Subgroup,
            "workgroup" | "work_group" => Self::Workgroup,
            "device" | "agent" => Self::Device,
            _ => Self::System,
        }
    }
}

keywords!(Ordering {
    Unordered = "unordered", Monotonic = "monotonic", Acquire = "acquire", Release = "release",
    AcquireRelease = "acq_rel", SequentiallyConsistent = "seq_cst",
});

keywords!(Binary {
    Add = "add", Sub = "sub", Mul = "mul", UDiv = "udiv", SDiv = "sdiv", URem = "urem", SRem = "srem",
    Shl = "shl", LShr = "lshr", AShr = "ashr", And = "and", Or = "or", Xor = "xor",
    FAdd = "fadd", FSub = "fsub", FMul = "fmul", FDiv = "fdiv", FRem = "frem",
});

keywords!(Cast {
    Trunc = "trunc", ZExt = "zext", SExt = "sext", FpTrunc = "fptrunc", FpExt = "fpext",
    FpToUi = "fptoui", FpToSi = "fptosi", UiToFp = "uitofp", SiToFp = "sitofp",
    PtrToInt = "ptrtoint", PtrToAddr = "ptrtoaddr", IntToPtr = "inttoptr", Bitcast = "bitcast",
    AddrSpace = "addrspacecast",
});

keywords!(IntPredicate {
    Eq = "eq", Ne = "ne", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
    Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
});

keywords!(FloatPredicate {
    False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
    Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", Uno = "uno", True = "true",
});

keywords!(Rmw {
    Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
    Max = "max", Min = "min", UMax = "umax", UMin = "umin", FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin",
    FMaximum = "fmaximum", FMinimum = "fminimum", FMaximumNum = "fmaximumnum", FMinimumNum = "fminimumnum",
    UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
});

/// The flags by their keywords, in the order that LLVM prints them.
pub(crate) const FLAG_KEYWORDS: &[(&str, Flags)] = &[
    ("inbounds", Flags::INBOUNDS),
    ("nusw", Flags::NUSW),
    ("nuw", Flags::NUW),
    ("nsw", Flags::NSW),
    ("exact", Flags::EXACT),
    ("disjoint", Flags::DISJOINT),
    ("nneg", Flags::NNEG),
    ("samesign", Flags::SAMESIGN),
    ("weak", Flags::WEAK),
    ("volatile", Flags::VOLATILE),
    ("fast", Flags::FAST),
    ("reassoc", Flags::REASSOC),
    ("nnan", Flags::NNAN),
    ("ninf", Flags::NINF),
    ("nsz", Flags::NSZ),
    ("arcp", Flags::ARCP),
    ("contract", Flags::CONTRACT),
    ("afn", Flags::AFN),
];
