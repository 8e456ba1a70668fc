; A helper that is called with float** and i32** does not retype what its callers' tables hold.
; CASTS 1
; CHECK-IR @reals(float addrspace(1)* addrspace(1)*
; CHECK-IR @words(i32 addrspace(1)* addrspace(1)*
define internal spir_func void @clear(ptr addrspace(1) %table) {
  store ptr addrspace(1) null, ptr addrspace(1) %table
  ret void
}

define spir_kernel void @reals(ptr addrspace(1) %table) {
  %row = load ptr addrspace(1), ptr addrspace(1) %table
  store float 1.0, ptr addrspace(1) %row
  call spir_func void @clear(ptr addrspace(1) %table)
  ret void
}

define spir_kernel void @words(ptr addrspace(1) %table) {
  %row = load ptr addrspace(1), ptr addrspace(1) %table
  store i32 1, ptr addrspace(1) %row
  call spir_func void @clear(ptr addrspace(1) %table)
  ret void
}
