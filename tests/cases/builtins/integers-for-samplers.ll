; As in SPIR 1.2, a sampler is an `i32`: a kernel's parameter, a constant or a constant variable, through a slot and a call.
; ARG image 2d 2x1 rgba f32
; PIXELS f32 10*4 20*4
; ARG sampler normalized repeat nearest
; OUT f32 10 20 0
target triple = "spirv64-unknown-unknown"

@border = internal addrspace(2) constant i32 20

declare spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_f(ptr addrspace(1), i32, <2 x float>)

define internal spir_func float @sample(ptr addrspace(1) %image, i32 %sampler, float %x) {
  %slot = alloca i32
  store i32 %sampler, ptr %slot
  %again = load i32, ptr %slot
  %at = insertelement <2 x float> <float 0.0, float 0.5>, float %x, i32 0
  %texel = call spir_func <4 x float> @_Z11read_imagef11ocl_image2d11ocl_samplerDv2_f(ptr addrspace(1) %image, i32 %again, <2 x float> %at)
  %red = extractelement <4 x float> %texel, i32 0
  ret float %red
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(1) %image, i32 %sampler) {
  %repeated = call spir_func float @sample(ptr addrspace(1) %image, i32 %sampler, float 5.25)
  %edge = call spir_func float @sample(ptr addrspace(1) %image, i32 18, float 5.25)
  %bits = load i32, ptr addrspace(2) @border
  %outside = call spir_func float @sample(ptr addrspace(1) %image, i32 %bits, float 5.25)
  %to.0 = getelementptr float, ptr addrspace(1) %out, i64 0
  store float %repeated, ptr addrspace(1) %to.0
  %to.1 = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %edge, ptr addrspace(1) %to.1
  %to.2 = getelementptr float, ptr addrspace(1) %out, i64 2
  store float %outside, ptr addrspace(1) %to.2
  ret void
}
