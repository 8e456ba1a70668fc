; The address of a string in address space 0 rests in a variable, and its bytes are copied to memory that a call gave.
; CHECK-NOT GenericPointer
; IN i64 4
; OUT i32 0x64636261
target triple = "spirv64-unknown-unknown"

@text = private constant [4 x i8] c"abcd"

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

define internal spir_func void @fill(ptr %to, i64 %length) {
  %variable = alloca ptr
  store ptr @text, ptr %variable
  %from = load ptr, ptr %variable
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %length, i1 false)
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %room = alloca i32
  %length = load i64, ptr addrspace(1) %in
  call spir_func void @fill(ptr %room, i64 %length)
  %value = load i32, ptr %room
  store i32 %value, ptr addrspace(1) %out
  ret void
}
