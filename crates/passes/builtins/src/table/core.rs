//! The instructions of SPIR-V itself, and of its extensions, that a kernel may call by name.

use pointee_ir::Space;
use pointee_target::handles;
use spirv::{MemorySemantics as Semantics, Op};

use crate::class::{BFLOAT, BOOL, Class, FLOAT, FLOAT32, INT, INT32, INT64, NONE, NUMBER, VALUE};
use crate::rules::atomic::{NOT_FOR_LOADS, NOT_FOR_STORES};
use crate::signature::Slot::{self, *};
use crate::signature::{GENERIC, GLOBAL, READABLE, Signature, Spaces, WRITABLE};

const SCOPE: Slot = Id(|scope| scope <= spirv::Scope::Invocation.0 as u64);
const GROUP: Slot = Id(|scope| scope == spirv::Scope::Workgroup.0 as u64 || scope == spirv::Scope::Subgroup.0 as u64);
const SUBGROUP: Slot = Id(|scope| scope == spirv::Scope::Subgroup.0 as u64);
const SEMANTICS: Slot = Id(|bits| are_semantics(bits, Semantics::empty()));
const LOAD_SEMANTICS: Slot = Id(|bits| are_semantics(bits, NOT_FOR_LOADS));
const STORE_SEMANTICS: Slot = Id(|bits| are_semantics(bits, NOT_FOR_STORES));
const REDUCE_OR_SCAN: Slot = Literal(|operation| operation <= spirv::GroupOperation::ExclusiveScan.0 as u64);
const OPERATION: Slot = Literal(|operation| operation <= spirv::GroupOperation::ClusteredReduce.0 as u64);

const INDEX: Slot = Of(INT.scalar());
const BALLOT: Slot = Of(INT32.lanes(&[4]));
const EVENT: Slot = Handle(handles::EVENT);
const DEVICE_EVENT: Slot = Handle(handles::DEVICE_EVENT);
const QUEUE: Slot = Handle(handles::QUEUE);
const PIPE: Slot = Handle(handles::PIPE);
const READ_PIPE: Slot = Pipe(spirv::AccessQualifier::ReadOnly);
const WRITE_PIPE: Slot = Pipe(spirv::AccessQualifier::WriteOnly);
const RESERVATION: Slot = Handle(handles::RESERVE_ID);
const NAMED_BARRIER: Slot = Handle(handles::NAMED_BARRIER);
const IMAGE: Slot = Handle(handles::IMAGE);
const ATOM: Slot = To(WRITABLE, &T);

const ATOMIC_INT: Class = INT32.or(INT64).scalar();
const ATOMIC: Class = ATOMIC_INT.or(FLOAT);
const SHARED: Spaces = |space| space == Space::GLOBAL || space == Space::LOCAL;
const CASTABLE: Spaces = |space| SHARED(space) || space == Space::PRIVATE;

const ORDERINGS: Semantics = NOT_FOR_LOADS.union(NOT_FOR_STORES).union(Semantics::SEQUENTIALLY_CONSISTENT);
const KERNEL_MEMORY: Semantics = Semantics::SUBGROUP_MEMORY
    .union(Semantics::WORKGROUP_MEMORY)
    .union(Semantics::CROSS_WORKGROUP_MEMORY)
    .union(Semantics::IMAGE_MEMORY);

/// At most one ordering, which is not forbidden, and only the kinds of memory that a kernel has.
fn are_semantics(bits: u64, forbidden: Semantics) -> bool {
    let mask = |semantics: Semantics| u64::from(semantics.bits());
    bits & !mask((ORDERINGS | KERNEL_MEMORY) - forbidden) == 0 && (bits & mask(ORDERINGS)).count_ones() <= 1
}

