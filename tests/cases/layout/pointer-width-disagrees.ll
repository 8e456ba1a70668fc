; The layout has 32-bit pointers, so the member after one is at byte 4; with another triple that is an error.
target datalayout = "e-p:32:32-i64:64" ; WARNING pointer-width: pointers have 64
target triple = "spirv64-unknown-unknown"
%pair = type { ptr addrspace(1), i32 }
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %s = alloca %pair ; ERROR unsupported: size of a pointer
  store %pair zeroinitializer, ptr %s
  %x = load i32, ptr addrspace(1) %in
  %m = getelementptr %pair, ptr %s, i32 0, i32 1
  store i32 %x, ptr %m
  %b = getelementptr i8, ptr %s, i32 4
  %y = load i32, ptr %b
  store i32 %y, ptr addrspace(1) %out
  ret void
}
