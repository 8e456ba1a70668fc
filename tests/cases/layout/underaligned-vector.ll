; Under this data layout a vector of four floats is aligned to 4 bytes, also where the load states no alignment.
; IN f32 0 1 2 3 4
; OUT f32 2 4 6 8
; CHECK-COUNT 2: Aligned 4
target datalayout = "e-i64:64-v128:32"
target triple = "spirv64-unknown-unknown"
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %p = getelementptr float, ptr addrspace(1) %in, i64 1
  %v = load <4 x float>, ptr addrspace(1) %p
  %w = fadd <4 x float> %v, %v
  store <4 x float> %w, ptr addrspace(1) %out
  ret void
}