instructions! {
    Op;

    SNegate: INT.or_matrix(), (T) -> T;
    FNegate: FLOAT.or_matrix(), (T) -> T;
    IAdd ISub IMul SDiv UDiv: INT.or_matrix(), (T, T) -> T;
    FAdd FSub FMul FDiv: FLOAT.or_matrix(), (T, T) -> T;
    UMod SRem SMod BitwiseAnd BitwiseOr BitwiseXor ShiftLeftLogical ShiftRightLogical
    ShiftRightArithmetic: INT, (T, T) -> T;
    FRem FMod: FLOAT, (T, T) -> T;
    Not BitCount: INT, (T) -> T;
    IAddCarry ISubBorrow: INT, (T, T) -> Pair;
    RoundFToTF32INTEL: FLOAT32, (T) -> T;
    Dot: FLOAT.or(BFLOAT).vector(), (T, T) -> Lane;
    VectorTimesScalar: FLOAT.vector(), (T, Lane) -> T;
    VectorExtractDynamic: VALUE.vector(), (T, INDEX) -> Lane;
    VectorInsertDynamic: VALUE.vector(), (T, Lane, INDEX) -> T;

    IsNan IsInf IsFinite IsNormal SignBitSet: FLOAT, (T) -> Bools;
    FOrdEqual FOrdNotEqual FOrdLessThan FOrdGreaterThan FOrdLessThanEqual FOrdGreaterThanEqual Ordered FUnordEqual
    FUnordNotEqual FUnordLessThan FUnordGreaterThan FUnordLessThanEqual FUnordGreaterThanEqual
    Unordered: FLOAT, (T, T) -> Bools;
    IEqual INotEqual ULessThan SLessThan UGreaterThan SGreaterThan ULessThanEqual SLessThanEqual UGreaterThanEqual
    SGreaterThanEqual: INT, (T, T) -> Bools;
    LogicalEqual LogicalNotEqual LogicalAnd LogicalOr: BOOL, (T, T) -> T;
    LogicalNot: BOOL, (T) -> T;
    Any All: BOOL.vector(), (T) -> Bool;

    GenericCastToPtrExplicit: NONE, (Same(GENERIC), Literal(|_| true)) -> Same(CASTABLE);
    GenericPtrMemSemantics: NONE, (Any(GENERIC)) -> I32;

    ControlBarrier: NONE, (SCOPE, SCOPE, SEMANTICS) -> Void;
    ControlBarrierArriveINTEL ControlBarrierWaitINTEL: NONE, (SCOPE, SCOPE, SEMANTICS) -> Void;
    MemoryBarrier: NONE, (SCOPE, SEMANTICS) -> Void;
    NamedBarrierInitialize: NONE, (I32) -> NAMED_BARRIER;
    MemoryNamedBarrier: NONE, (NAMED_BARRIER, SCOPE, SEMANTICS) -> Void;
    AtomicLoad: ATOMIC, (ATOM, SCOPE, LOAD_SEMANTICS) -> T;
    AtomicStore: ATOMIC, (ATOM, SCOPE, STORE_SEMANTICS, T) -> Void;
    AtomicExchange: ATOMIC, (ATOM, SCOPE, SEMANTICS, T) -> T;
    AtomicCompareExchange: ATOMIC_INT, (ATOM, SCOPE, SEMANTICS, LOAD_SEMANTICS, T, T) -> T;
    AtomicIIncrement AtomicIDecrement: ATOMIC_INT, (ATOM, SCOPE, SEMANTICS) -> T;
    AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax AtomicAnd AtomicOr
    AtomicXor: ATOMIC_INT, (ATOM, SCOPE, SEMANTICS, T) -> T;
    AtomicFAddEXT AtomicFMinEXT AtomicFMaxEXT: FLOAT.scalar(), (ATOM, SCOPE, SEMANTICS, T) -> T;
    AtomicFlagTestAndSet: NONE, (To(WRITABLE, &I32), SCOPE, SEMANTICS) -> Bool;
    AtomicFlagClear: NONE, (To(WRITABLE, &I32), SCOPE, STORE_SEMANTICS) -> Void;

    GroupAsyncCopy: NONE, (GROUP, Stated(SHARED), Stated(SHARED), Size, Size, EVENT) -> EVENT;
    GroupWaitEvents: NONE, (GROUP, I32, To(WRITABLE, &EVENT)) -> Void;
    GroupAll GroupAny: NONE, (GROUP, Bool) -> Bool;
    GroupBroadcast: VALUE, (GROUP, T, Of(INT.lanes(&[1, 2, 3]))) -> T;
    GroupIAdd GroupSMin GroupUMin GroupSMax GroupUMax GroupIMulKHR GroupBitwiseAndKHR GroupBitwiseOrKHR
    GroupBitwiseXorKHR: INT, (GROUP, REDUCE_OR_SCAN, T) -> T;
    GroupFAdd GroupFMin GroupFMax GroupFMulKHR: FLOAT, (GROUP, REDUCE_OR_SCAN, T) -> T;
    GroupLogicalAndKHR GroupLogicalOrKHR GroupLogicalXorKHR: NONE, (GROUP, REDUCE_OR_SCAN, Bool) -> Bool;

    GroupNonUniformAll GroupNonUniformAny: NONE, (SUBGROUP, Bool) -> Bool;
    GroupNonUniformElect: NONE, (SUBGROUP) -> Bool;
    GroupNonUniformAllEqual: VALUE, (SUBGROUP, T) -> Bool;
    GroupNonUniformBroadcastFirst: VALUE, (SUBGROUP, T) -> T;
    GroupNonUniformBroadcast GroupNonUniformShuffle GroupNonUniformShuffleXor GroupNonUniformShuffleUp
    GroupNonUniformShuffleDown: VALUE, (SUBGROUP, T, INDEX) -> T;
    GroupNonUniformRotateKHR: VALUE, (GROUP, T, INDEX, Optional(&Cluster)) -> T;
    GroupNonUniformBallot: NONE, (SUBGROUP, Bool) -> BALLOT;
    GroupNonUniformInverseBallot: NONE, (SUBGROUP, BALLOT) -> Bool;
    GroupNonUniformBallotBitExtract: NONE, (SUBGROUP, BALLOT, INDEX) -> Bool;
    GroupNonUniformBallotBitCount: NONE, (SUBGROUP, REDUCE_OR_SCAN, BALLOT) -> INDEX;
    GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB: NONE, (SUBGROUP, BALLOT) -> INDEX;
    GroupNonUniformIAdd GroupNonUniformIMul GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformSMax
    GroupNonUniformUMax GroupNonUniformBitwiseAnd GroupNonUniformBitwiseOr
    GroupNonUniformBitwiseXor: INT, (SUBGROUP, OPERATION, T, IfClustered(&Cluster)) -> T;
    GroupNonUniformFAdd GroupNonUniformFMul GroupNonUniformFMin
    GroupNonUniformFMax: FLOAT, (SUBGROUP, OPERATION, T, IfClustered(&Cluster)) -> T;
    GroupNonUniformLogicalAnd GroupNonUniformLogicalOr
    GroupNonUniformLogicalXor: NONE, (SUBGROUP, OPERATION, Bool, IfClustered(&Cluster)) -> Bool;

    SubgroupShuffleINTEL SubgroupShuffleXorINTEL: NUMBER, (T, I32) -> T;
    SubgroupShuffleDownINTEL SubgroupShuffleUpINTEL: NUMBER, (T, T, I32) -> T;
    SubgroupBlockReadINTEL: NUMBER, (To(READABLE, &Lane)) -> T;
    SubgroupBlockWriteINTEL: NUMBER, (To(WRITABLE, &Lane), T) -> Void;
    SubgroupImageBlockReadINTEL: NUMBER, (IMAGE, Of(INT32.lanes(&[2]))) -> T;
    SubgroupImageBlockWriteINTEL: NUMBER, (IMAGE, Of(INT32.lanes(&[2])), T) -> Void;

    ImageQueryFormat ImageQueryOrder: NONE, (IMAGE) -> INDEX;
    ReadClockKHR: NONE, (SCOPE) -> Of(INT32.or(INT64).lanes(&[1, 2]));

    ReadPipe: NONE, (READ_PIPE, Any(GENERIC), I32, I32) -> I32;
    WritePipe: NONE, (WRITE_PIPE, Any(GENERIC), I32, I32) -> I32;
    ReservedReadPipe: NONE, (READ_PIPE, RESERVATION, I32, Any(GENERIC), I32, I32) -> I32;
    ReservedWritePipe: NONE, (WRITE_PIPE, RESERVATION, I32, Any(GENERIC), I32, I32) -> I32;
    ReserveReadPipePackets: NONE, (READ_PIPE, I32, I32, I32) -> RESERVATION;
    ReserveWritePipePackets: NONE, (WRITE_PIPE, I32, I32, I32) -> RESERVATION;
    CommitReadPipe: NONE, (READ_PIPE, RESERVATION, I32, I32) -> Void;
    CommitWritePipe: NONE, (WRITE_PIPE, RESERVATION, I32, I32) -> Void;
    GroupReserveReadPipePackets: NONE, (GROUP, READ_PIPE, I32, I32, I32) -> RESERVATION;
    GroupReserveWritePipePackets: NONE, (GROUP, WRITE_PIPE, I32, I32, I32) -> RESERVATION;
    GroupCommitReadPipe: NONE, (GROUP, READ_PIPE, RESERVATION, I32, I32) -> Void;
    GroupCommitWritePipe: NONE, (GROUP, WRITE_PIPE, RESERVATION, I32, I32) -> Void;
    GetNumPipePackets GetMaxPipePackets: NONE, (PIPE, I32, I32) -> I32;
    CreatePipeFromPipeStorage: NONE, (Handle(handles::PIPE_STORAGE)) -> PIPE;
    IsValidReserveId: NONE, (RESERVATION) -> Bool;

    GetDefaultQueue: NONE, () -> QUEUE;
    EnqueueMarker: NONE, (QUEUE, I32, To(WRITABLE, &DEVICE_EVENT), To(WRITABLE, &DEVICE_EVENT)) -> I32;
    CreateUserEvent: NONE, () -> DEVICE_EVENT;
    RetainEvent ReleaseEvent: NONE, (DEVICE_EVENT) -> Void;
    IsValidEvent: NONE, (DEVICE_EVENT) -> Bool;
    SetUserEventStatus: NONE, (DEVICE_EVENT, I32) -> Void;
    CaptureEventProfilingInfo: NONE, (DEVICE_EVENT, I32, Any(GLOBAL)) -> Void;

    MatrixTimesScalar: NUMBER.or(BFLOAT).matrix(), (T, Lane) -> T;
}
