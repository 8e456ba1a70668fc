; Variables in address space 0 move to the global one, and a constant whose address is passed on is copied.
; IN i32 2
; OUT i32 31 8
target triple = "spirv64-unknown-unknown"

@table = internal constant [3 x i32] [i32 10, i32 20, i32 30]
@passed = internal constant [2 x i32] [i32 7, i32 8]
@counter = internal global i32 4

define internal spir_func i32 @count() noinline {
  %old = load i32, ptr @counter
  %new = add i32 %old, 1
  ret i32 %new
}

define internal spir_func i32 @read(ptr %from) noinline {
  %value = load i32, ptr %from
  ret i32 %value
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in, align 8
  %at = getelementptr [3 x i32], ptr @table, i32 0, i32 %index
  %direct = load i32, ptr %at
  store i32 %direct, ptr @counter
  %counted = call spir_func i32 @count()
  store i32 %counted, ptr addrspace(1) %out, align 4
  %passed = call spir_func i32 @read(ptr getelementptr (i32, ptr @passed, i64 1))
  %passed.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %passed, ptr addrspace(1) %passed.to, align 4
  ret void
}
