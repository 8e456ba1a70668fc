; Code that keeps no pointer in memory means the same with either width, once its offsets wrap as the layout's do.
; CHECK OpMemoryModel Physical64
; IN i32 0x40000001 22
; OUT i32 22
target datalayout = "e-p:32:32-i64:64" ; WARNING pointer-width: pointers have 64
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in
  %at = getelementptr i32, ptr addrspace(1) %in, i32 %index
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
