; Assembly may define what the module uses, so it cannot be left out.
target triple = "spirv64-unknown-unknown"
module asm ".globl answer" ; ERROR unsupported: `module asm`

@first = addrspace(1) global i32 1
@second = addrspace(1) global i32 2
