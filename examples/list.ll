; Sums a linked list. The optimiser has left only byte offsets, so pointee rebuilds the struct of a node.
define spir_kernel void @sum(ptr addrspace(1) %head, ptr addrspace(1) %out) {
entry:
  br label %loop

loop:
  %node = phi ptr addrspace(1) [ %head, %entry ], [ %next, %loop ]
  %before = phi i32 [ 0, %entry ], [ %total, %loop ]
  %value = load i32, ptr addrspace(1) %node
  %total = add i32 %before, %value
  %link = getelementptr i8, ptr addrspace(1) %node, i64 8
  %next = load ptr addrspace(1), ptr addrspace(1) %link
  %is.last = icmp eq ptr addrspace(1) %next, null
  br i1 %is.last, label %done, label %loop

done:
  store i32 %total, ptr addrspace(1) %out
  ret void
}
