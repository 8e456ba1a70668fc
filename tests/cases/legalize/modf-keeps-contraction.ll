; Lowering llvm.modf must not give the kernel ContractionOff, since the call allows contraction.
; CHECK-NOT ContractionOff
target triple = "spir64-unknown-unknown"
define spir_kernel void @k(ptr addrspace(1) %p) {
  %x = load float, ptr addrspace(1) %p
  %r = call contract {float, float} @llvm.modf.f32(float %x)
  %f = extractvalue {float, float} %r, 0
  store float %f, ptr addrspace(1) %p
  ret void
}
declare {float, float} @llvm.modf.f32(float)
