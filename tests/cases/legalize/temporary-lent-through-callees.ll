; A temporary of a loop is lent through two calls, a variable of unoptimised code, and a result.
; IN i64 4
; OUT i64 6
target triple = "spirv64-unknown-unknown"

define internal spir_func ptr @member(ptr %pair) {
  %slot = alloca ptr
  store ptr %pair, ptr %slot
  %again = load ptr, ptr %slot
  %member = getelementptr i64, ptr %again, i64 1
  ret ptr %member
}

define internal spir_func i64 @read(ptr %pair) {
  %member = call spir_func ptr @member(ptr %pair)
  %x = load i64, ptr %member
  ret i64 %x
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %n = load i64, ptr addrspace(1) %in
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %total = phi i64 [ 0, %entry ], [ %more, %turn ]
  %pair = alloca [2 x i64]
  %member = call spir_func ptr @member(ptr %pair)
  store i64 %i, ptr %member
  %x = call spir_func i64 @read(ptr %pair)
  %more = add i64 %total, %x
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %turn, label %exit
exit:
  store i64 %more, ptr addrspace(1) %out
  ret void
}
