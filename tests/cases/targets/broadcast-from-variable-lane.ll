; From SPIR-V 1.5 on a broadcast takes any lane, and needs only cl_khr_subgroup_ballot.
; FLAGS --spirv-version 1.5
; FLAGS --target-env opencl3.0
; CHECK OpGroupNonUniformBroadcast
; CHECK-NOT Shuffle
target triple = "spirv64-unknown-unknown"

declare spir_func <4 x float> @_Z31sub_group_non_uniform_broadcastDv4_fj(<4 x float>, i32)

define spir_kernel void @test(ptr addrspace(1) %p, i32 %lane) {
  %own = load <4 x float>, ptr addrspace(1) %p, align 16
  %all = call spir_func <4 x float> @_Z31sub_group_non_uniform_broadcastDv4_fj(<4 x float> %own, i32 %lane)
  store <4 x float> %all, ptr addrspace(1) %p, align 16
  ret void
}
