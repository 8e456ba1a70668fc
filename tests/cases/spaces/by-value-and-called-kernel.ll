; What is passed by value is copied to the stack, and a kernel that gets a private pointer has a clone for it.
; CHECK-NOT GenericCastToPtr
; IN i32 3 4
; OUT i32 7 3
define internal spir_func i32 @sum(ptr byval([2 x i32]) align 4 %pair) {
  %second = getelementptr i32, ptr %pair, i64 1
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  store i32 0, ptr %pair
  %sum = add i32 %a, %b
  ret i32 %sum
}

define spir_kernel void @copy(ptr %from, ptr %to) {
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  ret void
}

define spir_kernel void @test(ptr %in, ptr %out) {
  %own = alloca i32
  %sum = call spir_func i32 @sum(ptr byval([2 x i32]) align 4 %in)
  store i32 %sum, ptr %own
  call spir_func void @copy(ptr %own, ptr %out)
  %second = getelementptr i32, ptr %out, i64 1
  call spir_func void @copy(ptr %in, ptr %second)
  ret void
}
