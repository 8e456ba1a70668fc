; A struct that holds another by value, which points back to it, whichever of them is used first.
; CHECK OpTypeForwardPointer
%inner = type { ptr addrspace(1), i32 }
%outer = type <{ i8, %inner }>

define i32 @walk(ptr addrspace(1) %start) {
entry:
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %link = getelementptr %inner, ptr addrspace(1) %at, i64 0, i32 0
  %owner = load ptr addrspace(1), ptr addrspace(1) %link, align 1
  %next = getelementptr %outer, ptr addrspace(1) %owner, i64 0, i32 1
  %is_last = icmp eq ptr addrspace(1) %owner, null
  br i1 %is_last, label %done, label %loop
done:
  ret i32 0
}
