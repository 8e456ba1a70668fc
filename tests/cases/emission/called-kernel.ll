; No function may be both an entry point and called, so a wrapper is the entry point.
; CHECK OpEntryPoint Kernel %{{inner_\d+}} "inner" %__spirv_BuiltInGlobalInvocationId
; CHECK OpEntryPoint Kernel %test "test" %__spirv_BuiltInGlobalInvocationId
; CHECK OpExecutionMode %{{inner_\d+}} LocalSize 1 1 1
; CHECK-COUNT 2: OpFunctionCall %void %inner
; IN i32 41
; OUT i32 41
declare i64 @_Z13get_global_idj(i32)

define spir_kernel void @inner(ptr addrspace(1) %in, ptr addrspace(1) %out) !reqd_work_group_size !0 {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call spir_kernel void @inner(ptr addrspace(1) %in, ptr addrspace(1) %out)
  ret void
}

!0 = !{i32 1, i32 1, i32 1}
