; The decoration FPRoundingMode (RTP) holds for each lane of a vector that is split.
; IN f32 1.25 1.25 1.25 1.25 1.25 0 0 0
; OUT i32 2
target triple = "spirv64-unknown-unknown"
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <5 x float>, ptr addrspace(1) %in, align 4
  %c = fptosi <5 x float> %v to <5 x i32>, !spirv.Decorations !0
  %e = extractelement <5 x i32> %c, i32 0
  store i32 %e, ptr addrspace(1) %out
  ret void
}
!0 = !{!1}
!1 = !{i32 39, i32 2}
