; Vectors are spliced, interleaved, compressed, transposed and multiplied as matrices.
; IN i32 1 2 3 4 5 6 7 8
; OUT i32 4 5 6 7  5 6 7 6  3 4 7 8  1 3 5 2 4 6  7 10 15 22 23 34
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load <4 x i32>, ptr addrspace(1) %in, align 8
  %b.from = getelementptr i8, ptr addrspace(1) %in, i64 16
  %b = load <4 x i32>, ptr addrspace(1) %b.from, align 8
  %matrix = load <6 x i32>, ptr addrspace(1) %in, align 8
  %spliced = call <4 x i32> @llvm.vector.splice.v4i32(<4 x i32> %a, <4 x i32> %b, i32 -1)
  store <4 x i32> %spliced, ptr addrspace(1) %out, align 4
  %woven = call <8 x i32> @llvm.vector.interleave2.v8i32(<4 x i32> %a, <4 x i32> %b)
  %middle = call <2 x i32> @llvm.vector.extract.v2i32.v8i32(<8 x i32> %woven, i64 2)
  %patched = call <8 x i32> @llvm.vector.insert.v8i32.v2i32(<8 x i32> %woven, <2 x i32> %middle, i64 6)
  %halves = call { <4 x i32>, <4 x i32> } @llvm.vector.deinterleave2.v8i32(<8 x i32> %patched)
  %odd = extractvalue { <4 x i32>, <4 x i32> } %halves, 1
  %odd.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <4 x i32> %odd, ptr addrspace(1) %odd.to, align 4
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 -3, i32 -1)
  %late = xor <4 x i1> %active, splat (i1 true)
  %packed = call <4 x i32> @llvm.experimental.vector.compress.v4i32(<4 x i32> %a, <4 x i1> %late, <4 x i32> %b)
  %packed.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <4 x i32> %packed, ptr addrspace(1) %packed.to, align 4
  %transposed = call <6 x i32> @llvm.matrix.transpose.v6i32(<6 x i32> %matrix, i32 2, i32 3)
  %transposed.to = getelementptr i8, ptr addrspace(1) %out, i64 48
  store <6 x i32> %transposed, ptr addrspace(1) %transposed.to, align 4
  %product = call <6 x i32> @llvm.matrix.multiply.v6i32.v4i32.v6i32(<4 x i32> %a, <6 x i32> %matrix, i32 2, i32 2, i32 3)
  %product.to = getelementptr i8, ptr addrspace(1) %out, i64 72
  store <6 x i32> %product, ptr addrspace(1) %product.to, align 4
  ret void
}
