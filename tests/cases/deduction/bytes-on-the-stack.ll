; An alloca of bytes takes the type that it is used as.
; CASTS 0
; CHECK-IR alloca [5 x i32], align 4
; IN i32 3
; OUT i32 41
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %room = alloca [18 x i8], align 1
  %i = load i32, ptr addrspace(1) %in
  %bytes = shl nsw i32 %i, 2
  %at = getelementptr i8, ptr %room, i32 %bytes
  store i32 41, ptr %at, align 1
  %last = getelementptr i8, ptr %room, i64 12
  %value = load i32, ptr %last, align 1
  store i32 %value, ptr addrspace(1) %out
  ret void
}
