; The functions share nothing but a struct, whose field one of them shows.
; CASTS 0
; CHECK-IR half addrspace(1)* %data)
%box = type { i32, ptr addrspace(1) }

define spir_kernel void @put(ptr addrspace(1) %box, ptr addrspace(1) %data) {
  %at = getelementptr %box, ptr addrspace(1) %box, i64 0, i32 1
  store ptr addrspace(1) %data, ptr addrspace(1) %at
  ret void
}

define spir_kernel void @get(ptr addrspace(1) %box) {
  %at = getelementptr %box, ptr addrspace(1) %box, i64 0, i32 1
  %data = load ptr addrspace(1), ptr addrspace(1) %at
  store half 0xH3C00, ptr addrspace(1) %data
  ret void
}
