; The instruction takes the `half` where it is, so nothing computes the address of the word around it.
; FLAGS --ext=+SPV_EXT_shader_atomic_float16_add
; CHECK OpAtomicFAddEXT
; CHECK-NOT OpConvertPtrToU
; CHECK-NOT Int64
define spir_kernel void @add(ptr addrspace(1) %sum) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, half 1.0 monotonic
  ret void
}
