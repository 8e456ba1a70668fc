; The `__spirv_` forms of device-side enqueue state the size and alignment of the block themselves.
; CHECK OpGetKernelWorkGroupSize
; CHECK OpGetKernelNDrangeSubGroupCount
; CHECK OpEnqueueKernel
define spir_kernel void @parent(target("spirv.Queue") %queue, ptr addrspace(1) %data) {
  %range = alloca { i32, [3 x i64], [3 x i64], [3 x i64] }
  %block = addrspacecast ptr addrspace(1) %data to ptr addrspace(4)
  %size = call i32 @__spirv_GetKernelWorkGroupSize(ptr @child, ptr addrspace(4) %block, i32 16, i32 8)
  %count = call i32 @__spirv_GetKernelNDrangeSubGroupCount(ptr %range, ptr @child, ptr addrspace(4) %block, i32 16, i32 8)
  %status = call i32 @__spirv_EnqueueKernel(target("spirv.Queue") %queue, i32 0, ptr %range, i32 0, ptr addrspace(4) null, ptr addrspace(4) null, ptr @child, ptr addrspace(4) %block, i32 16, i32 8)
  ret void
}

define internal spir_func void @child(ptr addrspace(4) %block) {
  ret void
}

declare i32 @__spirv_GetKernelWorkGroupSize(ptr, ptr addrspace(4), i32, i32)
declare i32 @__spirv_GetKernelNDrangeSubGroupCount(ptr, ptr, ptr addrspace(4), i32, i32)
declare i32 @__spirv_EnqueueKernel(target("spirv.Queue"), i32, ptr, i32, ptr addrspace(4), ptr addrspace(4), ptr, ptr addrspace(4), i32, i32)
