; A bit far below a tie decides how an `i128` rounds, and large floats convert back exactly.
; IN i64 1 0x0000000001000001 0 0x0000000001000001
; IN f64 -0x1.8p100 0.75
; OUT f32 0x1.000002p+88 0x1p+88
; OUT f64 -0x1.000001p+88
; OUT i64 0 0xffffffe800000000 0 0 0 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %above = load i128, ptr addrspace(1) %in, align 8
  %tie.from = getelementptr i8, ptr addrspace(1) %in, i64 16
  %tie = load i128, ptr addrspace(1) %tie.from, align 8
  %large.from = getelementptr i8, ptr addrspace(1) %in, i64 32
  %large = load double, ptr addrspace(1) %large.from, align 8
  %small.from = getelementptr i8, ptr addrspace(1) %in, i64 40
  %small = load double, ptr addrspace(1) %small.from, align 8
  %up = uitofp i128 %above to float
  store float %up, ptr addrspace(1) %out, align 4
  %even = uitofp i128 %tie to float
  %even.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %even, ptr addrspace(1) %even.to, align 4
  %negative = sub i128 0, %above
  %down = sitofp i128 %negative to double
  %down.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store double %down, ptr addrspace(1) %down.to, align 8
  %whole = fptosi double %large to i128
  %whole.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i128 %whole, ptr addrspace(1) %whole.to, align 8
  %zero = fptoui double %small to i128
  %zero.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i128 %zero, ptr addrspace(1) %zero.to, align 8
  %clamped = call i128 @llvm.fptoui.sat.i128.f64(double %large)
  %clamped.to = getelementptr i8, ptr addrspace(1) %out, i64 48
  store i128 %clamped, ptr addrspace(1) %clamped.to, align 8
  ret void
}
