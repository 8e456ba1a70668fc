; Only byte offsets are left of the node type, {i32, pointer to node}. It needs OpTypeForwardPointer.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @sum(ptr addrspace(1) %head, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %node = phi ptr addrspace(1) [ %head, %entry ], [ %next, %loop ]
  %total = phi i32 [ 0, %entry ], [ %more, %loop ]
  %value = load i32, ptr addrspace(1) %node, align 8
  %more = add i32 %total, %value
  %link = getelementptr inbounds i8, ptr addrspace(1) %node, i64 8
  %next = load ptr addrspace(1), ptr addrspace(1) %link, align 8
  %last = icmp eq ptr addrspace(1) %next, null
  br i1 %last, label %done, label %loop
done:
  store i32 %more, ptr addrspace(1) %out, align 4
  ret void
}
