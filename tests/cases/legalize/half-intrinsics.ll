; Intrinsics on `half` work on a driver whose library has nothing for that type.
; IN i16 0xc100 0x3c01
; OUT f32 -3.0 0x1.fep-2 3.75
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load half, ptr addrspace(1) %in, align 8
  %a.from = getelementptr i8, ptr addrspace(1) %in, i64 2
  %a = load half, ptr addrspace(1) %a.from, align 2
  %floor = call half @llvm.floor.f16(half %x)
  %floor.wide = fpext half %floor to float
  store float %floor.wide, ptr addrspace(1) %out, align 4
  %remainder = frem half %x, %a
  %magnitude = call half @llvm.fabs.f16(half %remainder)
  %magnitude.wide = fpext half %magnitude to float
  %magnitude.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %magnitude.wide, ptr addrspace(1) %magnitude.wide.to, align 4
  %sum = call half @llvm.fmuladd.f16(half %x, half %x, half %x)
  %sum.wide = fpext half %sum to float
  %sum.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store float %sum.wide, ptr addrspace(1) %sum.wide.to, align 4
  ret void
}
