; The builtins for a fence and for a fused `bfloat` are as exact as their intrinsics.
; IN f32 1e10 1
; IN i16 0x3f88 0x2000
; OUT f32 0
; OUT i16 0x3f91
declare float @__spirv_ArithmeticFenceEXT(float)
declare bfloat @__spirv_ocl_fma(bfloat, bfloat, bfloat)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %large.from = getelementptr i8, ptr addrspace(1) %in, i64 0
  %large = load float, ptr addrspace(1) %large.from, align 2
  %small.from = getelementptr i8, ptr addrspace(1) %in, i64 4
  %small = load float, ptr addrspace(1) %small.from, align 2
  %factor.from = getelementptr i8, ptr addrspace(1) %in, i64 8
  %factor = load bfloat, ptr addrspace(1) %factor.from, align 2
  %tiny.from = getelementptr i8, ptr addrspace(1) %in, i64 10
  %tiny = load bfloat, ptr addrspace(1) %tiny.from, align 2
  %sum = fadd fast float %large, %small
  %fenced = call float @__spirv_ArithmeticFenceEXT(float %sum)
  %rest = fsub fast float %fenced, %large
  store float %rest, ptr addrspace(1) %out, align 4
  %fused = call bfloat @__spirv_ocl_fma(bfloat %factor, bfloat %factor, bfloat %tiny)
  %fused.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store bfloat %fused, ptr addrspace(1) %fused.to, align 2
  ret void
}
