; No mangled name here shows a handle: the builtins themselves do, and the metadata of a parameter that nothing uses.
; CHECK OpTypeQueue
; CHECK OpTypePipe ReadOnly
; CHECK OpTypeSampler
; CHECK OpGetDefaultQueue
; CHECK OpEnqueueKernel
; CHECK OpReadPipe
target triple = "spirv64-unknown-unknown"

%range = type { i32, [3 x i64], [3 x i64], [3 x i64] }
@literal = internal addrspace(1) constant { i32, i32 } { i32 8, i32 4 }

declare spir_func ptr @_Z17get_default_queuev()
declare spir_func i32 @__enqueue_kernel_basic(ptr, i32, ptr, ptr addrspace(4), ptr addrspace(4))
declare spir_func i32 @__read_pipe_2(ptr addrspace(1), ptr addrspace(4), i32, i32)

define internal spir_func void @child(ptr addrspace(4) %block) {
  ret void
}

define spir_kernel void @parent() {
  %range = alloca %range
  %queue = call spir_func ptr @_Z17get_default_queuev()
  %status = call spir_func i32 @__enqueue_kernel_basic(ptr %queue, i32 0, ptr %range, ptr addrspace(4) addrspacecast (ptr @child to ptr addrspace(4)), ptr addrspace(4) addrspacecast (ptr addrspace(1) @literal to ptr addrspace(4)))
  ret void
}

define spir_kernel void @reader(ptr addrspace(1) %pipe, ptr addrspace(1) %to) {
  %generic = addrspacecast ptr addrspace(1) %to to ptr addrspace(4)
  %status = call spir_func i32 @__read_pipe_2(ptr addrspace(1) %pipe, ptr addrspace(4) %generic, i32 4, i32 4)
  ret void
}

define spir_kernel void @idle(i32 %sampler) !kernel_arg_type !{!"sampler_t"} {
  ret void
}
