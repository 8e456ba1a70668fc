; Constrained arithmetic rounds as it says: at a tie, when inexact, at an overflow, among subnormals and when it cancels.
; IN i32 0x3f800000 0x33800000 0xb3800000
; IN i32 0xc0400000 0x40e00001 0x41a80000
; IN i32 0x7f7fffff 0x7f7fffff 0xff7fffff
; IN i32 0x80000003 0x3f000000 0xff
; IN i32 0x3fc00000 0xbfc00000 0x40100000
; OUT i32 0x3f800001 0x3f7fffff 0x33800000 0x4b800000 0x0 0x3f800000 0x3f800000
; OUT i32 0x3f800000 0x3f7fffff 0x33800000 0x4b800000 0x80000000 0x3f800000 0x3f800000
; OUT i32 0x3f800000 0x3f7fffff 0x33800000 0x4b800000 0x0 0x3f800000 0x3f800000
; OUT i32 0x3f800001 0x3f7fffff 0x33800000 0x4b800000 0x0 0x3f800000 0x3f800000
; OUT i32 0x40800001 0xc1200000 0xc1a80000 0xbedb6db5 0xb5c00000 0x3fddb3d8 0xc0400000
; OUT i32 0x40800001 0xc1200001 0xc1a80001 0xbedb6db6 0xb5c00000 0x3fddb3d7 0xc0400000
; OUT i32 0x40800001 0xc1200000 0xc1a80000 0xbedb6db5 0xb5c00000 0x3fddb3d7 0xc0400000
; OUT i32 0x40800001 0xc1200001 0xc1a80001 0xbedb6db6 0xb5c00000 0x3fddb3d7 0xc0400000
; OUT i32 0x7f800000 0x0 0x7f800000 0x3f800000 0x7f800000 0x5f800000 0x7effffff
; OUT i32 0x7f7fffff 0x80000000 0x7f7fffff 0x3f800000 0x7f7fffff 0x5f7fffff 0x7effffff
; OUT i32 0x7f7fffff 0x0 0x7f7fffff 0x3f800000 0x7f7fffff 0x5f7fffff 0x7effffff
; OUT i32 0x7f800000 0x0 0x7f800000 0x3f800000 0x7f800000 0x5f7fffff 0x7effffff
; OUT i32 0x3f000000 0xbf000000 0x80000001 0x80000006 0xfe 0x1a9cc471 0x80000001
; OUT i32 0x3effffff 0xbf000001 0x80000002 0x80000006 0xfd 0x1a9cc470 0x80000002
; OUT i32 0x3effffff 0xbf000000 0x80000001 0x80000006 0xfd 0x1a9cc470 0x80000001
; OUT i32 0x3f000000 0xbf000000 0x80000002 0x80000006 0xfe 0x1a9cc471 0x80000002
; OUT i32 0x0 0x40400000 0xc0100000 0xbf800000 0x0 0x3f9cc471 0x3fc00000
; OUT i32 0x80000000 0x40400000 0xc0100000 0xbf800000 0x80000000 0x3f9cc470 0x3fc00000
; OUT i32 0x0 0x40400000 0xc0100000 0xbf800000 0x0 0x3f9cc470 0x3fc00000
; OUT i32 0x0 0x40400000 0xc0100000 0xbf800000 0x0 0x3f9cc471 0x3fc00000
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %row ]
  %x.at = getelementptr [3 x float], ptr addrspace(1) %in, i64 %i, i64 0
  %x = load float, ptr addrspace(1) %x.at
  %y.at = getelementptr [3 x float], ptr addrspace(1) %in, i64 %i, i64 1
  %y = load float, ptr addrspace(1) %y.at
  %z.at = getelementptr [3 x float], ptr addrspace(1) %in, i64 %i, i64 2
  %z = load float, ptr addrspace(1) %z.at
  %size = call float @llvm.fabs.f32(float %x)
  %power = load i8, ptr addrspace(1) %z.at
  %fadd.upward = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fadd.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 0
  store float %fadd.upward, ptr addrspace(1) %fadd.upward.at
  %fsub.upward = call float @llvm.experimental.constrained.fsub.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fsub.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 1
  store float %fsub.upward, ptr addrspace(1) %fsub.upward.at
  %fmul.upward = call float @llvm.experimental.constrained.fmul.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fmul.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 2
  store float %fmul.upward, ptr addrspace(1) %fmul.upward.at
  %fdiv.upward = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fdiv.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 3
  store float %fdiv.upward, ptr addrspace(1) %fdiv.upward.at
  %fma.upward = call float @llvm.experimental.constrained.fma.f32(float %x, float %y, float %z, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fma.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 4
  store float %fma.upward, ptr addrspace(1) %fma.upward.at
  %sqrt.upward = call float @llvm.experimental.constrained.sqrt.f32(float %size, metadata !"round.upward", metadata !"fpexcept.ignore")
  %sqrt.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 5
  store float %sqrt.upward, ptr addrspace(1) %sqrt.upward.at
  %ldexp.upward = call float @llvm.experimental.constrained.ldexp.f32.i8(float %x, i8 %power, metadata !"round.upward", metadata !"fpexcept.ignore")
  %ldexp.upward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 6
  store float %ldexp.upward, ptr addrspace(1) %ldexp.upward.at
  %fadd.downward = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.downward", metadata !"fpexcept.ignore")
  %fadd.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 7
  store float %fadd.downward, ptr addrspace(1) %fadd.downward.at
  %fsub.downward = call float @llvm.experimental.constrained.fsub.f32(float %x, float %y, metadata !"round.downward", metadata !"fpexcept.ignore")
  %fsub.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 8
  store float %fsub.downward, ptr addrspace(1) %fsub.downward.at
  %fmul.downward = call float @llvm.experimental.constrained.fmul.f32(float %x, float %y, metadata !"round.downward", metadata !"fpexcept.ignore")
  %fmul.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 9
  store float %fmul.downward, ptr addrspace(1) %fmul.downward.at
  %fdiv.downward = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.downward", metadata !"fpexcept.ignore")
  %fdiv.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 10
  store float %fdiv.downward, ptr addrspace(1) %fdiv.downward.at
  %fma.downward = call float @llvm.experimental.constrained.fma.f32(float %x, float %y, float %z, metadata !"round.downward", metadata !"fpexcept.ignore")
  %fma.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 11
  store float %fma.downward, ptr addrspace(1) %fma.downward.at
  %sqrt.downward = call float @llvm.experimental.constrained.sqrt.f32(float %size, metadata !"round.downward", metadata !"fpexcept.ignore")
  %sqrt.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 12
  store float %sqrt.downward, ptr addrspace(1) %sqrt.downward.at
  %ldexp.downward = call float @llvm.experimental.constrained.ldexp.f32.i8(float %x, i8 %power, metadata !"round.downward", metadata !"fpexcept.ignore")
  %ldexp.downward.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 13
  store float %ldexp.downward, ptr addrspace(1) %ldexp.downward.at
  %fadd.towardzero = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %fadd.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 14
  store float %fadd.towardzero, ptr addrspace(1) %fadd.towardzero.at
  %fsub.towardzero = call float @llvm.experimental.constrained.fsub.f32(float %x, float %y, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %fsub.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 15
  store float %fsub.towardzero, ptr addrspace(1) %fsub.towardzero.at
  %fmul.towardzero = call float @llvm.experimental.constrained.fmul.f32(float %x, float %y, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %fmul.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 16
  store float %fmul.towardzero, ptr addrspace(1) %fmul.towardzero.at
  %fdiv.towardzero = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %fdiv.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 17
  store float %fdiv.towardzero, ptr addrspace(1) %fdiv.towardzero.at
  %fma.towardzero = call float @llvm.experimental.constrained.fma.f32(float %x, float %y, float %z, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %fma.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 18
  store float %fma.towardzero, ptr addrspace(1) %fma.towardzero.at
  %sqrt.towardzero = call float @llvm.experimental.constrained.sqrt.f32(float %size, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %sqrt.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 19
  store float %sqrt.towardzero, ptr addrspace(1) %sqrt.towardzero.at
  %ldexp.towardzero = call float @llvm.experimental.constrained.ldexp.f32.i8(float %x, i8 %power, metadata !"round.towardzero", metadata !"fpexcept.ignore")
  %ldexp.towardzero.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 20
  store float %ldexp.towardzero, ptr addrspace(1) %ldexp.towardzero.at
  %fadd.tonearestaway = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %fadd.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 21
  store float %fadd.tonearestaway, ptr addrspace(1) %fadd.tonearestaway.at
  %fsub.tonearestaway = call float @llvm.experimental.constrained.fsub.f32(float %x, float %y, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %fsub.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 22
  store float %fsub.tonearestaway, ptr addrspace(1) %fsub.tonearestaway.at
  %fmul.tonearestaway = call float @llvm.experimental.constrained.fmul.f32(float %x, float %y, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %fmul.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 23
  store float %fmul.tonearestaway, ptr addrspace(1) %fmul.tonearestaway.at
  %fdiv.tonearestaway = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %fdiv.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 24
  store float %fdiv.tonearestaway, ptr addrspace(1) %fdiv.tonearestaway.at
  %fma.tonearestaway = call float @llvm.experimental.constrained.fma.f32(float %x, float %y, float %z, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %fma.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 25
  store float %fma.tonearestaway, ptr addrspace(1) %fma.tonearestaway.at
  %sqrt.tonearestaway = call float @llvm.experimental.constrained.sqrt.f32(float %size, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %sqrt.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 26
  store float %sqrt.tonearestaway, ptr addrspace(1) %sqrt.tonearestaway.at
  %ldexp.tonearestaway = call float @llvm.experimental.constrained.ldexp.f32.i8(float %x, i8 %power, metadata !"round.tonearestaway", metadata !"fpexcept.ignore")
  %ldexp.tonearestaway.at = getelementptr [28 x float], ptr addrspace(1) %out, i64 %i, i64 27
  store float %ldexp.tonearestaway, ptr addrspace(1) %ldexp.tonearestaway.at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 5
  br i1 %more, label %row, label %end
end:
  ret void
}
