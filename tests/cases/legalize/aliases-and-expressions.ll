; Aliases of functions and of members resolve, and constant expressions work in phis and aggregates.
; IN i32 5
; OUT i32 60 40
; OUT i64 108
target triple = "spirv64-unknown-unknown"

@words = internal addrspace(1) global [4 x i32] [i32 10, i32 20, i32 30, i32 40]
@second = internal alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @words, i64 1)
@later = internal alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @second, i64 1)
@other_name = internal alias i32 (i32), ptr @twice
@llvm.compiler.used = appending global [1 x ptr] [ptr @twice], section "llvm.metadata"

define internal spir_func i32 @twice(i32 %x) {
  %twice = shl i32 %x, 1
  ret i32 %twice
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 8
  %third = load i32, ptr addrspace(1) @later
  %doubled = call spir_func i32 @other_name(i32 %third)
  store i32 %doubled, ptr addrspace(1) %out, align 4
  %is.small = icmp ult i32 %x, 9
  br i1 %is.small, label %small, label %end
small:
  br label %end
end:
  %pair = phi { ptr addrspace(1), i32 } [ { ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @words, i64 3), i32 1 }, %small ], [ zeroinitializer, %0 ]
  %pointer = extractvalue { ptr addrspace(1), i32 } %pair, 0
  %last = load i32, ptr addrspace(1) %pointer
  %last.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %last, ptr addrspace(1) %last.to, align 4
  %distance = add i64 sub (i64 ptrtoint (ptr addrspace(1) @later to i64), i64 ptrtoint (ptr addrspace(1) @words to i64)), 100
  %distance.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %distance, ptr addrspace(1) %distance.to, align 8
  ret void
}
