; A call that does not fit its builtin is an error at its line.
define spir_kernel void @test(ptr addrspace(2) %constant, ptr addrspace(1) %global, i32 %n) {
  call float @_Z3sinf(float 1.0, float 2.0) ; ERROR builtin-arguments: no form of `sin` takes (float, float)
  call i32 @_Z3cosf(i32 1) ; ERROR builtin-arguments: returns i32
  call <5 x float> @__spirv_ocl_tan(<5 x float> zeroinitializer) ; ERROR builtin-arguments: <5 x float>
  call float @__spirv_ocl_fract(float 1.0, ptr addrspace(2) %constant) ; ERROR builtin-arguments: `__spirv_ocl_fract`
  call i32 @__spirv_ImageQuerySize(ptr addrspace(1) %global) ; ERROR builtin-arguments: target(
  call i32 @_Z30sub_group_clustered_reduce_addij(i32 1, i32 %n) ; ERROR builtin-arguments: as a constant
  call i32 @__spirv_AtomicLoad(ptr addrspace(1) %global, i32 9, i32 0) ; ERROR builtin-arguments: does not allow
  call void @__spirv_ImageWrite(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1) undef, i32 0, i32 0, i32 2, i32 %n) ; ERROR unsupported: mipmap level
  call void @__spirv_NoSuchInstruction() ; ERROR unknown-builtin: __spirv_NoSuchInstruction
  ret void
}

declare float @_Z3sinf(float, float)
declare i32 @_Z3cosf(i32)
declare <5 x float> @__spirv_ocl_tan(<5 x float>)
declare float @__spirv_ocl_fract(float, ptr addrspace(2))
declare i32 @__spirv_ImageQuerySize(ptr addrspace(1))
declare i32 @_Z30sub_group_clustered_reduce_addij(i32, i32)
declare i32 @__spirv_AtomicLoad(ptr addrspace(1), i32, i32)
declare void @__spirv_NoSuchInstruction()
declare void @__spirv_ImageWrite(target("spirv.Image", void, 0, 0, 0, 0, 0, 0, 1), i32, i32, i32, i32)
