; A sampled image and its sampler are pointers that builtins return, and the image is a pointer to SPIR-V's class.
; ARG image 2d 2x1 rgba f32
; PIXELS f32 10*4 20*4
; OUT f32 20*4
; CHECK-COUNT 1: = OpSampledImage
target triple = "spirv64-unknown-unknown"

declare spir_func ptr addrspace(1) @_Z23__spirv_ConstantSampleriii(i32, i32, i32)
declare spir_func ptr addrspace(4) @_Z20__spirv_SampledImagePU3AS1K33__spirv_Image__void_1_0_0_0_0_0_0PU3AS1K15__spirv_Sampler(ptr addrspace(1), ptr addrspace(1))
declare spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS4vDv2_fif(ptr addrspace(4), <2 x float>, i32, float)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %image) {
  %sampler = call spir_func ptr addrspace(1) @_Z23__spirv_ConstantSampleriii(i32 1, i32 0, i32 0)
  %sampled = call spir_func ptr addrspace(4) @_Z20__spirv_SampledImagePU3AS1K33__spirv_Image__void_1_0_0_0_0_0_0PU3AS1K15__spirv_Sampler(ptr addrspace(1) %image, ptr addrspace(1) %sampler)
  %texel = call spir_func <4 x float> @_Z38__spirv_ImageSampleExplicitLod_Rfloat4PU3AS4vDv2_fif(ptr addrspace(4) %sampled, <2 x float> <float 7.5, float 0.5>, i32 2, float 0.0)
  store <4 x float> %texel, ptr addrspace(1) %out
  ret void
}
