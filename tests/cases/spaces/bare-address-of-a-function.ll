; With `ptrtoaddr` as with `ptrtoint`, the address of a function needs no extension.
; CHECK-NOT OpExtension
target triple = "spirv64-unknown-unknown"

define internal void @f() {
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %o) {
  %a = ptrtoaddr ptr @f to i64
  store i64 %a, ptr addrspace(1) %o
  ret void
}
