; A builtin is refused where it would count an unknown type, or lose a suffix that changes its result.
declare i64 @__spirv_PtrDiff(ptr addrspace(1), ptr addrspace(1))
declare i64 @_Z15__spirv_PtrDiffPU3AS15PointS0_(ptr addrspace(1), ptr addrspace(1))
declare target("spirv.Event") @__spirv_GroupAsyncCopy(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event"))
declare float @__spirv_FAdd_rtz(float, float)
declare float @__spirv_ocl_sqrt_Rfloat_rtp(float)

define void @refused(ptr addrspace(1) %p, ptr addrspace(3) %local) {
  store i32 0, ptr addrspace(1) %p
  %word = getelementptr i32, ptr addrspace(1) %p, i64 1
  %long = getelementptr i64, ptr addrspace(1) %p, i64 1
  call i64 @__spirv_PtrDiff(ptr addrspace(1) %word, ptr addrspace(1) %long) ; ERROR builtin-arguments: counts elements
  call i64 @_Z15__spirv_PtrDiffPU3AS15PointS0_(ptr addrspace(1) %word, ptr addrspace(1) %p) ; ERROR builtin-arguments: counts elements
  call target("spirv.Event") @__spirv_GroupAsyncCopy(i32 2, ptr addrspace(3) %local, ptr addrspace(1) %p, i64 4, i64 1, target("spirv.Event") zeroinitializer) ; ERROR builtin-arguments: counts elements
  call float @__spirv_FAdd_rtz(float 1.0, float 2.0) ; ERROR unknown-builtin: FAdd_rtz
  call float @__spirv_ocl_sqrt_Rfloat_rtp(float 2.0) ; ERROR unknown-builtin: sqrt_Rfloat_rtp
  ret void
}
