; An event that is a pointer, null at first, becomes an event of SPIR-V.
; CASTS 0
; IN i32 4
; OUT i32 4
@scratch = internal addrspace(3) global i32 undef

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca ptr
  %event = call spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) @scratch, ptr addrspace(1) %in, i64 1, ptr null)
  store ptr %event, ptr %slot
  %list = addrspacecast ptr %slot to ptr addrspace(4)
  call spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32 1, ptr addrspace(4) %list)
  %copied = load i32, ptr addrspace(3) @scratch
  store i32 %copied, ptr addrspace(1) %out
  ret void
}

declare spir_func ptr @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, ptr)
declare spir_func void @_Z17wait_group_eventsiPU3AS49ocl_event(i32, ptr addrspace(4))
