; Scalars that are read or written as a vector need no cast: in each space, at an address that is aligned only as one
; of them, and with three lanes, which leave the fourth alone.
; CASTS 0
; CHECK-COUNT 4: vloadn
; CHECK-COUNT 3: vstoren
; IN i32 1 2 3 4 5 6
; OUT i32 1 21 32 43 0 4 5 2 9
target triple = "spirv64-unknown-unknown"

@table = internal addrspace(2) constant [5 x i32] [i32 9, i32 19, i32 29, i32 39, i32 49], align 4
@shared = internal addrspace(3) global [8 x i32] undef, align 16

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) !kernel_arg_base_type !{!"int*", !"int*"} {
  %one = load i32, ptr addrspace(1) %in, align 4
  store i32 %one, ptr addrspace(1) %out, align 4
  %from = getelementptr i32, ptr addrspace(1) %in, i32 %one
  %three = load <3 x i32>, ptr addrspace(1) %from, align 4
  %row = getelementptr i32, ptr addrspace(2) @table, i32 %one
  %added = load <3 x i32>, ptr addrspace(2) %row, align 4
  %sum = add <3 x i32> %three, %added
  %to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store <3 x i32> %sum, ptr addrspace(1) %to, align 4

  %generic = addrspacecast ptr addrspace(1) %from to ptr addrspace(4)
  %four = load <4 x i32>, ptr addrspace(4) %generic, align 4
  store <4 x i32> %four, ptr addrspace(3) @shared, align 16
  %pair = load <2 x i32>, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @shared, i64 8), align 8
  %pair.to = getelementptr i32, ptr addrspace(1) %out, i64 5
  store <2 x i32> %pair, ptr addrspace(1) %pair.to, align 4
  %first = load i32, ptr addrspace(3) @shared, align 16
  %first.to = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i32 %first, ptr addrspace(1) %first.to, align 4
  %last.to = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 9, ptr addrspace(1) %last.to, align 4
  ret void
}
