; One buffer is used as `i32` and as `float`, so a cast must remain.
define spir_func void @clear(ptr addrspace(1) %p) {
  store float 0.0, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @reset(ptr addrspace(1) %words) {
  store i32 1, ptr addrspace(1) %words
  call spir_func void @clear(ptr addrspace(1) %words)
  ret void
}
