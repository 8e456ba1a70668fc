; Predicated accesses of vectors, with memory operands, in the block of the phi that they feed.
; IN i32 1 2 3 4 5 6
; OUT i32 1 2 0 0 5 6 9 12
; CHECK Volatile|Aligned 4
target triple = "spirv64-unknown-unknown"

declare spir_func <2 x i32> @__spirv_PredicatedLoadINTEL(ptr addrspace(1), i1, <2 x i32>, i32, i32)
declare spir_func void @__spirv_PredicatedStoreINTEL(ptr addrspace(1), <2 x i32>, i1, i32)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %turn
turn:
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %sum = phi <2 x i32> [ zeroinitializer, %entry ], [ %more, %turn ]
  %is.on = icmp ne i64 %i, 1
  %from = getelementptr <2 x i32>, ptr addrspace(1) %in, i64 %i
  %pair = call spir_func <2 x i32> @__spirv_PredicatedLoadINTEL(ptr addrspace(1) %from, i1 %is.on, <2 x i32> <i32 3, i32 4>, i32 3, i32 4)
  %to = getelementptr <2 x i32>, ptr addrspace(1) %out, i64 %i
  call spir_func void @__spirv_PredicatedStoreINTEL(ptr addrspace(1) %to, <2 x i32> %pair, i1 %is.on, i32 0)
  %more = add <2 x i32> %sum, %pair
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 3
  br i1 %again, label %turn, label %exit
exit:
  %to.3 = getelementptr <2 x i32>, ptr addrspace(1) %out, i64 3
  store <2 x i32> %more, ptr addrspace(1) %to.3
  ret void
}
