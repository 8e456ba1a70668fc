; A function that traps is called by name where the pointer is its address, and an import that never returns is a trap.
; FLAGS --ext +SPV_INTEL_function_pointers
; CHECK-IR call spir_func {{.*}} @fail.reporting.0(
; CHECK-IR define internal spir_func {{.*}} @fail.reporting.0(
; CHECK-COUNT 1: OpFunctionPointerCallINTEL
target triple = "spirv64-unknown-unknown"

declare spir_func void @give_up()

define internal spir_func i32 @fail(i32 %x) {
  call spir_func void @give_up()
  unreachable
}

define internal spir_func i32 @pass(i32 %x) {
  ret i32 %x
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %is_bad = icmp ne i32 %x, 0
  %chosen = select i1 %is_bad, ptr @fail, ptr @pass
  %y = call spir_func i32 %chosen(i32 %x)
  store i32 99, ptr addrspace(1) %out
  ret void
}
