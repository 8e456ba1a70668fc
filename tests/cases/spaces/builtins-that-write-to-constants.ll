; Only deduction shows that these pointers lead to constant memory.
target triple = "spirv64-unknown-unknown"

@table = addrspace(2) constant [8 x i32] zeroinitializer

declare float @_Z5frexpfPi(float, ptr)
declare float @_Z6remquoffPi(float, float, ptr)
declare void @_Z7vstore4Dv4_fmPf(<4 x float>, i64, ptr)
declare void @_Z15vstore_half_rtzfmPDh(float, i64, ptr)
declare void @_Z27intel_sub_group_block_writePjj(ptr, i32)
declare <4 x float> @_Z6vload4mPKf(i64, ptr)

define spir_kernel void @test() {
  %at = addrspacecast ptr addrspace(2) @table to ptr
  %read = call <4 x float> @_Z6vload4mPKf(i64 0, ptr %at)
  call float @_Z5frexpfPi(float 1.0, ptr %at) ; ERROR unsupported: read-only
  call float @_Z6remquoffPi(float 1.0, float 2.0, ptr %at) ; ERROR unsupported: read-only
  call void @_Z7vstore4Dv4_fmPf(<4 x float> %read, i64 0, ptr %at) ; ERROR unsupported: read-only
  call void @_Z15vstore_half_rtzfmPDh(float 1.0, i64 0, ptr %at) ; ERROR unsupported: read-only
  call void @_Z27intel_sub_group_block_writePjj(ptr %at, i32 1) ; ERROR unsupported: read-only
  ret void
}
