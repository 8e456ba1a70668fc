; A cycle through no struct cannot be declared, and is cut with i8.
; CASTS 1
; CHECK-NOT OpTypeForwardPointer
define spir_kernel void @chase(ptr addrspace(1) %start) {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %next = load ptr addrspace(1), ptr addrspace(1) %at
  %end = icmp eq ptr addrspace(1) %next, null
  br i1 %end, label %done, label %loop
done:
  ret void
}
