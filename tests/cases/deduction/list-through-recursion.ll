; A list is walked by a recursive function and extended by another, through a slot on the stack.
; CASTS 0
; CHECK-COUNT 1: OpTypeStruct
define spir_func float @sum(ptr addrspace(1) %node) {
entry:
  %end = icmp eq ptr addrspace(1) %node, null
  br i1 %end, label %done, label %more
more:
  %next = load ptr addrspace(1), ptr addrspace(1) %node
  %rest = call spir_func float @sum(ptr addrspace(1) %next)
  %at = getelementptr inbounds i8, ptr addrspace(1) %node, i64 8
  %value = load float, ptr addrspace(1) %at
  %total = fadd float %value, %rest
  ret float %total
done:
  ret float 0.0
}

define spir_func float @push(ptr addrspace(1) %head, ptr addrspace(1) %fresh) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %fresh, ptr %slot
  %old = load ptr addrspace(1), ptr addrspace(1) %head
  %node = load ptr addrspace(1), ptr %slot
  store ptr addrspace(1) %old, ptr addrspace(1) %node
  store ptr addrspace(1) %node, ptr addrspace(1) %head
  %total = call spir_func float @sum(ptr addrspace(1) %node)
  ret float %total
}
