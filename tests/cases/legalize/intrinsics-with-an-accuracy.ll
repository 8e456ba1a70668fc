; A division and a square root are the SYCL compiler's intrinsics with a stated accuracy.
; CHECK-NOT Float64
; IN f32 32 2
; OUT f32 16 4
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load float, ptr addrspace(1) %in, align 4
  %b.from = getelementptr float, ptr addrspace(1) %in, i64 1
  %b = load float, ptr addrspace(1) %b.from, align 4
  %quotient = call float @llvm.fpbuiltin.fdiv.f32(float %a, float %b) #0
  %root = call float @llvm.fpbuiltin.sqrt.f32(float %quotient) #1
  store float %quotient, ptr addrspace(1) %out, align 4
  %out.float.1 = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %root, ptr addrspace(1) %out.float.1, align 4
  ret void
}

declare float @llvm.fpbuiltin.fdiv.f32(float, float)
declare float @llvm.fpbuiltin.sqrt.f32(float)

attributes #0 = { "fpbuiltin-max-error"="2.5" }
attributes #1 = { "fpbuiltin-max-error"="3.0" }
