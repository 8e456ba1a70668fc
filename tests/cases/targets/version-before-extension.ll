; CHECK Version: 1.4
; CHECK OpCapability DenormPreserve
; CHECK-NOT OpExtension
define spir_kernel void @test() {
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @test, i32 4459, i32 32}
