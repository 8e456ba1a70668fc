; A builtin counts the elements of its name, or else those that its pointers show, whatever else is read through them.
; IN i32 1 2 3 4 5 6
; OUT i32 1 2 0 0 -2
@scratch = internal addrspace(3) global [2 x i64] undef

declare target("spirv.Event") @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, target("spirv.Event"))
declare void @__spirv_GroupWaitEvents(i32, i32, ptr addrspace(4))
declare i32 @__spirv_PtrDiff(ptr addrspace(1), ptr addrspace(1))

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %event = alloca target("spirv.Event")
  store volatile [2 x i64] zeroinitializer, ptr addrspace(3) @scratch
  %unused = load volatile i64, ptr addrspace(1) %in
  %in.done = call target("spirv.Event") @_Z21async_work_group_copyPU3AS3iPU3AS1Kim9ocl_event(ptr addrspace(3) @scratch, ptr addrspace(1) %in, i64 2, target("spirv.Event") zeroinitializer)
  store target("spirv.Event") %in.done, ptr %event
  %list = addrspacecast ptr %event to ptr addrspace(4)
  call void @__spirv_GroupWaitEvents(i32 2, i32 1, ptr addrspace(4) %list)
  %copied = load [2 x i64], ptr addrspace(3) @scratch
  store [2 x i64] %copied, ptr addrspace(1) %out, align 4
  %third = getelementptr { i32, i24, i8 }, ptr addrspace(1) %in, i64 2
  %back = call i32 @__spirv_PtrDiff(ptr addrspace(1) %in, ptr addrspace(1) %third)
  %back.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %back, ptr addrspace(1) %back.to, align 4
  ret void
}
