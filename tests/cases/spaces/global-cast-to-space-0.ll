; A buffer is cast to address space 0, as flat-memory front ends do: make that pointer global or generic, or refuse it, but never private.
; CHECK-NOT GenericPointer
; IN i32 41
; OUT i32 41
target triple = "spirv64-unknown-unknown"

define internal spir_func void @copy(ptr %from, ptr %to) {
  %v = load i32, ptr %from, align 4
  store i32 %v, ptr %to, align 4
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %from = addrspacecast ptr addrspace(1) %in to ptr
  %to = addrspacecast ptr addrspace(1) %out to ptr
  call spir_func void @copy(ptr %from, ptr %to)
  ret void
}
