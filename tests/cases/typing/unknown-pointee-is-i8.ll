; Nothing says what %unknown points to, so it is i8, and %a and %b share one pointer type.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @copy(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c) {
  %unknown = load ptr addrspace(1), ptr addrspace(1) %a, align 8
  store ptr addrspace(1) %unknown, ptr addrspace(1) %c, align 8
  %bytes = load ptr addrspace(1), ptr addrspace(1) %b, align 8
  store i8 0, ptr addrspace(1) %bytes, align 1
  ret void
}
