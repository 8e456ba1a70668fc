; A constant table in address space 0 holds the addresses of constant strings there, as plain C makes it.
; CHECK-NOT GenericPointer
; IN i32 1 2
; OUT i32 100
target triple = "spirv64-unknown-unknown"

@low = private unnamed_addr constant [4 x i8] c"low\00", align 1
@mid = private unnamed_addr constant [4 x i8] c"mid\00", align 1
@names = internal unnamed_addr constant [2 x ptr] [ptr @low, ptr @mid], align 8

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %row = load i32, ptr addrspace(1) %in, align 4
  %column.from = getelementptr i32, ptr addrspace(1) %in, i64 1
  %column = load i32, ptr addrspace(1) %column.from, align 4
  %name.at = getelementptr inbounds ptr, ptr @names, i32 %row
  %name = load ptr, ptr %name.at, align 8
  %letter.at = getelementptr inbounds i8, ptr %name, i32 %column
  %letter = load i8, ptr %letter.at, align 1
  %r = zext i8 %letter to i32
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
