; Counted allocas and those outside the entry block become variables of the function.
; IN i32 3
; OUT i32 0 1 4 9
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %n = load i32, ptr addrspace(1) %in, align 8
  %row = alloca i32, i32 4
  br label %loop
loop:
  %i = phi i32 [ 0, %0 ], [ %next, %loop ]
  %scratch = alloca i32
  store volatile i32 %i, ptr %scratch
  %read = load volatile i32, ptr %scratch
  %square = mul i32 %read, %read
  %at = getelementptr i32, ptr %row, i32 %i
  store i32 %square, ptr %at
  %next = add i32 %i, 1
  %more = icmp ule i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %all = load <4 x i32>, ptr %row, align 4
  store <4 x i32> %all, ptr addrspace(1) %out, align 4
  ret void
}
