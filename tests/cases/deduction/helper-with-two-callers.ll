; A helper that is called with float* and i32* costs one cast, and retypes neither caller.
; CASTS 1
; CHECK-IR @reals(float addrspace(1)*
; CHECK-IR @words(i32 addrspace(1)*
define internal spir_func void @touch(ptr addrspace(1) %p) {
  store float 0.0, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @reals(ptr addrspace(1) %p) {
  %x = load float, ptr addrspace(1) %p
  call spir_func void @touch(ptr addrspace(1) %p)
  ret void
}

define spir_kernel void @words(ptr addrspace(1) %p) {
  %x = load i32, ptr addrspace(1) %p
  call spir_func void @touch(ptr addrspace(1) %p)
  ret void
}
