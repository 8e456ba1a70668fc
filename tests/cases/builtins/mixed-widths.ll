; SPIR-V lets a shift's amount and a count of bits have a width of their own, and an exchange compares a float's bits.
; IN i32 33 0x3f800000
; OUT i32 2 31 0x3f800000 0x40000000
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %amount = load i32, ptr addrspace(1) %in
  %shifted = call i64 @__spirv_ShiftRightLogical(i64 17179869184, i32 %amount)
  %low = trunc i64 %shifted to i32
  store i32 %low, ptr addrspace(1) %out
  %mask = call i64 @__spirv_ShiftLeftLogical(i64 -1, i32 %amount)
  %ones = call i32 @__spirv_BitCount(i64 %mask)
  %ones.at = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %ones, ptr addrspace(1) %ones.at
  %cell = getelementptr i32, ptr addrspace(1) %in, i64 1
  %old = call float @_Z14atomic_cmpxchgPU3AS1Vfff(ptr addrspace(1) %cell, float 1.0, float 2.0)
  %old.at = getelementptr i32, ptr addrspace(1) %out, i64 2
  store float %old, ptr addrspace(1) %old.at
  %new = load i32, ptr addrspace(1) %cell
  %new.at = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %new, ptr addrspace(1) %new.at
  ret void
}

declare i64 @__spirv_ShiftRightLogical(i64, i32)
declare i64 @__spirv_ShiftLeftLogical(i64, i32)
declare i32 @__spirv_BitCount(i64)
declare float @_Z14atomic_cmpxchgPU3AS1Vfff(ptr addrspace(1), float, float)
