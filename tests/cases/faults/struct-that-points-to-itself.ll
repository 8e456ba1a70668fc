; The pointer is declared ahead of the struct that holds it.
; CASTS 0
; CHECK OpTypeForwardPointer
; CHECK OpTypeStruct
; CHECK OpTypePointer CrossWorkgroup
; CHECK-COUNT 1: OpTypeForwardPointer
target triple = "spirv64-unknown-unknown"

%node = type { i32, ptr addrspace(1) }

define spir_func ptr addrspace(1) @last(ptr addrspace(1) %head) {
entry:
  br label %loop
loop:
  %node = phi ptr addrspace(1) [ %head, %entry ], [ %next, %loop ]
  %link = getelementptr %node, ptr addrspace(1) %node, i64 0, i32 1
  %next = load ptr addrspace(1), ptr addrspace(1) %link
  %is.last = icmp eq ptr addrspace(1) %next, null
  br i1 %is.last, label %done, label %loop
done:
  ret ptr addrspace(1) %node
}
