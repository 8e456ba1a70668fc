//! The parts of LLVM IR that have no meaning in a kernel. Label operands of a terminator are its successors.

use crate::op::keywords;

keywords!(Foreign {
    Invoke = "invoke", CallBr = "callbr", IndirectBr = "indirectbr", Resume = "resume", CatchSwitch = "catchswitch",
    CatchRet = "catchret", CleanupRet = "cleanupret", LandingPad = "landingpad", CatchPad = "catchpad",
    CleanupPad = "cleanuppad", VaArg = "va_arg", InlineAsm = "asm", BlockAddress = "blockaddress",
    PtrAuth = "ptrauth", ScalableSplat = "splat",
});

impl Foreign {
    pub fn is_constant(self) -> bool {
        matches!(self, Self::InlineAsm | Self::BlockAddress | Self::PtrAuth | Self::ScalableSplat)
    }

    pub fn is_terminator(self) -> bool {
        use Foreign::*;
        matches!(self, Invoke | CallBr | IndirectBr | Resume | CatchSwitch | CatchRet | CleanupRet)
    }
}
