; A variable keeps its contents when its address is frozen and stored inside an aggregate, which is split for that.
; CHECK-IR-NOT store volatile {
; IN i32 5
; OUT i32 5
target triple = "spirv64-unknown-unknown"
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = alloca i32
  %n = load i32, ptr addrspace(1) %in
  store i32 %n, ptr %x
  %a = insertvalue { ptr } zeroinitializer, ptr %x, 0
  %f = freeze { ptr } %a
  %p = extractvalue { ptr } %f, 0
  %v = load i32, ptr %p
  store i32 %v, ptr addrspace(1) %out
  ret void
}
