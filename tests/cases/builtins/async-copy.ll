; A strided copy counts in the elements that its name gives.
; CASTS 0
; IN i32 1 2 3 4
; OUT i32 1 3
@scratch = internal addrspace(3) global [2 x i32] undef

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %event = alloca target("spirv.Event")
  %list = addrspacecast ptr %event to ptr addrspace(4)
  %gathered = call spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3) @scratch, ptr addrspace(1) %in, i64 2, i64 2, target("spirv.Event") zeroinitializer)
  store target("spirv.Event") %gathered, ptr %event
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %list)
  %returned = call spir_func target("spirv.Event") @__spirv_GroupAsyncCopy(i32 2, ptr addrspace(1) %out, ptr addrspace(3) @scratch, i64 2, i64 1, target("spirv.Event") zeroinitializer)
  store target("spirv.Event") %returned, ptr %event
  call spir_func void @__spirv_GroupWaitEvents(i32 2, i32 1, ptr addrspace(4) %list)
  ret void
}

declare spir_func target("spirv.Event") @_Z29async_work_group_strided_copyPU3AS3iPU3AS1Kimm9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event"))
declare spir_func target("spirv.Event") @__spirv_GroupAsyncCopy(i32, ptr addrspace(1), ptr addrspace(3), i64, i64, target("spirv.Event"))
declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4))
declare spir_func void @__spirv_GroupWaitEvents(i32, i32, ptr addrspace(4))
