; A function returns a struct that holds a pointer; %slot points to that struct, and its field to float.
; CASTS 0
target triple = "spirv64-unknown-unknown"

%view = type { ptr addrspace(1), i32 }

define internal spir_func %view @make(ptr addrspace(1) %data) {
  %v = insertvalue %view { ptr addrspace(1) null, i32 4 }, ptr addrspace(1) %data, 0
  ret %view %v
}

define spir_kernel void @keep(ptr addrspace(1) %slot, ptr addrspace(1) %data) {
  %v = call spir_func %view @make(ptr addrspace(1) %data)
  store %view %v, ptr addrspace(1) %slot, align 8
  %p = extractvalue %view %v, 0
  store float 1.0, ptr addrspace(1) %p, align 4
  ret void
}
