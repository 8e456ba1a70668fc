; A matrix of 2 rows and 3 columns is read with a stride of 3, transposed, and written with a stride of 4.
; IN i32 3 1 2 0 3 4 0 5 6
; OUT i32 1 3 5 0 2 4 6 0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %copy = alloca [8 x i32]
  %result = alloca [7 x i32]
  store [7 x i32] zeroinitializer, ptr %result
  %stride = load i32, ptr addrspace(1) %in
  %start = getelementptr i32, ptr addrspace(1) %in, i64 1
  call void @llvm.memcpy.p0.p1.i64(ptr %copy, ptr addrspace(1) %start, i64 32, i1 false)
  %wide = call <6 x i32> @llvm.matrix.column.major.load.v6i32.i32(ptr align 4 %copy, i32 %stride, i1 false, i32 2, i32 3)
  %tall = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %wide, i32 2, i32 3)
  call void @llvm.matrix.column.major.store.v6i32.i64(<6 x i32> %tall, ptr %result, i64 4, i1 true, i32 3, i32 2)
  call void @llvm.memcpy.p1.p0.i64(ptr addrspace(1) %out, ptr %result, i64 28, i1 false)
  ret void
}
