; A decoration that metadata spells out replaces the one of its kind that the IR implies.
; CHECK OpExecutionMode %test SubgroupsPerWorkgroup 4
; CHECK OpDecorate %counter Alignment 64
; CHECK OpDecorate %out Restrict
; CHECK-COUNT 1: OpDecorate %counter Alignment
; CHECK-NOT Version: 1.0
@counter = addrspace(1) global i32 0, align 4, !spirv.Decorations !0

define spir_kernel void @test(ptr addrspace(1) %out) !spirv.ParameterDecorations !2 {
  ret void
}

!spirv.ExecutionMode = !{!5}
!0 = !{!1}
!1 = !{i32 44, i32 64}
!2 = !{!3}
!3 = !{!4}
!4 = !{i32 19}
!5 = !{ptr @test, i32 36, i32 4}
