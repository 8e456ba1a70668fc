; An externally_initialized constant, as HIP's __constant__ is, may be set by the host before a launch: it must not be decorated Constant.
; CHECK-NOT {{OpDecorate .* Constant$}}
; CHECK LinkageAttributes "hidden" Export
target triple = "spirv64-unknown-unknown"
@setting = addrspace(1) externally_initialized constant i32 0, align 4
@hidden = internal addrspace(2) externally_initialized constant i32 0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) @setting
  store i32 %x, ptr addrspace(1) %out
  ret void
}
