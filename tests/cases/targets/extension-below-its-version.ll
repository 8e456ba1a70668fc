; FLAGS --spirv-version 1.2
; CHECK Version: 1.0
; CHECK OpExtension "SPV_KHR_float_controls"
define spir_kernel void @test() {
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @test, i32 4459, i32 32}
