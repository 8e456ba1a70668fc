; SPIR-V says where a cooperative matrix may lie, and what may use a sampled image.
@tiles = addrspace(1) global [2 x target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 0)] undef ; ERROR unsupported: cooperative matrix

declare target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @__spirv_SampledImage(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0), target("spirv.Sampler"))

define void @keep(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler, ptr %slot) {
  %both = call target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) @__spirv_SampledImage(target("spirv.Image", void, 1, 0, 0, 0, 0, 0, 0) %image, target("spirv.Sampler") %sampler)
  store target("spirv.SampledImage", void, 1, 0, 0, 0, 0, 0, 0) %both, ptr %slot ; ERROR unsupported: stored or passed on
  ret void
}
