; CHECK Version: 1.0
; CHECK-COUNT 2: OpCapability
; CHECK OpMemoryModel Physical32 OpenCL
; CHECK-NOT OpExtension
; CHECK-NOT OpExtInstImport
; CHECK-NOT NoSignedWrap
target triple = "spir-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %out, i32 %x) {
  %sum = add nsw i32 %x, 1
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
