; A rounding mode holds for whole numbers, ties of conversions and each lane, and leaves infinities and NaNs as they are.
; IN f32 -2.5 inf 0 1
; IN f64 0x1.000001p0
; IN i32 -16777217
; OUT f32 -3 -2 0x1.000002p0 -16777218 inf nan inf nan -inf
; OUT i32 -2
; OUT f32 -0x1.aaaaacp-1 0x1.555554p-2
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %tie.from = getelementptr i8, ptr addrspace(1) %in, i64 0
  %tie = load float, ptr addrspace(1) %tie.from, align 2
  %infinite.from = getelementptr i8, ptr addrspace(1) %in, i64 4
  %infinite = load float, ptr addrspace(1) %infinite.from, align 2
  %zero.from = getelementptr i8, ptr addrspace(1) %in, i64 8
  %zero = load float, ptr addrspace(1) %zero.from, align 2
  %one.from = getelementptr i8, ptr addrspace(1) %in, i64 12
  %one = load float, ptr addrspace(1) %one.from, align 2
  %double.from = getelementptr i8, ptr addrspace(1) %in, i64 16
  %double = load double, ptr addrspace(1) %double.from, align 2
  %odd.from = getelementptr i8, ptr addrspace(1) %in, i64 24
  %odd = load i32, ptr addrspace(1) %odd.from, align 2
  %floor = call float @llvm.experimental.constrained.rint.f32(float %tie, metadata !"round.downward", metadata !"fpexcept.ignore")
  store float %floor, ptr addrspace(1) %out, align 4
  %ceiling = call float @llvm.experimental.constrained.nearbyint.f32(float %tie, metadata !"round.upward", metadata !"fpexcept.ignore")
  %ceiling.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %ceiling, ptr addrspace(1) %ceiling.to, align 4
  %narrow = call float @llvm.fptrunc.round.f32.f64(double %double, metadata !"round.tonearestaway")
  %narrow.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store float %narrow, ptr addrspace(1) %narrow.to, align 4
  %real = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %odd, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %real.to = getelementptr i8, ptr addrspace(1) %out, i64 12
  store float %real, ptr addrspace(1) %real.to, align 4
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %infinite, float %tie, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %sum.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store float %sum, ptr addrspace(1) %sum.to, align 4
  %product = call float @llvm.experimental.constrained.fmul.f32(float %infinite, float %zero, metadata !"round.upward", metadata !"fpexcept.ignore")
  %product.to = getelementptr i8, ptr addrspace(1) %out, i64 20
  store float %product, ptr addrspace(1) %product.to, align 4
  %quotient = call float @llvm.experimental.constrained.fdiv.f32(float %one, float %zero, metadata !"round.downward", metadata !"fpexcept.ignore")
  %quotient.to = getelementptr i8, ptr addrspace(1) %out, i64 24
  store float %quotient, ptr addrspace(1) %quotient.to, align 4
  %root = call float @llvm.experimental.constrained.sqrt.f32(float %tie, metadata !"round.upward", metadata !"fpexcept.ignore")
  %root.to = getelementptr i8, ptr addrspace(1) %out, i64 28
  store float %root, ptr addrspace(1) %root.to, align 4
  %fused = call float @llvm.experimental.constrained.fmuladd.f32(float %infinite, float %tie, float %one, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fused.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store float %fused, ptr addrspace(1) %fused.to, align 4
  %whole = call i32 @llvm.experimental.constrained.lrint.i32.f32(float %tie, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %whole.to = getelementptr i8, ptr addrspace(1) %out, i64 36
  store i32 %whole, ptr addrspace(1) %whole.to, align 4
  %first = insertelement <2 x float> poison, float %tie, i32 0
  %pair = insertelement <2 x float> %first, float %one, i32 1
  %thirds = call <2 x float> @llvm.experimental.constrained.fdiv.v2f32(<2 x float> %pair, <2 x float> <float 3.0, float 3.0>, metadata !"round.downward", metadata !"fpexcept.ignore")
  %thirds.to = getelementptr i8, ptr addrspace(1) %out, i64 40
  store <2 x float> %thirds, ptr addrspace(1) %thirds.to, align 4
  ret void
}
