; For OpenCL 1.2 a fence is SequentiallyConsistent (16) in a work-group (2), and an atomic is Relaxed with the scope
; Device (1).
; FLAGS --target-env opencl1.2
; CHECK OpMemoryBarrier %uint_2 %uint_272
; CHECK OpMemoryBarrier %uint_2 %uint_784
; CHECK OpControlBarrier %uint_2 %uint_2 %uint_16
; CHECK OpAtomicIIncrement %uint %shared %uint_1 %uint_0
; CHECK OpAtomicIAdd %uint %global %uint_1 %uint_0
; CHECK OpAtomicCompareExchange %uint %global %uint_1 %uint_0 %uint_0
target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z9mem_fencej(i32)
declare spir_func void @_Z7barrierj(i32)
declare spir_func i32 @_Z10atomic_incPU3AS3Vi(ptr addrspace(3))

define spir_kernel void @test(ptr addrspace(3) %shared, ptr addrspace(1) %global) {
  call spir_func void @_Z9mem_fencej(i32 1)
  fence syncscope("singlethread") acquire
  call spir_func void @_Z7barrierj(i32 0)
  %a = call spir_func i32 @_Z10atomic_incPU3AS3Vi(ptr addrspace(3) %shared)
  %b = atomicrmw add ptr addrspace(1) %global, i32 1 monotonic, align 4
  %c = cmpxchg ptr addrspace(1) %global, i32 1, i32 2 syncscope("subgroup") monotonic monotonic, align 4
  ret void
}
