; No OpenCL environment allows the scope Invocation (4) on an atomic, so it becomes Workgroup (2). A fence keeps it.
; FLAGS
; FLAGS --target-env opencl3.0
; CHECK-COUNT 2: OpAtomicIAdd %uint %out %uint_2
; CHECK OpMemoryBarrier %uint_4
; OUT i32 3
target triple = "spirv64-unknown-unknown"

declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = atomicrmw add ptr addrspace(1) %out, i32 1 syncscope("singlethread") monotonic, align 4
  fence syncscope("singlethread") seq_cst
  %b = call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %out, i32 4, i32 0, i32 2)
  ret void
}
