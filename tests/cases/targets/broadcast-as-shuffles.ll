; Below SPIR-V 1.5 a broadcast from a variable lane is a shuffle, which OpenCL has only for scalars.
; FLAGS
; FLAGS --spirv-version 1.4
; CHECK-COUNT 4: OpGroupNonUniformShuffle %float
; CHECK-NOT OpGroupNonUniformBroadcast
target triple = "spirv64-unknown-unknown"

declare spir_func <4 x float> @_Z31sub_group_non_uniform_broadcastDv4_fj(<4 x float>, i32)

define spir_kernel void @test(ptr addrspace(1) %p, i32 %lane) {
  %own = load <4 x float>, ptr addrspace(1) %p, align 16
  %all = call spir_func <4 x float> @_Z31sub_group_non_uniform_broadcastDv4_fj(<4 x float> %own, i32 %lane)
  store <4 x float> %all, ptr addrspace(1) %p, align 16
  ret void
}
