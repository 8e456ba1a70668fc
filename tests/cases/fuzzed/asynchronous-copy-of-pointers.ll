; The copy takes only numbers, so it counts integers of a pointer's size.
; CHECK OpTypePointer Workgroup %ulong
; CHECK OpGroupAsyncCopy
declare target("spirv.Event") @_Z22__spirv_GroupAsyncCopyjPU3AS3PU3AS1iPU3AS1S0_mm9ocl_event(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event"))

define void @gather(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  store ptr addrspace(1) null, ptr addrspace(3) %to
  store ptr addrspace(1) null, ptr addrspace(1) %from
  call target("spirv.Event") @_Z22__spirv_GroupAsyncCopyjPU3AS3PU3AS1iPU3AS1S0_mm9ocl_event(i32 2, ptr addrspace(3) %to, ptr addrspace(1) %from, i64 4, i64 1, target("spirv.Event") zeroinitializer)
  ret void
}
