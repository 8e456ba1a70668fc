; A helper gives a constant of address space 0 to a constructor, which keeps its address; it is read after the helper returns.
; CHECK-NOT GenericPointer
; IN i32 2
; OUT i32 30 7
target triple = "spirv64-unknown-unknown"

@steps = private unnamed_addr constant [4 x i32] [i32 10, i32 20, i32 30, i32 40], align 4

define internal spir_func void @construct(ptr %view, ptr %data) {
  store ptr %data, ptr %view, align 8
  ret void
}

define internal spir_func void @default.view(ptr %view) {
  call spir_func void @construct(ptr %view, ptr @steps)
  ret void
}

define internal spir_func i32 @busy(i32 %i) {
  %row = alloca [4 x i32], align 4
  store volatile [4 x i32] [i32 7, i32 7, i32 7, i32 7], ptr %row, align 4
  %at = getelementptr i32, ptr %row, i32 %i
  %x = load volatile i32, ptr %at, align 4
  ret i32 %x
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %view = alloca ptr, align 8
  %i = load i32, ptr addrspace(1) %in, align 4
  call spir_func void @default.view(ptr %view)
  %other = call spir_func i32 @busy(i32 %i)
  %data = load ptr, ptr %view, align 8
  %at = getelementptr i32, ptr %data, i32 %i
  %x = load i32, ptr %at, align 4
  store i32 %x, ptr addrspace(1) %out, align 4
  %out.i32.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %other, ptr addrspace(1) %out.i32.1, align 4
  ret void
}
