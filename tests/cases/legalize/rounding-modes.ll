; A conversion rounds as its intrinsic says, and a constrained comparison has its predicate.
; IN f64 0x1.0000001p0
; IN i32 0x7fffffff
; OUT f32 0x1.000002p0 0x1.fffffep30
; OUT i32 1
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load double, ptr addrspace(1) %in, align 8
  %n.from = getelementptr i8, ptr addrspace(1) %in, i64 8
  %n = load i32, ptr addrspace(1) %n.from, align 8
  %up = call float @llvm.fptrunc.round.f32.f64(double %x, metadata !"round.upward")
  store float %up, ptr addrspace(1) %out, align 4
  %down = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %n, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %down.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %down, ptr addrspace(1) %down.to, align 4
  %less = call i1 @llvm.experimental.constrained.fcmp.f32(float %up, float %down, metadata !"olt", metadata !"fpexcept.ignore")
  %less.wide = zext i1 %less to i32
  %less.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %less.wide, ptr addrspace(1) %less.wide.to, align 4
  ret void
}
