; What the host writes into a buffer, a struct or an integer is a global address.
; CHECK-NOT GenericPointer
; CHECK-IR store i32 1, i32 addrspace(1)*
; CHECK-IR store i32 2, i32 addrspace(1)*
; CHECK-IR store i32 3, i32 addrspace(1)*
define spir_kernel void @test(ptr addrspace(1) %table, ptr byval({ ptr, i64 }) %slice, i64 %address) {
  %first = load ptr, ptr addrspace(1) %table
  store i32 1, ptr %first
  %second = load ptr, ptr %slice
  store i32 2, ptr %second
  %third = inttoptr i64 %address to ptr
  store i32 3, ptr %third
  ret void
}
