; @relay and @same never touch their pointer. It points to double, which only the last function shows.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @relay(ptr addrspace(1) %p) {
  %q = call spir_func ptr addrspace(1) @same(ptr addrspace(1) %p)
  call spir_func void @clear(ptr addrspace(1) %q)
  ret void
}

define internal spir_func ptr addrspace(1) @same(ptr addrspace(1) %p) {
  ret ptr addrspace(1) %p
}

define internal spir_func void @clear(ptr addrspace(1) %p) {
  store double 0.0, ptr addrspace(1) %p, align 8
  ret void
}
