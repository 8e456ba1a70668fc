; A search through a tree of which only offsets are left, with both children behind one select.
; CASTS 0
; CHECK OpTypeForwardPointer
define spir_kernel void @find(ptr addrspace(1) %root, i32 %key, ptr addrspace(1) %out) {
entry:
  br label %visit
visit:
  %node = phi ptr addrspace(1) [ %root, %entry ], [ %child, %visit ]
  %here = load i32, ptr addrspace(1) %node
  %left.at = getelementptr inbounds i8, ptr addrspace(1) %node, i64 8
  %right.at = getelementptr inbounds i8, ptr addrspace(1) %node, i64 16
  %below = icmp slt i32 %key, %here
  %child.at = select i1 %below, ptr addrspace(1) %left.at, ptr addrspace(1) %right.at
  %child = load ptr addrspace(1), ptr addrspace(1) %child.at
  %missing = icmp eq ptr addrspace(1) %child, null
  br i1 %missing, label %done, label %visit
done:
  %weight.at = getelementptr inbounds i8, ptr addrspace(1) %node, i64 24
  %weight = load double, ptr addrspace(1) %weight.at
  store double %weight, ptr addrspace(1) %out
  ret void
}
