; The optimiser turns a comparison of slices into bcmp, and clang turns __builtin_erff into erff; neither may stay an import.
; CHECK-NOT GenericPointer
; IN i32 4 9 9
; OUT i32 0 0
target triple = "spirv64-unknown-unknown"

declare i32 @bcmp(ptr, ptr, i64)
declare float @erff(float)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %copy = alloca [3 x i32], align 4
  %words = load [3 x i32], ptr addrspace(1) %in, align 4
  store [3 x i32] %words, ptr %copy, align 4
  %count = extractvalue [3 x i32] %words, 0
  %bytes = zext i32 %count to i64
  %left = getelementptr i32, ptr %copy, i64 1
  %right = getelementptr i32, ptr %copy, i64 2
  %differ = call i32 @bcmp(ptr %left, ptr %right, i64 %bytes)
  store i32 %differ, ptr addrspace(1) %out, align 4
  %zero = sitofp i32 %differ to float
  %error = call float @erff(float %zero)
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store float %error, ptr addrspace(1) %second, align 4
  ret void
}
