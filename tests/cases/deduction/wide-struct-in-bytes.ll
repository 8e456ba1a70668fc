; A pointer that is declared as bytes costs one cast to a wide struct, and none for each of its fields.
; CASTS 1
%padding = type { i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8 }
%context = type { ptr addrspace(1), ptr addrspace(1), %padding }

define spir_func void @fill(ptr addrspace(1) byref(i8) %bytes) {
  %first = getelementptr %context, ptr addrspace(1) %bytes, i64 0, i32 0
  %real = load ptr addrspace(1), ptr addrspace(1) %first
  store float 1.0, ptr addrspace(1) %real
  %second = getelementptr %context, ptr addrspace(1) %bytes, i64 0, i32 1
  %word = load ptr addrspace(1), ptr addrspace(1) %second
  store i32 1, ptr addrspace(1) %word
  ret void
}
