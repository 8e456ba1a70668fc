; The extension for `half` has no instruction of its own, so without the one for `float` the addition is a loop.
; FLAGS --ext=-all,+SPV_EXT_shader_atomic_float16_add
; CHECK-NOT OpExtension
; CHECK-COUNT 2: OpAtomicCompareExchange
define spir_kernel void @add(ptr addrspace(1) %sum) {
  %first = atomicrmw fadd ptr addrspace(1) %sum, half 1.0 monotonic
  %second = call half @__spirv_AtomicFAddEXT(ptr addrspace(1) %sum, i32 1, i32 0, half 1.0)
  ret void
}
declare half @__spirv_AtomicFAddEXT(ptr addrspace(1), i32, i32, half)
