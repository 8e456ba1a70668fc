; Without generic pointers a function is cloned for each space, also if it keeps its parameter in a variable.
; FLAGS --target-env opencl1.2
; CHECK-IR define internal spir_func i32 addrspace(1)* @next.global(
; CHECK-IR define internal spir_func i32 @read.global(
; IN i32 1 20
; OUT i32 23 0
define internal spir_func ptr @next(ptr %p) {
  %p.addr = alloca ptr
  store ptr %p, ptr %p.addr
  %kept = load ptr, ptr %p.addr
  %next = getelementptr i32, ptr %kept, i64 1
  ret ptr %next
}

define internal spir_func i32 @read(ptr %p) {
  %next = call spir_func ptr @next(ptr %p)
  %value = load i32, ptr %next
  ret i32 %value
}

define spir_kernel void @test(ptr %in, ptr %out) {
  %own = alloca [2 x i32]
  store [2 x i32] [i32 2, i32 3], ptr %own
  %a = call spir_func i32 @read(ptr %own)
  %b = call spir_func i32 @read(ptr %in)
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  %is.same = icmp eq ptr %own, %in
  %same = zext i1 %is.same to i32
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %same, ptr %second
  ret void
}
