; A function that walks its list, as from clang 23, finds a `byval` struct itself at its alignment.
; OUT i64 3004
target triple = "spirv64-unknown-unknown"

%pair = type { i8, i64 }

define internal spir_func i64 @walk(i32 %unused, ...) {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %first = load ptr, ptr %list
  %word = load i32, ptr %first
  %beyond = getelementptr i8, ptr %first, i64 11
  %pair = call ptr @llvm.ptrmask.p0.i64(ptr %beyond, i64 -8)
  %field = getelementptr %pair, ptr %pair, i32 0, i32 1
  %long = load i64, ptr %field
  %wide = zext i32 %word to i64
  %sum = add i64 %long, %wide
  ret i64 %sum
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = alloca %pair
  store %pair { i8 1, i64 3000 }, ptr %pair
  %sum = call spir_func i64 (i32, ...) @walk(i32 0, i32 4, ptr byval(%pair) align 8 %pair)
  store i64 %sum, ptr addrspace(1) %out
  ret void
}
