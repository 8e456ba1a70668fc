; Before version 17, clang had pointers for images and samplers. Their types reach helpers and stack slots.
; CASTS 0
; CHECK-COUNT 1: 2D 0 0 0 0 Unknown ReadOnly
; CHECK-COUNT 1: 2D 0 0 0 0 Unknown WriteOnly
; CHECK OpImageSampleExplicitLod
define internal spir_func <4 x float> @sample(ptr addrspace(1) readonly %image, ptr addrspace(2) %sampler) {
  %slot = alloca ptr addrspace(1)
  store ptr addrspace(1) %image, ptr %slot
  %kept = load ptr addrspace(1), ptr %slot
  %texel = call spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1) %kept, ptr addrspace(2) %sampler, <2 x i32> zeroinitializer)
  ret <4 x float> %texel
}

define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) !kernel_arg_type !0 !kernel_arg_access_qual !1 {
  %sampler = call spir_func ptr addrspace(2) @__translate_sampler_initializer(i32 16)
  %texel = call spir_func <4 x float> @sample(ptr addrspace(1) %from, ptr addrspace(2) %sampler)
  call spir_func void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1) %to, <2 x i32> zeroinitializer, <4 x float> %texel)
  ret void
}

declare spir_func ptr addrspace(2) @__translate_sampler_initializer(i32)
declare spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_i(ptr addrspace(1), ptr addrspace(2), <2 x i32>)
declare spir_func void @_Z12write_imagef11ocl_image2dDv2_iDv4_f(ptr addrspace(1), <2 x i32>, <4 x float>)

!0 = !{!"image2d_t", !"image2d_t"}
!1 = !{!"read_only", !"write_only"}
