; Two named structs point to each other, and each function shows one of the two fields.
; CASTS 0
; CHECK OpTypeForwardPointer
; CHECK-IR %tree = type { i32, %forest addrspace(1)* }
%tree = type { i32, ptr addrspace(1) }
%forest = type { ptr addrspace(1), float }

define spir_func float @down(ptr addrspace(1) %tree) {
  %at = getelementptr %tree, ptr addrspace(1) %tree, i64 0, i32 1
  %forest = load ptr addrspace(1), ptr addrspace(1) %at
  %area = getelementptr %forest, ptr addrspace(1) %forest, i64 0, i32 1
  %x = load float, ptr addrspace(1) %area
  ret float %x
}

define spir_func i32 @up(ptr addrspace(1) %forest) {
  %at = getelementptr %forest, ptr addrspace(1) %forest, i64 0, i32 0
  %tree = load ptr addrspace(1), ptr addrspace(1) %at
  %age = getelementptr %tree, ptr addrspace(1) %tree, i64 0, i32 0
  %x = load i32, ptr addrspace(1) %age
  ret i32 %x
}
