; CHECK OpExecutionMode %test LocalSize 8 4 1
; CHECK OpExecutionMode %test LocalSizeHint 2 1 1
; CHECK OpExecutionMode %test VecTypeHint 262149
; CHECK OpSource OpenCL_C 102000
; CHECK OpName %out "out"
; CHECK OpDecorate %out FuncParamAttr NoAlias
; CHECK OpDecorate %out Alignment 16
; CHECK OpDecorate %small FuncParamAttr Sext
; CHECK OpFunction %void DontInline
; CHECK OpStore %out %small Volatile|Aligned|Nontemporal 2
; CHECK-NOT ContractionOff
define spir_kernel void @test(ptr addrspace(1) noalias align 16 %0, i16 signext %1) noinline
    !reqd_work_group_size !0 !work_group_size_hint !1 !vec_type_hint !2 !kernel_arg_name !3 {
  store volatile i16 %1, ptr addrspace(1) %0, align 2, !nontemporal !4
  ret void
}

!opencl.ocl.version = !{!5}
!0 = !{i32 8, i32 4, i32 1}
!1 = !{i32 2}
!2 = !{<4 x float> poison, i32 0}
!3 = !{!"out", !"small"}
!4 = !{i32 1}
!5 = !{i32 1, i32 2}
