; `va_arg` finds numbers, vectors, pointers and the address of a struct's copy, also in a copied list that is passed on.
; IN i32 500
; OUT i64 1011654 0
; OUT i32 3000
target triple = "spirv64-unknown-unknown"

%pair = type { i8, i64 }
@other_name = internal alias i64 (...), ptr @total

define internal spir_func i64 @rest(ptr %list) {
  %vector = va_arg ptr %list, <4 x i32>
  %lane = extractelement <4 x i32> %vector, i32 3
  %pointer = va_arg ptr %list, ptr addrspace(1)
  %word = load i32, ptr addrspace(1) %pointer
  %pair = va_arg ptr %list, ptr
  %field = getelementptr %pair, ptr %pair, i32 0, i32 1
  %long = load i64, ptr %field
  store i64 0, ptr %field
  %words = add i32 %lane, %word
  %wide = zext i32 %words to i64
  %sum = add i64 %wide, %long
  ret i64 %sum
}

define internal spir_func i64 @total(...) {
start:
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %byte = va_arg ptr %list, i8
  call void @llvm.va_copy.p0(ptr %copy, ptr %list)
  %double = va_arg ptr %list, double
  %same = va_arg ptr %copy, double
  %rest = call spir_func i64 @rest(ptr %copy)
  call void @llvm.va_end.p0(ptr %copy)
  call void @llvm.va_end.p0(ptr %list)
  %doubles = fadd double %double, %same
  %whole = fptosi double %doubles to i64
  %wide = zext i8 %byte to i64
  %some = add i64 %whole, %wide
  %sum = add i64 %some, %rest
  ret i64 %sum
}

define internal spir_func i64 @ignores(i64 %x, ...) {
  ret i64 %x
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %pair = alloca %pair
  store %pair { i8 1, i64 3000 }, ptr %pair
  %sum = call spir_func i64 (...) @other_name(i8 4, double 75.0, <4 x i32> <i32 1, i32 2, i32 3, i32 1008000>, ptr addrspace(1) %in, ptr byval(%pair) %pair)
  %zero = call spir_func i64 (i64, ...) @ignores(i64 0)
  %field = getelementptr %pair, ptr %pair, i32 0, i32 1
  %kept = load i32, ptr %field
  %to.0 = getelementptr i64, ptr addrspace(1) %out, i64 0
  store i64 %sum, ptr addrspace(1) %to.0
  %to.1 = getelementptr i64, ptr addrspace(1) %out, i64 1
  store i64 %zero, ptr addrspace(1) %to.1
  %to.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %kept, ptr addrspace(1) %to.4
  ret void
}
