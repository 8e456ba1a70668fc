; A slice of the stack and a slice of a buffer lie in one record, beside their lengths, and no two spaces meet.
; FLAGS
; FLAGS --target-env opencl1.2
; CHECK-NOT GenericPointer
; IN i64 1 40
; OUT i64 42
%slices = type { ptr, i64, ptr, i64 }

define internal spir_func i64 @sum(ptr %slices) {
  %first = load ptr, ptr %slices
  %second.at = getelementptr i8, ptr %slices, i64 16
  %second = load ptr, ptr %second.at
  %length.at = getelementptr %slices, ptr %slices, i64 0, i32 3
  %length = load i64, ptr %length.at
  %last = getelementptr i64, ptr %second, i64 %length
  %a = load i64, ptr %first
  %b = load i64, ptr %last
  %sum = add i64 %a, %b
  ret i64 %sum
}

define spir_kernel void @test(ptr %in, ptr %out) {
  %own = alloca i64
  %slices = alloca %slices
  %length = load i64, ptr %in
  store i64 2, ptr %own
  store ptr %own, ptr %slices
  %second = getelementptr %slices, ptr %slices, i64 0, i32 2
  store ptr %in, ptr %second
  %length.at = getelementptr i8, ptr %slices, i64 24
  store i64 %length, ptr %length.at
  %sum = call spir_func i64 @sum(ptr %slices)
  store i64 %sum, ptr %out
  ret void
}
