; Nothing but a comparison says what the end of a range points to.
; CASTS 0
; CHECK-IR double addrspace(1)* %end
define spir_kernel void @clear(ptr addrspace(1) %begin, ptr addrspace(1) %end) {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %begin, %entry ], [ %next, %loop ]
  store double 0.0, ptr addrspace(1) %at
  %next = getelementptr inbounds i8, ptr addrspace(1) %at, i64 8
  %more = icmp ult ptr addrspace(1) %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}
