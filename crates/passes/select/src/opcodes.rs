//! The opcode of each LLVM operator, and the opcodes that write to memory.

use pointee_ir::{Binary, Cast, FloatPredicate, IntPredicate, Space};
use spirv::{Op, OpenclStd100Op as Cl};

pub(crate) fn binary(binary: Binary) -> Op {
    match binary {
        Binary::Add => Op::IAdd,
        Binary::Sub => Op::ISub,
        Binary::Mul => Op::IMul,
        Binary::UDiv => Op::UDiv,
        Binary::SDiv => Op::SDiv,
        Binary::URem => Op::UMod,
        Binary::SRem => Op::SRem,
        Binary::Shl => Op::ShiftLeftLogical,
        Binary::LShr => Op::ShiftRightLogical,
        Binary::AShr => Op::ShiftRightArithmetic,
        Binary::And => Op::BitwiseAnd,
        Binary::Or => Op::BitwiseOr,
        Binary::Xor => Op::BitwiseXor,
        Binary::FAdd => Op::FAdd,
        Binary::FSub => Op::FSub,
        Binary::FMul => Op::FMul,
        Binary::FDiv => Op::FDiv,
        Binary::FRem => Op::FRem,
    }
}

/// The form of an integer opcode that takes booleans.
pub(crate) fn logical(opcode: Op) -> Option<Op> {
    match opcode {
        Op::BitwiseAnd => Some(Op::LogicalAnd),
        Op::BitwiseOr => Some(Op::LogicalOr),
        Op::BitwiseXor | Op::INotEqual => Some(Op::LogicalNotEqual),
        Op::IEqual => Some(Op::LogicalEqual),
        _ => None,
    }
}

/// `to` is the address space of the result, if that is a pointer.
pub(crate) fn cast(cast: Cast, to: Option<Space>) -> Op {
    match cast {
        Cast::Trunc | Cast::ZExt => Op::UConvert,
        Cast::SExt => Op::SConvert,
        Cast::FpTrunc | Cast::FpExt => Op::FConvert,
        Cast::FpToUi => Op::ConvertFToU,
        Cast::FpToSi => Op::ConvertFToS,
        Cast::UiToFp => Op::ConvertUToF,
        Cast::SiToFp => Op::ConvertSToF,
        Cast::PtrToInt | Cast::PtrToAddr => Op::ConvertPtrToU,
        Cast::IntToPtr => Op::ConvertUToPtr,
        Cast::Bitcast => Op::Bitcast,
        Cast::AddrSpace if to == Some(Space::GENERIC) => Op::PtrCastToGeneric,
        Cast::AddrSpace => Op::GenericCastToPtr,
    }
}

pub(crate) fn int_comparison(predicate: IntPredicate) -> Op {
    match predicate {
        IntPredicate::Eq => Op::IEqual,
        IntPredicate::Ne => Op::INotEqual,
        IntPredicate::Ugt => Op::UGreaterThan,
        IntPredicate::Uge => Op::UGreaterThanEqual,
        IntPredicate::Ult => Op::ULessThan,
        IntPredicate::Ule => Op::ULessThanEqual,
        IntPredicate::Sgt => Op::SGreaterThan,
        IntPredicate::Sge => Op::SGreaterThanEqual,
        IntPredicate::Slt => Op::SLessThan,
        IntPredicate::Sle => Op::SLessThanEqual,
    }
}

pub(crate) fn float_comparison(predicate: FloatPredicate) -> Option<Op> {
    Some(match predicate {
        FloatPredicate::Oeq => Op::FOrdEqual,
        FloatPredicate::Ogt => Op::FOrdGreaterThan,
        FloatPredicate::Oge => Op::FOrdGreaterThanEqual,
        FloatPredicate::Olt => Op::FOrdLessThan,
        FloatPredicate::Ole => Op::FOrdLessThanEqual,
        FloatPredicate::One => Op::FOrdNotEqual,
        FloatPredicate::Ord => Op::Ordered,
        FloatPredicate::Ueq => Op::FUnordEqual,
        FloatPredicate::Ugt => Op::FUnordGreaterThan,
        FloatPredicate::Uge => Op::FUnordGreaterThanEqual,
        FloatPredicate::Ult => Op::FUnordLessThan,
        FloatPredicate::Ule => Op::FUnordLessThanEqual,
        FloatPredicate::Une => Op::FUnordNotEqual,
        FloatPredicate::Uno => Op::Unordered,
        FloatPredicate::False | FloatPredicate::True => return None,
    })
}

/// Whether an instruction is atomic. Its first operand is then the pointer.
pub fn is_atomic(opcode: Op) -> bool {
    (Op::AtomicLoad..=Op::AtomicXor).contains(&opcode)
        || matches!(
            opcode,
            Op::AtomicFlagTestAndSet | Op::AtomicFlagClear | Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT
        )
}

/// Whether an instruction's first operand must point to memory that can be written, as even that of an atomic load must.
pub(crate) fn writes_through_first(opcode: Op) -> bool {
    is_atomic(opcode)
        || matches!(opcode, Op::Store | Op::CopyMemory | Op::CopyMemorySized)
        || matches!(opcode, Op::SubgroupBlockWriteINTEL | Op::PredicatedStoreINTEL)
        || matches!(opcode, Op::CooperativeMatrixStoreKHR | Op::CooperativeMatrixStoreCheckedINTEL)
}

/// Whether an instruction of `OpenCL.std` writes to what its one pointer points to.
pub(crate) fn writes_through_pointer(number: Cl) -> bool {
    matches!(number, Cl::fract | Cl::frexp | Cl::lgamma_r | Cl::modf | Cl::remquo | Cl::sincos)
        || matches!(number, Cl::vstoren | Cl::vstore_half | Cl::vstore_half_r | Cl::vstore_halfn | Cl::vstore_halfn_r)
        || matches!(number, Cl::vstorea_halfn | Cl::vstorea_halfn_r)
}
