; Lifetimes, `memset`, `memcpy` and a small `memmove` leave the type of their pointers alone.
; CASTS 0
; CHECK OpLifetimeStart
; IN f32 1 2 3 4
; OUT f32 1.0 1.0 2.0 0.0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %row = alloca [4 x float], align 4
  call void @llvm.lifetime.start.p0(ptr %row)
  call void @llvm.memset.p0.i64(ptr align 4 %row, i8 0, i64 16, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %row, ptr addrspace(1) align 4 %in, i64 8, i1 false)
  %second = getelementptr [4 x float], ptr %row, i64 0, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %second, ptr align 4 %row, i64 8, i1 false)
  %all = load [4 x float], ptr %row
  call void @llvm.lifetime.end.p0(ptr %row)
  store [4 x float] %all, ptr addrspace(1) %out
  ret void
}
