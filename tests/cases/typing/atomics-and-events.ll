; Only the builtins say what these point to: %count to i32, %tile and %source to float, %events to an event.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @stage(ptr addrspace(1) %count, ptr addrspace(3) %tile, ptr addrspace(1) %source) {
  %events = alloca target("spirv.Event"), align 8
  %old = call spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1) %count)
  %copy = call spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3) %tile, ptr addrspace(1) %source, i64 16, target("spirv.Event") zeroinitializer)
  store target("spirv.Event") %copy, ptr %events, align 8
  %list = addrspacecast ptr %events to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %list)
  ret void
}

declare spir_func i32 @_Z10atomic_incPU3AS1Vi(ptr addrspace(1))
declare spir_func target("spirv.Event") @_Z21async_work_group_copyPU3AS3fPU3AS1Kfm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, target("spirv.Event"))
declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4))
