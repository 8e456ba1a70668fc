; SYCL's address spaces 5 and 6 are global memory, so pointers into them may overlap.
; CHECK-NOT OpExtension
; CHECK-IR alloca [8 x i8]
; IN i32 7
; OUT i32 7 7 9
define spir_kernel void @test(ptr addrspace(6) %in, ptr addrspace(5) %out) {
  %value = load i32, ptr addrspace(6) %in
  store i32 %value, ptr addrspace(5) %out
  %global = addrspacecast ptr addrspace(5) %out to ptr addrspace(1)
  %second = getelementptr i32, ptr addrspace(1) %global, i64 1
  store i32 9, ptr addrspace(1) %second
  call void @llvm.memmove.p1.p5.i64(ptr addrspace(1) %second, ptr addrspace(5) %out, i64 8, i1 false)
  ret void
}

declare void @llvm.memmove.p1.p5.i64(ptr addrspace(1), ptr addrspace(5), i64, i1)
