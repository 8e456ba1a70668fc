; The only evidence for %table is the pointer stored through it: %table points to a pointer to i16.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @publish(ptr addrspace(1) %table, ptr addrspace(1) %row) {
  store ptr addrspace(1) %row, ptr addrspace(1) %table, align 8
  store i16 3, ptr addrspace(1) %row, align 2
  ret void
}
