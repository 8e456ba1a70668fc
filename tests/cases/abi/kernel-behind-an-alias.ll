; An alias of a kernel is an entry point of its own.
; IN i32 7
; OUT i32 7
target triple = "spirv64-unknown-unknown"

@test = alias void (ptr addrspace(1), ptr addrspace(1)), ptr @module.copy

define private spir_kernel void @module.copy(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr addrspace(1) %out
  ret void
}
