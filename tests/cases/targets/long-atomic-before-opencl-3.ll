; cl_khr_int64_base_atomics brings Int64Atomics to every version of OpenCL.
; FLAGS --target-env opencl1.2
; FLAGS --target-env opencl2.2
; CHECK OpCapability Int64Atomics
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i64 1 syncscope("device") monotonic, align 8
  ret void
}
