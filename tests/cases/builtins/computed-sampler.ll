; No instruction makes a sampler from bits at run time.
declare <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_f(ptr addrspace(1), i32, <2 x float>)

define void @computed(ptr addrspace(1) %image, i32 %mode) {
  %bits = or i32 %mode, 16
  %texel = call <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_f(ptr addrspace(1) %image, i32 %bits, <2 x float> zeroinitializer) ; ERROR builtin-arguments: as a constant
  ret void
}
