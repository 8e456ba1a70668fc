; A kernel takes odd types as the bytes that they have in memory, also from another kernel.
; IN i64 -3 9
; OUT i64 -5 9
target triple = "spirv64-unknown-unknown"

define spir_kernel void @inner(ptr addrspace(1) %out, i1 %flag, i24 %narrow, i128 %wide, <2 x i1> %bits) {
  %extended = sext i24 %narrow to i128
  %sum = add i128 %wide, %extended
  %bit = extractelement <2 x i1> %bits, i32 1
  %both = and i1 %flag, %bit
  %result = select i1 %both, i128 %sum, i128 0
  store i128 %result, ptr addrspace(1) %out, align 8
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %wide = load i128, ptr addrspace(1) %in, align 8
  %flag = icmp sgt i128 %wide, 0
  call spir_kernel void @inner(ptr addrspace(1) %out, i1 %flag, i24 -2, i128 %wide, <2 x i1> <i1 false, i1 true>)
  ret void
}
