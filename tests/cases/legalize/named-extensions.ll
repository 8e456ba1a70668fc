; An extension that the user names is preferred to a lowering.
; FLAGS --ext +SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max,+SPV_KHR_bit_instructions,+SPV_KHR_expect_assume
; CHECK OpFNegate
; CHECK OpAtomicFAddEXT
; CHECK OpAtomicFMinEXT
; CHECK OpBitReverse
; CHECK OpExpectKHR
; CHECK OpAssumeTrueKHR
; CHECK-NOT OpAtomicCompareExchange
target triple = "spirv64-unknown-unknown"

define i32 @named(ptr addrspace(1) %p, float %x, i32 %n, i1 %holds) {
  %difference = atomicrmw fsub ptr addrspace(1) %p, float %x monotonic
  %least = atomicrmw fmin ptr addrspace(1) %p, float %x monotonic
  %reversed = call i32 @llvm.bitreverse.i32(i32 %n)
  %expected = call i32 @llvm.expect.i32(i32 %reversed, i32 0)
  call void @llvm.assume(i1 %holds)
  ret i32 %expected
}
