; No lowering adds arithmetic that forbids contraction, and a huge exponent stays even.
; CHECK-NOT ContractionOff
; IN f32 -2.75 inf -2
; IN i16 0x4180 0
; IN i64 0x10000000000
; OUT f32 -0.75 0 inf inf -2
; OUT i16 0x3a00 0x4180
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair.from = getelementptr i8, ptr addrspace(1) %in, i64 0
  %pair = load <2 x float>, ptr addrspace(1) %pair.from, align 2
  %minus.from = getelementptr i8, ptr addrspace(1) %in, i64 8
  %minus = load float, ptr addrspace(1) %minus.from, align 2
  %half.from = getelementptr i8, ptr addrspace(1) %in, i64 12
  %half = load half, ptr addrspace(1) %half.from, align 2
  %huge.from = getelementptr i8, ptr addrspace(1) %in, i64 16
  %huge = load i64, ptr addrspace(1) %huge.from, align 2
  %parts = call { <2 x float>, <2 x float> } @llvm.modf.v2f32(<2 x float> %pair)
  %fractions = extractvalue { <2 x float>, <2 x float> } %parts, 0
  store <2 x float> %fractions, ptr addrspace(1) %out, align 4
  %power = call float @llvm.powi.f32.i64(float %minus, i64 %huge)
  %power.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store float %power, ptr addrspace(1) %power.to, align 4
  %most = call float @llvm.vector.reduce.fmaximum.v2f32(<2 x float> %pair)
  %most.to = getelementptr i8, ptr addrspace(1) %out, i64 12
  store float %most, ptr addrspace(1) %most.to, align 4
  %same = call float @llvm.canonicalize.f32(float %minus)
  %same.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store float %same, ptr addrspace(1) %same.to, align 4
  %halves = call { half, half } @llvm.modf.f16(half %half)
  %fraction = extractvalue { half, half } %halves, 0
  %fraction.to = getelementptr i8, ptr addrspace(1) %out, i64 20
  store half %fraction, ptr addrspace(1) %fraction.to, align 2
  %sum = call contract half @llvm.fmuladd.f16(half %half, half 1.0, half 0.0)
  %sum.to = getelementptr i8, ptr addrspace(1) %out, i64 22
  store half %sum, ptr addrspace(1) %sum.to, align 2
  ret void
}
