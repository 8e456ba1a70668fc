; One `alloca` in space 4 shows that 0 is generic in the whole module, also in memory.
; CHECK OpTypePointer Generic
; IN i32 20
; OUT i32 21
%cursor = type { i32, ptr }

define internal spir_func i32 @read(ptr %cursor) {
  %field = getelementptr %cursor, ptr %cursor, i64 0, i32 1
  %at = load ptr, ptr %field
  %value = load i32, ptr %at
  ret i32 %value
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %cursor = alloca %cursor, addrspace(4)
  %at = addrspacecast ptr addrspace(1) %in to ptr
  %field = getelementptr %cursor, ptr addrspace(4) %cursor, i64 0, i32 1
  store ptr %at, ptr addrspace(4) %field
  %generic = addrspacecast ptr addrspace(4) %cursor to ptr
  %value = call spir_func i32 @read(ptr %generic)
  %next = add i32 %value, 1
  store i32 %next, ptr addrspace(1) %out
  ret void
}
