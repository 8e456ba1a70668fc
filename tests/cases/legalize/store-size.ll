; A store of an odd integer or vector leaves the bytes after it alone, and lanes are packed bit by bit.
; IN i64 0x8877665544332211 0x00ffeeddccbbaa99
; OUT i64 0xff77665544332211 0x5544332211998877 0xffffddddccffff66 0xffffffffffbbaa99
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i56, ptr addrspace(1) %in, align 8
  %b = load <3 x i24>, ptr addrspace(1) %in, align 8
  %c.from = getelementptr i8, ptr addrspace(1) %in, i64 8
  %c = load <6 x i4>, ptr addrspace(1) %c.from, align 8
  store <32 x i8> splat (i8 -1), ptr addrspace(1) %out, align 8
  store i56 %a, ptr addrspace(1) %out, align 8
  %b.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  %b.swapped = shufflevector <3 x i24> %b, <3 x i24> poison, <3 x i32> <i32 2, i32 0, i32 1>
  store <3 x i24> %b.swapped, ptr addrspace(1) %b.to, align 8
  %c.to = getelementptr i8, ptr addrspace(1) %out, i64 19
  %c.halved = ashr <6 x i4> %c, splat (i4 1)
  store <6 x i4> %c.halved, ptr addrspace(1) %c.to, align 1
  %d = bitcast <6 x i4> %c to <3 x i8>
  %d.to = getelementptr i8, ptr addrspace(1) %out, i64 24
  store <3 x i8> %d, ptr addrspace(1) %d.to, align 8
  ret void
}
