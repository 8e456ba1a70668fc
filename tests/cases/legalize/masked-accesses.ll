; Masked accesses touch only their active lanes, so the others may have any address.
; IN i32 1 0 1 1 50 60 70 80
; OUT i32 50 -1 70 80 50 -2 60 70 80 0 50 60 50 0 70 80 50 70 80 0 80 70 0 50
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %flags = load <4 x i32>, ptr addrspace(1) %in, align 8
  %mask = icmp ne <4 x i32> %flags, zeroinitializer
  %data = getelementptr i32, ptr addrspace(1) %in, i64 4
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p1(ptr addrspace(1) align 4 %data, <4 x i1> %mask, <4 x i32> splat (i32 -1))
  store <4 x i32> %loaded, ptr addrspace(1) %out, align 4
  ; LLVM has the expanding load and the compressing store only for address space 0.
  %slot = alloca <4 x i32>
  %whole = load <4 x i32>, ptr addrspace(1) %data, align 4
  store <4 x i32> %whole, ptr %slot
  %expanded = call <4 x i32> @llvm.masked.expandload.v4i32(ptr %slot, <4 x i1> %mask, <4 x i32> splat (i32 -2))
  %expanded.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <4 x i32> %expanded, ptr addrspace(1) %expanded.to, align 4
  %sources = getelementptr i32, ptr addrspace(1) %data, <4 x i64> <i64 3, i64 u0x100000000000, i64 0, i64 1>
  %gathered = call <4 x i32> @llvm.masked.gather.v4i32.v4p1(<4 x ptr addrspace(1)> %sources, i32 4, <4 x i1> %mask, <4 x i32> %flags)
  %gathered.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <4 x i32> %gathered, ptr addrspace(1) %gathered.to, align 4
  %row = getelementptr i32, ptr addrspace(1) %out, i64 12
  call void @llvm.masked.store.v4i32.p1(<4 x i32> %loaded, ptr addrspace(1) %row, i32 4, <4 x i1> %mask)
  %packed = getelementptr i32, ptr addrspace(1) %out, i64 16
  store <4 x i32> zeroinitializer, ptr %slot
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %loaded, ptr %slot, <4 x i1> %mask)
  %compressed = load <4 x i32>, ptr %slot
  store <4 x i32> %compressed, ptr addrspace(1) %packed, align 4
  %targets = getelementptr i32, ptr addrspace(1) %out, <4 x i32> <i32 23, i32 22, i32 21, i32 20>
  call void @llvm.masked.scatter.v4i32.v4p1(<4 x i32> %loaded, <4 x ptr addrspace(1)> align 4 %targets, <4 x i1> %mask)
  ret void
}
