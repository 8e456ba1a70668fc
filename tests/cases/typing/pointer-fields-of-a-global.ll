; No triple. Both fields point to i32, through one and the same pointer type.
; CASTS 0
@limit = addrspace(1) constant i32 7
@bounds = addrspace(1) global { ptr addrspace(1), ptr addrspace(1) } { ptr addrspace(1) @limit, ptr addrspace(1) @limit }

define spir_kernel void @idle() {
  ret void
}
