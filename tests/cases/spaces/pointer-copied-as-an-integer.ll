; A private pointer is copied as an integer to where a global one may be, so both are stored as generic ones.
; CHECK-IR store {{.*}} addrspace(4)* %{{.*}}, {{.*}} %from
; CHECK-NOT GenericCastToPtr
; IN i32 5
; OUT i32 12
define spir_kernel void @test(ptr %in, ptr %out) {
  %own = alloca i32
  %from = alloca ptr
  %to = alloca ptr
  store i32 7, ptr %own
  store ptr %own, ptr %from
  store ptr %in, ptr %to
  %before = load ptr, ptr %to
  %bits = load i64, ptr %from
  store i64 %bits, ptr %to
  %after = load ptr, ptr %to
  %a = load i32, ptr %before
  %b = load i32, ptr %after
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  ret void
}
