; A function returns what a callee found in a constant in address space 0, as a wrapper of `strchr` does.
; CHECK-NOT GenericPointer
; IN i64 2
; OUT i32 30
target triple = "spirv64-unknown-unknown"

@table = private constant [4 x i32] [i32 10, i32 20, i32 30, i32 40]

define internal spir_func ptr @element(ptr %table, i64 %i) {
  %at = getelementptr i32, ptr %table, i64 %i
  ret ptr %at
}

define internal spir_func ptr @look_up(i64 %i) {
  %at = call spir_func ptr @element(ptr @table, i64 %i)
  ret ptr %at
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i64, ptr addrspace(1) %in
  %at = call spir_func ptr @look_up(i64 %i)
  %value = load i32, ptr %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}
