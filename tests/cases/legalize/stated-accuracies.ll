; An error below what OpenCL allows is met in `double`.
; IN f32 1 3 0
; OUT i32 0x3eaaaaab 0x402df854
; OUT f32 0 1 12
; CHECK-COUNT 1: OpFDiv %{{double|f64}}
; CHECK-NOT OpExtension
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %all = load <3 x float>, ptr addrspace(1) %in, align 4
  %one = extractelement <3 x float> %all, i32 0
  %three = extractelement <3 x float> %all, i32 1
  %zero = extractelement <3 x float> %all, i32 2
  %third = call float @llvm.fpbuiltin.fdiv.f32(float %one, float %three) "fpbuiltin-max-error"="0.5"
  %e = call float @llvm.fpbuiltin.exp.f32(float %one) #0
  %scaled = call float @llvm.fpbuiltin.ldexp.f32.i32(float %three, i32 2) #0
  %to.0 = getelementptr float, ptr addrspace(1) %out, i64 0
  store float %third, ptr addrspace(1) %to.0
  %to.1 = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %e, ptr addrspace(1) %to.1
  %to.4 = getelementptr float, ptr addrspace(1) %out, i64 4
  store float %scaled, ptr addrspace(1) %to.4
  %sine = getelementptr float, ptr addrspace(1) %out, i64 2
  %cosine = getelementptr float, ptr addrspace(1) %out, i64 3
  call void @llvm.fpbuiltin.sincos.f32(float %zero, ptr addrspace(1) %sine, ptr addrspace(1) %cosine) #0
  ret void
}

declare float @llvm.fpbuiltin.fdiv.f32(float, float)
declare float @llvm.fpbuiltin.exp.f32(float)
declare float @llvm.fpbuiltin.ldexp.f32.i32(float, i32)
declare void @llvm.fpbuiltin.sincos.f32(float, ptr addrspace(1), ptr addrspace(1))

attributes #0 = { "fpbuiltin-max-error"="1.0" }
