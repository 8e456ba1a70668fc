; FLAGS --spirv-version 1.2 --ext -SPV_KHR_float_controls
; FLAGS --spirv-version 1.3 --ext -all
define spir_kernel void @test() { ; ERROR target: needs SPIR-V 1.4 or the extension SPV_KHR_float_controls
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @test, i32 4459, i32 32}
