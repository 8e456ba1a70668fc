; The condition of a select may be poison, so a small aggregate takes no branch, and a large one branches on a frozen copy.
; CHECK-COUNT 1: OpBranchConditional
; CHECK-COUNT 3: Volatile
; IN i32 40
; OUT i32 7 40
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %poison = shl i32 1, %x
  %unknown = icmp eq i32 %poison, 0
  %unused = select i1 %unknown, { i32, [2 x i1], {} } zeroinitializer, { i32, [2 x i1], {} } { i32 1, [2 x i1] [i1 true, i1 false], {} {} }
  %known = icmp eq i32 %x, 40
  %small = select i1 %known, { i8, [1 x i32] } { i8 1, [1 x i32] [i32 7] }, { i8, [1 x i32] } zeroinitializer
  %seven = extractvalue { i8, [1 x i32] } %small, 1, 0
  store i32 %seven, ptr addrspace(1) %out
  %filled = insertvalue [40 x i32] zeroinitializer, i32 %x, 39
  %large = select i1 %known, [40 x i32] %filled, [40 x i32] zeroinitializer
  %last = extractvalue [40 x i32] %large, 39
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %last, ptr addrspace(1) %second
  ret void
}
