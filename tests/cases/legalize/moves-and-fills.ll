; `memmove` overlaps in both directions and `memset` fills, with constant sizes and those of run time.
; IN i8 5 0 0xab 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
; OUT i8 1 2 1 2 3 4 5 8 10 11 12 13 14 14 15 16 17 17 18 19 21 171 171 171 171 171 27 254 254 254 31 32
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %n = load i8, ptr addrspace(1) %in, align 8
  %none.from = getelementptr i8, ptr addrspace(1) %in, i64 1
  %none = load i8, ptr addrspace(1) %none.from, align 1
  %byte.from = getelementptr i8, ptr addrspace(1) %in, i64 2
  %byte = load i8, ptr addrspace(1) %byte.from, align 2
  %size = zext i8 %n to i32
  %empty = zext i8 %none to i64
  %source = getelementptr i8, ptr addrspace(1) %in, i64 4
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) %source, i64 32, i1 false)
  %at2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %at2, ptr addrspace(1) %out, i32 %size, i1 false)
  %at8 = getelementptr i8, ptr addrspace(1) %out, i64 8
  %at9 = getelementptr i8, ptr addrspace(1) %out, i64 9
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %at8, ptr addrspace(1) %at9, i32 %size, i1 false)
  %at16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  %at17 = getelementptr i8, ptr addrspace(1) %out, i64 17
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %at17, ptr addrspace(1) %at16, i32 3, i1 true)
  %at21 = getelementptr i8, ptr addrspace(1) %out, i64 21
  call void @llvm.memset.p1.i32(ptr addrspace(1) %at21, i8 %byte, i32 %size, i1 false)
  %at27 = getelementptr i8, ptr addrspace(1) %out, i64 27
  call void @llvm.memset.p1.i32(ptr addrspace(1) %at27, i8 -2, i32 3, i1 false)
  call void @llvm.memset.p1.i64(ptr addrspace(1) %out, i8 %byte, i64 %empty, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) %at2, i64 %empty, i1 false)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %out, ptr addrspace(1) %source, i64 %empty, i1 false)
  ret void
}
