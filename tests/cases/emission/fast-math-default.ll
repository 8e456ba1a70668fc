; Of the licences that `FPFastMathDefault` gives, only the lack of that to contract needs saying.
; CHECK OpExecutionMode %strict ContractionOff
; CHECK-COUNT 1: OpExecutionMode
; CHECK-NOT OpExtension
define spir_kernel void @strict() {
  ret void
}

define spir_kernel void @fused() {
  ret void
}

!spirv.ExecutionMode = !{!0, !1}
!0 = !{ptr @strict, i32 6028, float poison, i32 3}
!1 = !{ptr @fused, i32 6028, float poison, i32 65539}
