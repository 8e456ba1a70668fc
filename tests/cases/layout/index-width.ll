; The layout gives indices 32 bits, so getelementptr truncates a wider one.
; IN i64 4294967297 11 22
; OUT i64 8
target datalayout = "e-p:64:64:64:32-p1:64:64:64:32-i64:64"
target triple = "spirv64-unknown-unknown"
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i64, ptr addrspace(1) %in
  %p = getelementptr i64, ptr addrspace(1) %in, i64 %i
  %a = ptrtoint ptr addrspace(1) %p to i64
  %b = ptrtoint ptr addrspace(1) %in to i64
  %d = sub i64 %a, %b
  store i64 %d, ptr addrspace(1) %out
  ret void
}
